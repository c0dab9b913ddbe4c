"""Every command in a server at Discord's maximums, and the memory for 10,000 servers."""

import asyncio
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from discord import Permissions

from bot.features.roles.offers import MAX_OFFERS
from tests.benchmarks.rig import Plan, Rig, Row, ratio
from tests.standin.guilds import Channel, Guild, Role
from tests.standin.live import ADMIN
from tests.standin.payloads import snowflake
from tests.standin.player import Player
from tests.standin.process import BOT
from tests.standin.server import StandIn
from tests.wire.crawler import Cast, commands_in, value_for


class Size(NamedTuple):
    channels: int
    roles: int
    overwrites: int
    """In each channel."""


SMALL, USUAL, LARGEST = Size(8, 30, 10), Size(30, 20, 3), Size(500, 250, 10)
TURNS = 20
MOST = 2
SETTLE_SECONDS = 0.005
"""For what follows an answer, which belongs to the same command."""


def _furnish(guild: Guild, size: Size) -> list[Role]:
    roles = [Role(f"Role {n}", position=1 + n % 40) for n in range(size.roles - len(guild.roles))]
    roles[-1].permissions, roles[-1].position = ADMIN, 50
    guild.roles |= {role.id: role for role in roles}
    for number in range(size.channels):
        named = (roles[(number + n) % len(roles)] for n in range(size.overwrites))
        channel = Channel(
            guild.id, allowed={role.id: Permissions.view_channel.flag for role in named}
        )
        guild.channels[channel.id] = channel
    return roles


@asynccontextmanager
async def _running(plan: Plan, discord: StandIn) -> AsyncIterator[Rig]:
    bot = Rig(discord, Path(tempfile.mkdtemp(dir=plan.folder)), BOT, {})
    try:
        await bot.settled()
        yield bot
        assert not discord.rest.mistakes, discord.rest.mistakes
        assert "Traceback" not in bot.process.log, bot.process.log
    finally:
        bot.process.kill()


async def large_server(plan: Plan) -> list[Row]:
    async with StandIn(2) as discord:
        guilds = discord.guilds.values()
        roles = [_furnish(*pair) for pair in zip(guilds, (LARGEST, SMALL), strict=True)]
        async with _running(plan, discord) as bot:
            servers = [_Server(bot, *pair) for pair in zip(guilds, roles, strict=True)]
            for server in servers:
                await server.fill_shop()
            for turn in range(1 + plan.size(TURNS)):
                for server in reversed(servers) if turn % 2 else servers:
                    await server.use_everything()
    rows = {}
    for name in servers[0].milliseconds:
        large, small = (server.milliseconds[name][1:] for server in servers)  # the first warms up
        times, spread = ratio(large, small)
        found = f"{spread}: {median(large):.2f} ms, in the small one {median(small):.2f} ms"
        measure = f"CPU for {name}, in the largest server"
        rows[Row(measure, found, f"at most {MOST} x", times <= MOST)] = times
    return sorted(rows, key=rows.get, reverse=True)


class _Server:
    """Its first roles are for sale. Its admins hold all the others."""

    def __init__(self, bot: Rig, guild: Guild, roles: list[Role]) -> None:
        self.milliseconds = defaultdict(list)
        self._bot, self._guild = bot, guild
        self._for_sale, self._held = roles[:MAX_OFFERS], roles[MAX_OFFERS:]

    async def fill_shop(self) -> None:
        admin = self._admin()
        page = (await admin.slash("casino roles")).message
        for role in self._for_sale:
            await admin.submit((await admin.select(page, "bj:pick_role", role)).form, price="5")
        shop = (await admin.slash("shop")).message
        assert len(shop.controls["bj:shop_pick"]["options"]) == MAX_OFFERS

    def _admin(self) -> Player:
        admin = Player(self._bot.discord, self._guild.id, permissions=ADMIN)
        admin.role_ids.update(role.id for role in self._held)
        return admin

    async def use_everything(self) -> None:
        """Each command comes from a new admin, who has played a round."""
        role, channel = self._for_sale[0], next(reversed(self._guild.channels.values()))
        for name, options in commands_in(self._bot.discord.rest.commands):
            admin = self._admin()
            await admin.play_on(await admin.open_round())
            cast = Cast(None, admin, replace(admin, user_id=snowflake(365)), role, channel)
            values = {o["name"]: value_for(cast, o) for o in options if o.get("required")}
            await self._time(f"`/{name}`", partial(admin.slash, name, **values))

        shop = (await admin.slash("shop")).message
        pick = partial(admin.select, shop, "bj:shop_pick", str(role.id))
        order = await self._time("picking a role in the shop", pick)
        await self._time("buying it", partial(admin.press, order, "Buy"))
        panel = (await admin.slash("casino settings", channel=channel)).message
        page = (await admin.click(panel, panel.button(":rules:0"))).message
        preset = partial(admin.select, page, f"bj:preset:{channel.id}:0", "standard")
        await self._time("saving a channel's settings", preset)

    async def _time(self, name: str, request: Callable[[], Awaitable]):
        # Linux's clock of one process's CPU time. psutil's counts only in hundredths of a second.
        clock = ~self._bot.process.pid << 3 | 2
        await asyncio.sleep(SETTLE_SECONDS)
        before = time.clock_gettime(clock)
        reply = await request()
        await asyncio.sleep(SETTLE_SECONDS)
        self.milliseconds[name].append(1000 * (time.clock_gettime(clock) - before))
        return reply.message


async def many_servers(plan: Plan) -> list[Row]:
    found = {}
    for count in (1, plan.size(10_000)):
        async with StandIn(count) as discord:
            for guild in discord.guilds.values():
                _furnish(guild, USUAL)
            async with _running(plan, discord) as bot:
                alone = bot.megabytes
                await Player(discord, discord.guild_ids[0]).slash("blackjack strategy")
                await asyncio.sleep(1)
                found[count] = alone, bot.megabytes
    return [
        Row(
            f"memory, with servers of {USUAL.channels} channels and {USUAL.roles} roles: {count:,}",
            f"{alone:.0f} MB, and {with_solver:.0f} MB with the solver",
        )
        for count, (alone, with_solver) in found.items()
    ]
