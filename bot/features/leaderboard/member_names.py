"""Members' names, and who has left. Without the members intent, we must ask Discord."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.casino.bank.wallet import Wallet, update_wallet, wallets_of
from bot.clock import HOUR, MINUTE, Scheduler
from bot.runtime.caller import Member
from bot.store.base import StoreError, Tx
from bot.store.service import Service

ANSWER_SECONDS = MINUTE
"""How long to trust Discord's answer that someone is in a server."""
LOOKUPS_A_MINUTE = 60
"""The limit for one server, so that paging through a board cannot use up the rate limit."""
LOOKUPS_AT_ONCE = 5
"""Discord is reported to allow this many a second. Each group is stored as it arrives."""
NAMES_KEPT = 20_000

Names: TypeAlias = Mapping[int, str | None]
"""Names by user id. None is a member who has left, or a bot that an import gave a wallet."""
LookUp: TypeAlias = Callable[[int, list[int]], Awaitable[Names]]
"""Asks Discord about members of a server, and leaves out those about whom it got no answer."""


@dataclass
class MemberNames(Service):
    look_up: LookUp

    def __post_init__(self) -> None:
        self._scheduler = Scheduler(self.clock)
        self._stored = TTLCache[tuple[int, int], str](NAMES_KEPT, HOUR, self.clock.steady)
        self._asked = TTLCache[tuple[int, int], bool](math.inf, ANSWER_SECONDS, self.clock.steady)
        self._lookups = TTLCache[int, list[int]](math.inf, MINUTE, self.clock.steady)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def close(self) -> None:
        await self._scheduler.close()

    async def saw(self, guild_id: int, member: Member) -> None:
        """Store the name of a member who used the bot, unless it is known already."""
        if self._stored.get((guild_id, member.id)) != member.name:
            with suppress(StoreError):  # their next command tries again
                await self._store(guild_id, {member.id: member.name})

    def saw_soon(self, guild_id: int, member: Member) -> None:
        """Run `saw` in the background, so that it does not delay the answer."""
        if self._stored.get((guild_id, member.id)) != member.name:
            self._scheduler.start(self.saw, guild_id, member)

    async def check(self, guild_id: int, user_ids: Iterable[int], *, rate_limited: bool) -> bool:
        """Ask Discord about these members. True if a name changed, or someone has left."""
        lock = self._locks.setdefault(guild_id, asyncio.Lock())
        had_to_wait = lock.locked()  # another check may change what the caller has read
        async with lock:
            due = [
                each for each in user_ids if not rate_limited or (guild_id, each) not in self._asked
            ]
            if rate_limited:
                made = self._lookups.setdefault(guild_id, [])
                due = due[: LOOKUPS_A_MINUTE - len(made)]
                made += due
            if not due:
                return had_to_wait
            self._asked.update({(guild_id, user_id): True for user_id in due})
            has_changed = had_to_wait
            with suppress(StoreError):  # a board can still be read from a full disk
                for first in range(0, len(due), LOOKUPS_AT_ONCE):
                    names = await self.look_up(guild_id, due[first : first + LOOKUPS_AT_ONCE])
                    has_changed |= await self._store(guild_id, names)
                return has_changed
        return False

    async def _store(self, guild_id: int, names: Names) -> bool:
        async def outdated(tx: Tx) -> list[Wallet]:
            found = (await wallets_of(tx, guild_id, names)).values()
            return [w for w in found if names[w.user_id] != (None if w.departed else w.name)]

        async def update(tx: Tx) -> None:
            for wallet in await outdated(tx):
                name = names[wallet.user_id]
                await update_wallet(tx, wallet, name=name or wallet.name, departed=int(not name))

        if has_changed := bool(await self.db.read(outdated)):
            await self.db.write(guild_id, update)
        for user_id, name in names.items():
            self._stored[guild_id, user_id] = name or ""
        return has_changed
