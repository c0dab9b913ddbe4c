"""The real bot in the test's own process, talking to the stand-in through discord.py's HTTP layer.

Its timers are on a clock that the test moves. discord.py's own waits take real time.
"""

import asyncio
from contextlib import AsyncExitStack
from unittest.mock import patch

from discord import Permissions
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.casino.tables.table import SHARED
from bot.client import BlackjackBot
from bot.client.proxy import use_addresses
from bot.game.chips import CHIP
from bot.runtime.caller import Caller, Member, Place
from bot.store.connect import connect
from bot.ui.i18n import translator_for
from tests.standin.payloads import MEMBER_PERMISSIONS, snowflake
from tests.standin.player import Player
from tests.standin.server import TOKEN, StandIn, until
from tests.support.clock import UNPACED, VirtualClock
from tests.support.shoes import stack_shoe

ADMIN = MEMBER_PERMISSIONS | Permissions(manage_guild=True, manage_roles=True).value


class LiveBot:
    def __init__(self, discord: StandIn, url: str, clock: VirtualClock | None = None, **options):
        self.discord = discord
        self.clock = clock or VirtualClock()
        self._url, self._options = url, {"rate_limit": 0} | UNPACED | options

    async def __aenter__(self) -> "LiveBot":
        async with AsyncExitStack() as stack:
            for owner, name in ((Route, "BASE"), (DiscordWebSocket, "DEFAULT_GATEWAY")):
                stack.enter_context(patch.object(owner, name, getattr(owner, name)))  # to restore
            use_addresses(self.discord.settings["DISCORD_API_URL"], self.discord.gateway.url)
            self.db = await connect(self._url)
            stack.push_async_callback(self.db.close)
            self.client = BlackjackBot(self.db, clock=self.clock, **self._options)
            self.client._connection.guild_ready_timeout = 0.05  # or each start takes 2 s
            self.services = self.client.services
            await stack.enter_async_context(self.client)
            stack.callback(asyncio.create_task(self.client.start(TOKEN)).cancel)
            await until(self.client.is_ready)
            await self.settle()
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_) -> None:
        await self._stack.aclose()

    @property
    def is_busy(self) -> bool:
        return any(map(_is_work, asyncio.all_tasks()))

    async def settle(self) -> None:
        """Wait for the bot's handlers and background jobs."""
        while True:
            await until(lambda: not self.is_busy, every=0.001)
            await asyncio.sleep(0)  # a commit is shown one turn of the loop after its task
            if not self.is_busy:
                return

    async def wait(self, seconds: float) -> None:
        end = self.clock.now() + seconds
        await self.settle()
        while self.clock.ring_next(end):
            await self.settle()

    def player(self, **how) -> Player:
        """In the first server, in a channel of their own."""
        return Player(self.discord, self.discord.guild_ids[0], **how)

    async def stack(self, player: Player, cards: str, *, solo: bool = False) -> None:
        slot = player.user_id if solo else SHARED
        language, now = translator_for(player.locale).language, self.clock.now()
        await stack_shoe(self.db, _place(player), cards, now=now, language=language, slot=slot)

    async def configure(self, guild_id: int | None = None, /, **changes) -> None:
        place = Place(guild_id or self.discord.guild_ids[0])
        host = Caller(place, Member(0, ""), "en", f"test:{snowflake()}")
        await self.services.configuration.configure(host, place, changes)

    async def chips(self, player: Player) -> tuple[float, float]:
        """In the wallet, and in play."""
        sql = "SELECT balance, held FROM wallets WHERE guild_id = ? AND user_id = ?"
        ((balance, held),) = await self.db.read(
            lambda tx: tx.all(sql, player.guild_id, player.user_id)
        )
        return balance / CHIP, held / CHIP


def _place(player: Player) -> Place:
    return Place(player.guild_id, player.channel_id)


def _is_work(task: asyncio.Task) -> bool:
    """discord.py names the tasks that run handlers. The rest are known by their source."""
    is_handler = task.get_name().startswith(("discord.py: ", "CommandTree-invoker"))
    frame = task.get_coro().cr_frame
    if frame and frame.f_code.co_name == "_stay_present":
        return False  # PostgreSQL's heartbeat never ends
    return is_handler or bool(frame and frame.f_globals["__name__"].startswith(("bot.", "cogs.")))
