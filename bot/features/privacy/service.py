"""A member's say over their own data: a copy of it, its deletion, and a break from play."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from bot.casino.bank.ledger import Ledger
from bot.casino.bank.wallet import update_wallet
from bot.casino.jobs.runner import Jobs
from bot.casino.settings.layers import load_settings
from bot.casino.tables.operations import return_waiting_bets
from bot.casino.tables.service import Tables
from bot.clock import DAY
from bot.features.economy.cashier import wallet_of
from bot.features.exchange.transfers import require_all_finished
from bot.features.privacy.deletion import begin_deletion
from bot.features.privacy.download import (
    LONG_PARTS,
    JsonFile,
    LongPart,
    as_items,
    page_of,
    short_parts,
)
from bot.refusal import Refusal
from bot.runtime.caller import Caller
from bot.store.base import Tx
from bot.store.service import Service

MAX_BREAK_DAYS = 365
Send: TypeAlias = Callable[[str, bytes], Awaitable[None]]


@dataclass
class Privacy(Service):
    tables: Tables
    jobs: Jobs

    def __post_init__(self) -> None:
        self._downloading: set[int] = set()
        self._one_page_at_a_time = asyncio.Lock()

    async def take_break(self, caller: Caller, days: int) -> int:
        """Returns when the break ends. A break can be made longer, and never shorter."""
        now, moment = int(self.clock.now()), self.tables.moment()

        async def work(tx: Tx) -> int:
            settings = await load_settings(tx, caller.place)
            wallet = await wallet_of(Ledger(tx, now), caller.place, caller.member, settings)
            await update_wallet(tx, wallet, break_until=max(wallet.break_until, now + days * DAY))
            await return_waiting_bets(tx, caller.guild_id, caller.member.id, moment)
            return wallet.break_until

        return await self.db.write(caller.guild_id, work)

    async def require_nothing_due(self, caller: Caller) -> None:
        """Checked before a deletion is offered, since a transfer can stay in doubt for days."""
        await self.db.read(lambda tx: require_all_finished(tx, caller.guild_id, caller.member.id))

    async def delete(self, caller: Caller) -> None:
        await self.jobs.run(caller.guild_id, partial(begin_deletion, caller))

    async def download(self, caller: Caller, size_limit: int, send: Send) -> None:
        """Calls `send` with a file's name and bytes: once, unless even gzip cannot fit it all."""
        if caller.member.id in self._downloading:
            raise Refusal("download_under_way")
        self._downloading.add(caller.member.id)
        try:
            await self._write_files(caller.guild_id, caller.member.id, size_limit, send)
        finally:
            self._downloading.remove(caller.member.id)

    async def _write_files(self, guild_id: int, user_id: int, size_limit: int, send: Send) -> None:
        now, ids = int(self.clock.now()), {"guild_id": str(guild_id), "user_id": str(user_id)}
        head = await self.db.read(lambda tx: short_parts(tx, guild_id, user_id, now), slow=True)
        file, number = JsonFile(ids | head, size_limit), 1
        for name, part in LONG_PARTS.items():
            file.begin_list(name)
            async for items in self._pages(part, guild_id, user_id):
                if not file.has_room_for(items):
                    await send(*file.finish(f"my-data-{number}"))
                    file, number = JsonFile(ids, size_limit), number + 1
                    file.begin_list(name)
                file.extend(items)
        await send(*file.finish(f"my-data-{number}" if number > 1 else "my-data"))

    async def _pages(self, part: LongPart, guild_id: int, user_id: int) -> AsyncIterator[str]:
        """Each page is a separate read, so that other long reads and downloads go in between."""
        after = 0
        while True:
            async with self._one_page_at_a_time:
                read = partial(page_of, part, guild_id, user_id, after)
                page = await self.db.read(read, slow=True)
                began = time.perf_counter()
                items = as_items(part, page)
                # Rest for as long as the page took. Otherwise a click, which needs about ten
                # turns of the event loop, would wait for a page in each of them.
                await asyncio.sleep(time.perf_counter() - began)
            if not page:
                return
            yield items
            after = page[-1][0]
