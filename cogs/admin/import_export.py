"""`/casino import` and `/casino export`."""

import asyncio
import math
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import discord
from cachetools import TTLCache

from bot.casino.jobs.process import in_process, in_turns
from bot.client import BlackjackBot
from bot.client.cog import AdminCog, click, command, confirms
from bot.client.services import Services
from bot.clock import MINUTE
from bot.features.economy.import_preview import changes, members_to_show, wallets_past_limit
from bot.imports import MAX_FILE_BYTES, Fields
from bot.imports.columns import Columns
from bot.imports.export import stream_csv
from bot.imports.formats import Reading, examine
from bot.imports.rows import too_complex
from bot.refusal import Refusal
from bot.store.base import Unavailable, Uncertain
from bot.ui.components import download, text
from bot.ui.context import Context
from bot.ui.discord_errors import Undelivered, attempt
from bot.ui.screen import Screen
from bot.ui.views import imports as views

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

    def _previews(self, ctx: Context) -> TTLCache[str, _Preview]:
        """The server's own, by ticket."""
        previews = self._by_server.get(ctx.guild_id)
        if previews is None:
            previews = TTLCache(PREVIEWS_KEPT, PREVIEW_SECONDS, self.services.clock.now)
        self._by_server[ctx.guild_id] = previews  # which puts off its expiry
        return previews

    @command("import")
    async def preview(
        self, ctx: Context, file: discord.Attachment, clamp: bool = False, skip: bool = False
    ) -> None:
        if file.size > MAX_FILE_BYTES:
            raise Refusal("import_too_large", limit=MAX_FILE_BYTES >> 20)
        guild_id = ctx.guild_id
        past_limit = await self.services.db.read(
            lambda tx: wallets_past_limit(tx, guild_id), slow=True
        )
        await ctx.send_private(await self._draw(ctx, _Preview(file, clamp, skip, past_limit)))

    @click("import_table")
    async def pick_table(self, ctx: Context, ticket: str) -> None:
        preview, columns = self._find(ctx, ticket)
        fields = Fields(table="".join(views.picks("".join(ctx.chosen), columns.tables)))
        await ctx.edit_message(await self._draw(ctx, replace(preview, fields=fields), ticket))

    @click("import_money")
    async def pick_money(self, ctx: Context, ticket: str) -> None:
        preview, columns = self._find(ctx, ticket)
        money = tuple(views.picks("".join(ctx.chosen), columns.numbers))
        fields = replace(preview.fields, money=money)
        await ctx.edit_message(await self._draw(ctx, replace(preview, fields=fields), ticket))

    @click("import_answer")
    async def answer(self, ctx: Context, ticket: str, answer: str) -> None:
        preview, _ = self._find(ctx, ticket)
        fields = replace(
            preview.fields,
            decimal_mark=views.MARKS.get(answer, preview.fields.decimal_mark),
            trust_ids=preview.fields.trust_ids or answer == "trust_ids",
        )
        clamp, skip = preview.clamp or answer == "clamp", preview.skip or answer == "skip"
        preview = replace(preview, fields=fields, clamp=clamp, skip=skip)
        await ctx.edit_message(await self._draw(ctx, preview, ticket))

    @click("import_pick")
    async def ask_fields(self, ctx: Context, ticket: str) -> None:
        _, columns = self._find(ctx, ticket)
        await ctx.send_modal(views.fields_form(ctx.tr, columns, ticket))

    @click("import_fields")
    async def pick_fields(self, ctx: Context, ticket: str) -> None:
        preview, columns = self._find(ctx, ticket)
        fields = views.read_fields_form(ctx.entered, columns, preview.fields)
        await ctx.edit_message(await self._draw(ctx, replace(preview, fields=fields), ticket))

    def _find(self, ctx: Context, ticket: str) -> tuple[_Preview, Columns]:
        preview = self._previews(ctx).get(ticket)
        if not preview or not preview.columns:
            raise Refusal("import_expired")
        return preview, preview.columns

    async def _draw(self, ctx: Context, preview: _Preview, replacing: str = "") -> Screen:
        """Each preview has a ticket of its own, so that Import stores only what was shown."""
        tr, guild_id, ticket = await self.channel_translator(ctx), ctx.guild_id, ctx.caller.request
        reading = await self._read(guild_id, preview)
        outcome, columns = reading.outcome, reading.columns
        if columns and _chars_in_names(columns) > MAX_NAME_CHARS:
            raise too_complex("characters in names", MAX_NAME_CHARS)
        if replacing:
            if not self._previews(ctx).pop(replacing, None):
                raise Refusal("import_expired")  # it was imported meanwhile
            self.services.interactions.confirmations.ask_again(ctx)
        if columns:
            self._previews(ctx)[ticket] = replace(preview, columns=columns)
        if isinstance(outcome, Refusal):
            return views.refusal_screen(tr, reading, ticket)
        assert columns
        shown = members_to_show(outcome.by_user)
        examples = await self.services.db.read(lambda tx: changes(tx, guild_id, shown))
        names = await self.services.member_names.look_up(guild_id, list(shown))
        return views.preview_screen(tr, outcome, columns, examples, names, ticket)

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
    async def carry_out(self, ctx: Context, ticket: str) -> None:
        preview, _ = self._find(ctx, ticket)
        outcome = (await self._read(ctx.guild_id, preview)).outcome
        if isinstance(outcome, Refusal):
            raise outcome
        if not (balances := outcome.by_user) or not self._previews(ctx).pop(ticket, None):
            raise Refusal("import_expired")
        done: list[int] = []
        importing = asyncio.ensure_future(
            self.services.balances.set_all(ctx.caller, balances, done.append)
        )
        while not importing.done():
            await asyncio.wait([importing], timeout=PROGRESS_SECONDS)
            if done and not importing.done():  # the preview stays until the import has begun
                progress = ctx.tr("imports.progress", done=done[-1], members=len(balances))
                with suppress(Undelivered):
                    await ctx.edit_to_text(progress)
        error = importing.exception()
        if not done and isinstance(error, Unavailable) and not isinstance(error, Uncertain):
            self._previews(ctx)[ticket] = preview
        changed = importing.result()
        await ctx.edit_to_text(ctx.tr("imports.done", members=len(balances), changed=changed))

    @command("export")
    async def export(self, ctx: Context) -> None:
        balances = await self.services.balances.of(ctx.guild_id)
        data = "".join([line async for line in stream_csv(lambda: in_turns(balances))]).encode()
        if len(data) > ctx.interaction.filesize_limit:
            raise Refusal("export_too_large")
        heading = text(ctx.tr("imports.exported", count=len(balances)))
        await ctx.send_private(
            Screen(heading, download("balances.csv"), files={"balances.csv": data})
        )


def _chars_in_names(columns: Columns) -> int:
    return sum(map(len, [*columns.tables, *columns.ids, *columns.numbers]))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(ImportExport(bot.services))
