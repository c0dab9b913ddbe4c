"""`/casino import` and `/casino export`."""

import asyncio
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.client import BlackjackBot
from bot.clock import MINUTE
from bot.cog import AdminCog, click, command
from bot.imports import MAX_FILE_BYTES, read_balances, write_csv
from bot.jobs.process import in_process
from bot.refusal import Refusal
from bot.services import Services
from bot.ui.components import download, text
from bot.ui.discord_errors import Undelivered, attempt
from bot.ui.screen import Screen
from bot.ui.views.imports import preview_screen, refusal_text
from bot.ui.visit import Visit

PREVIEWS_KEPT = 4
PREVIEW_SECONDS = 15 * MINUTE
PROGRESS_SECONDS = 1
THREAD_BYTES = 2**16
"""A file this small is read in a few milliseconds, which is less than a process takes to start."""


class ImportExport(AdminCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._previews: TTLCache[tuple[int, str], dict[int, int]] = TTLCache(
            PREVIEWS_KEPT, PREVIEW_SECONDS, services.clock.now
        )
        self._one_file_at_a_time = asyncio.Lock()

    @command("import")
    async def preview(
        self, visit: Visit, file: discord.Attachment, clamp: bool = False, skip: bool = False
    ) -> None:
        if file.size > MAX_FILE_BYTES:
            raise Refusal("import_too_large", limit=MAX_FILE_BYTES >> 20)
        words, ticket = await self.words_here(visit), visit.caller.request
        try:
            async with self._one_file_at_a_time:
                data = await self._fetch(file)
                run = in_process if len(data) > THREAD_BYTES else asyncio.to_thread
                balances = await run(read_balances, data, visit.guild_id, clamp=clamp, skip=skip)
        except Refusal as refusal:
            await visit.say(refusal_text(words, refusal))
            return
        self._previews[visit.guild_id, ticket] = balances.by_user
        await visit.show(preview_screen(words, balances, ticket))

    async def _fetch(self, file: discord.Attachment) -> bytes:
        try:
            return await attempt(file.read(), self.services.telemetry, MINUTE)
        except Undelivered:
            raise Refusal("import_not_fetched") from None

    @click("import")
    async def carry_out(self, visit: Visit, ticket: str) -> None:
        balances = self._previews.pop((visit.guild_id, ticket), None)
        if balances is None:
            raise Refusal("import_expired")
        done = [0]
        importing = asyncio.ensure_future(
            self.services.balances.set_all(visit.caller, balances, done.append)
        )
        while not importing.done():
            with suppress(Undelivered):
                progress = visit.words("imports.progress", done=done[-1], members=len(balances))
                await visit.conclude(progress)
            await asyncio.wait([importing], timeout=PROGRESS_SECONDS)
        changed = importing.result()
        await visit.conclude(visit.words("imports.done", members=len(balances), changed=changed))

    @command("export")
    async def export(self, visit: Visit) -> None:
        balances = await self.services.balances.of(visit.guild_id)
        data = await asyncio.to_thread(lambda: "".join(write_csv(balances)).encode())
        if len(data) > visit.interaction.filesize_limit:
            raise Refusal("export_too_large")
        heading = text(visit.words("imports.exported", count=len(balances)))
        await visit.show(Screen(heading, download("balances.csv"), files={"balances.csv": data}))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(ImportExport(bot.services))
