"""`/casino import` and `/casino export`."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace

import discord
from cachetools import TTLCache

from bot.client import BlackjackBot
from bot.clock import MINUTE
from bot.cog import AdminCog, click, command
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
PREVIEW_SECONDS = 15 * MINUTE
PROGRESS_SECONDS = 1
THREAD_BYTES = 2**16
"""A file this small is read in a few milliseconds, which is less than a process takes to start."""


@dataclass(frozen=True)
class _Preview:
    """The file is fetched again for each choice of fields, so that none is kept in memory."""

    file: discord.Attachment
    clamp: bool
    skip: bool
    columns: Columns | None = None
    by_user: dict[int, int] | None = None


class ImportExport(AdminCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._previews: TTLCache[tuple[int, str], _Preview] = TTLCache(
            PREVIEWS_KEPT, PREVIEW_SECONDS, services.clock.now
        )
        self._one_file_at_a_time = asyncio.Lock()

    @command("import")
    async def preview(
        self, visit: Visit, file: discord.Attachment, clamp: bool = False, skip: bool = False
    ) -> None:
        if file.size > MAX_FILE_BYTES:
            raise Refusal("import_too_large", limit=MAX_FILE_BYTES >> 20)
        await visit.show(await self._draw(visit, _Preview(file, clamp, skip), Fields()))

    @click("import_table")
    async def pick_table(self, visit: Visit, ticket: str) -> None:
        preview, columns = self._find(visit, ticket)
        table = "".join(views.picks("".join(visit.chosen), columns.tables))
        await visit.update(await self._draw(visit, preview, Fields(table=table), ticket))

    @click("import_pick")
    async def ask_fields(self, visit: Visit, ticket: str) -> None:
        _, columns = self._find(visit, ticket)
        await visit.ask(views.fields_form(visit.words, columns, ticket))

    @click("import_fields")
    async def pick_fields(self, visit: Visit, ticket: str) -> None:
        preview, columns = self._find(visit, ticket)
        fields = views.read_fields_form(visit.entered, columns)
        await visit.update(await self._draw(visit, preview, fields, ticket))

    def _find(self, visit: Visit, ticket: str) -> tuple[_Preview, Columns]:
        preview = self._previews.get((visit.guild_id, ticket))
        if not preview or not preview.columns:
            raise Refusal("import_expired")
        return preview, preview.columns

    async def _draw(
        self, visit: Visit, preview: _Preview, fields: Fields, replacing: str = ""
    ) -> Screen:
        """Each preview has a ticket of its own, so that Import stores only what was shown."""
        words, guild_id, ticket = await self.words_here(visit), visit.guild_id, visit.caller.request
        outcome, columns = await self._read(guild_id, preview, fields)
        self._previews.pop((guild_id, replacing), None)
        by_user = None if isinstance(outcome, Refusal) else outcome.by_user
        if columns:
            self._previews[guild_id, ticket] = replace(preview, columns=columns, by_user=by_user)
        if isinstance(outcome, Refusal):
            return views.refusal_screen(words, outcome, columns, ticket)
        assert columns
        shown = members_to_show(outcome.by_user)
        examples = await self.services.db.read(lambda tx: changes(tx, guild_id, shown))
        return views.preview_screen(words, outcome, columns, examples, ticket)

    async def _read(self, guild_id: int, preview: _Preview, fields: Fields) -> Reading:
        past_limit = await self.services.db.read(
            lambda tx: wallets_past_limit(tx, guild_id), slow=True
        )
        async with self._one_file_at_a_time:
            data = await self._fetch(preview.file)
            run = in_process if len(data) > THREAD_BYTES else asyncio.to_thread
            return await run(
                examine, data, guild_id, fields, past_limit, clamp=preview.clamp, skip=preview.skip
            )

    async def _fetch(self, file: discord.Attachment) -> bytes:
        try:
            return await attempt(file.read(), self.services.telemetry, MINUTE)
        except Undelivered:
            raise Refusal("import_not_fetched") from None

    @click("import")
    async def carry_out(self, visit: Visit, ticket: str) -> None:
        preview = self._previews.pop((visit.guild_id, ticket), None)
        if not preview or not (balances := preview.by_user):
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
            self._previews[visit.guild_id, ticket] = preview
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


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(ImportExport(bot.services))
