"""`/casino import` and `/casino export`."""

import asyncio
import math
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import discord
from cachetools import TTLCache

from bot.client import BlackjackBot
from bot.clock import MINUTE
from bot.cog import AdminCog, click, command, confirms
from bot.economy.import_preview import changes, members_to_show, wallets_past_limit
from bot.imports import MAX_FILE_BYTES, Fields
from bot.imports.columns import Columns
from bot.imports.export import stream_csv
from bot.imports.formats import Reading, examine
from bot.jobs.process import in_process, in_turns
from bot.refusal import Refusal
from bot.services import Services
from bot.store.base import Unavailable, Uncertain
from bot.ui.components import download, text
from bot.ui.discord_errors import Undelivered, attempt
from bot.ui.screen import Screen
from bot.ui.views import imports as views
from bot.ui.visit import Visit

PREVIEWS_KEPT = 4
"""For each server."""
MAX_NAME_CHARS = 100_000
"""The names of tables and fields are all that a preview keeps of its file."""
PREVIEW_SECONDS = 15 * MINUTE
PROGRESS_SECONDS = 1
THREAD_BYTES = 2**16
"""A file this small is read in a few milliseconds, which is less than a process takes to start."""


@dataclass(frozen=True)
class _Preview:
    """How to read a file. It is fetched and read again at each step, so that no preview holds
    its balances in memory, and every server can have its own."""

    file: discord.Attachment
    clamp: bool
    skip: bool
    past_limit: dict[int, int]
    """As they were at first, so that each reading gives the same balances."""
    fields: Fields = field(default_factory=Fields)
    columns: Columns | None = None


class ImportExport(AdminCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._by_server = TTLCache[int, TTLCache[str, _Preview]](
            math.inf, PREVIEW_SECONDS, services.clock.now
        )
        self._one_file_at_a_time = asyncio.Lock()

    def _previews(self, visit: Visit) -> TTLCache[str, _Preview]:
        """The server's own, by ticket."""
        previews = self._by_server.get(visit.guild_id)
        if previews is None:
            previews = TTLCache(PREVIEWS_KEPT, PREVIEW_SECONDS, self.services.clock.now)
        self._by_server[visit.guild_id] = previews  # which puts off its expiry
        return previews

    @command("import")
    async def preview(
        self, visit: Visit, file: discord.Attachment, clamp: bool = False, skip: bool = False
    ) -> None:
        if file.size > MAX_FILE_BYTES:
            raise Refusal("import_too_large", limit=MAX_FILE_BYTES >> 20)
        guild_id = visit.guild_id
        past_limit = await self.services.db.read(
            lambda tx: wallets_past_limit(tx, guild_id), slow=True
        )
        await visit.show(await self._draw(visit, _Preview(file, clamp, skip, past_limit)))

    @click("import_table")
    async def pick_table(self, visit: Visit, ticket: str) -> None:
        preview, columns = self._find(visit, ticket)
        fields = Fields(table="".join(views.picks("".join(visit.chosen), columns.tables)))
        await visit.update(await self._draw(visit, replace(preview, fields=fields), ticket))

    @click("import_money")
    async def pick_money(self, visit: Visit, ticket: str) -> None:
        preview, columns = self._find(visit, ticket)
        money = tuple(views.picks("".join(visit.chosen), columns.numbers))
        fields = replace(preview.fields, money=money)
        await visit.update(await self._draw(visit, replace(preview, fields=fields), ticket))

    @click("import_pick")
    async def ask_fields(self, visit: Visit, ticket: str) -> None:
        _, columns = self._find(visit, ticket)
        await visit.ask(views.fields_form(visit.words, columns, ticket))

    @click("import_fields")
    async def pick_fields(self, visit: Visit, ticket: str) -> None:
        preview, columns = self._find(visit, ticket)
        fields = views.read_fields_form(visit.entered, columns)
        await visit.update(await self._draw(visit, replace(preview, fields=fields), ticket))

    def _find(self, visit: Visit, ticket: str) -> tuple[_Preview, Columns]:
        preview = self._previews(visit).get(ticket)
        if not preview or not preview.columns:
            raise Refusal("import_expired")
        return preview, preview.columns

    async def _draw(self, visit: Visit, preview: _Preview, replacing: str = "") -> Screen:
        """Each preview has a ticket of its own, so that Import stores only what was shown."""
        words, guild_id, ticket = await self.words_here(visit), visit.guild_id, visit.caller.request
        outcome, columns = await self._read(guild_id, preview)
        if columns and _chars_in_names(columns) > MAX_NAME_CHARS:
            raise Refusal("import_names_too_long", limit=MAX_NAME_CHARS)
        if replacing:
            if not self._previews(visit).pop(replacing, None):
                raise Refusal("import_expired")  # it was imported meanwhile
            self.services.interactions.confirmations.ask_again(visit)
        if columns:
            self._previews(visit)[ticket] = replace(preview, columns=columns)
        if isinstance(outcome, Refusal):
            return views.refusal_screen(words, outcome, columns, ticket)
        assert columns
        shown = members_to_show(outcome.by_user)
        examples = await self.services.db.read(lambda tx: changes(tx, guild_id, shown))
        names = await self.services.roster.look_up(guild_id, list(shown))
        return views.preview_screen(words, outcome, columns, examples, names, ticket)

    async def _read(self, guild_id: int, preview: _Preview) -> Reading:
        async with self._one_file_at_a_time:
            data = await self._fetch(preview.file)
            run = in_process if len(data) > THREAD_BYTES else asyncio.to_thread
            read = partial(examine, clamp=preview.clamp, skip=preview.skip)
            return await run(read, data, guild_id, preview.fields, preview.past_limit)

    async def _fetch(self, file: discord.Attachment) -> bytes:
        try:
            return await attempt(file.read(), self.services.telemetry, MINUTE)
        except Undelivered:
            raise Refusal("import_not_fetched") from None

    @click("import")
    @confirms
    async def carry_out(self, visit: Visit, ticket: str) -> None:
        preview, _ = self._find(visit, ticket)
        outcome, _ = await self._read(visit.guild_id, preview)
        if isinstance(outcome, Refusal):
            raise outcome
        if not (balances := outcome.by_user) or not self._previews(visit).pop(ticket, None):
            raise Refusal("import_expired")
        done: list[int] = []
        importing = asyncio.ensure_future(
            self.services.balances.set_all(visit.caller, balances, done.append)
        )
        while not importing.done():
            await asyncio.wait([importing], timeout=PROGRESS_SECONDS)
            if done and not importing.done():  # the preview stays until the import has begun
                progress = visit.words("imports.progress", done=done[-1], members=len(balances))
                with suppress(Undelivered):
                    await visit.conclude(progress)
        error = importing.exception()
        if not done and isinstance(error, Unavailable) and not isinstance(error, Uncertain):
            self._previews(visit)[ticket] = preview
        changed = importing.result()
        await visit.conclude(visit.words("imports.done", members=len(balances), changed=changed))

    @command("export")
    async def export(self, visit: Visit) -> None:
        balances = await self.services.balances.of(visit.guild_id)
        data = "".join([line async for line in stream_csv(lambda: in_turns(balances))]).encode()
        if len(data) > visit.interaction.filesize_limit:
            raise Refusal("export_too_large")
        heading = text(visit.words("imports.exported", count=len(balances)))
        await visit.show(Screen(heading, download("balances.csv"), files={"balances.csv": data}))


def _chars_in_names(columns: Columns) -> int:
    return sum(map(len, [*columns.tables, *columns.ids, *columns.numbers]))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(ImportExport(bot.services))
