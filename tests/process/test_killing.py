"""`kill -9` in a channel where a group plays at once, beside solo tables."""

import asyncio
import json
import re
import sqlite3
from collections import Counter
from contextlib import closing

from bot.casino.tables.table import SHARED
from bot.runtime.caller import Place
from bot.store import sqlite_tx
from tests.process.support import in_background, problems_in, rows
from tests.standin.payloads import snowflake
from tests.standin.player import WAYS_TO_STAND, Player
from tests.standin.server import until
from tests.support.shoes import stack_shoe


class Channel:
    def __init__(self, discord, group: int, solo: int) -> None:
        self.discord, self.place = discord, Place(discord.guild_ids[0], snowflake())
        members = [Player(discord, *self.place[:2], name=f"p{n}") for n in range(group + solo)]
        self.group, self.solo = members[:group], members[group:]
        self._first_numbers = {SHARED: 1}

    def messages(self, slot: int = SHARED) -> list:
        """Those of one table that have buttons, oldest first. A solo table's name their player."""
        return [
            message
            for message in self.discord.rest.messages.values()
            if message.buttons and _slot(message) == slot and message.is_private == bool(slot)
        ]

    def table(self, slot: int = SHARED):
        return next(reversed(self.messages(slot)), None)

    async def deal_to_all(self) -> None:
        await self.group[0].slash("blackjack table")
        for player in self.group:
            await player.slash("blackjack bet", amount="1")
        await until(lambda: self.table().button("deal:1"))
        await self.group[0].press(self.table(), "Deal")
        for player in self.solo:
            await player.slash("blackjack solo", amount="1")

    def playing(self):
        return in_background(map(self._keep_playing, [*self.group, *self.solo]))

    async def _keep_playing(self, player: Player) -> None:
        """Whoever has stood is refused until the others have, as an impatient member would be."""
        slot = player.user_id if player in self.solo else SHARED
        while True:
            table = self.table(slot)
            if table and (button := table.button(*WAYS_TO_STAND)):
                await player.click(table, button)
            else:
                await player.slash("blackjack solo" if slot else "blackjack bet", amount="1")
            await asyncio.sleep(0.01)

    def rounds_shown(self) -> dict[int, int]:
        """For each table, how many rounds its buttons have shown to be over."""
        shown = Counter()
        for message in self.discord.rest.messages.values():
            named = re.search(r":(again|rebet|play|move|ace):(\d+)", " ".join(message.buttons))
            if named and message.is_private == bool(_slot(message)):
                slot, number = _slot(message), int(named[2])
                first = self._first_numbers.setdefault(slot, number)
                shown[slot] = max(shown[slot], number - first + (named[1] in ("again", "rebet")))
        return shown

    async def rounds_stored(self, url: str) -> dict[int, int]:
        slots = {player.user_id for player in self.solo}
        firsts = await rows(url, "SELECT user_id FROM seats WHERE seat = 0")
        return Counter(user_id if user_id in slots else SHARED for (user_id,) in firsts)


class BesideTheBot:
    """The SQLite file of a bot that is running, which `connect` would refuse."""

    def __init__(self, file: str) -> None:
        self._file = file

    async def read(self, work):
        with closing(sqlite3.connect(self._file)) as connection:
            return sqlite_tx.read(work, connection)

    async def write(self, guild_id, work) -> None:
        with closing(sqlite3.connect(self._file)) as connection:
            sqlite_tx.write(work, connection)


def _slot(message) -> int:
    named = re.search(r"@(\d+)", " ".join(message.buttons))
    return int(named[1]) if named else SHARED


async def test_kills_in_a_busy_channel_undo_no_result_and_every_table_goes_on(discord, start, file):
    channel = Channel(discord, group=4, solo=3)
    slots = [SHARED, *(player.user_id for player in channel.solo)]
    bot = await start().connected()
    await channel.deal_to_all()
    stored = channel.rounds_shown()

    def have_all_played_on():
        shown = channel.rounds_shown()
        return all(shown[slot] >= stored[slot] + 3 for slot in slots)

    for _ in range(3):
        async with channel.playing():
            await until(have_all_played_on)
            bot.kill()
        bot = await start().connected()

        shown, stored = channel.rounds_shown(), await channel.rounds_stored(file)
        assert [slot for slot in slots if stored[slot] - shown[slot] not in (0, 1)] == []
        assert await problems_in(file) == []
    assert await rows(file, "SELECT 1 FROM seats WHERE seat = 3")


async def test_hits_that_were_stored_but_never_shown_draw_one_card_each(discord, start, file):
    channel = Channel(discord, group=3, solo=1)
    everyone = ann, bob, _, dan = [*channel.group, *channel.solo]
    bot = await start().connected()
    db = BesideTheBot(file)  # a start retires every stored shoe
    await stack_shoe(db, channel.place, "[2-5] [2-5] [2-9] 7 [2-5] [2-5] ? ? [2-9] [2-9]")
    await stack_shoe(db, channel.place, "[2-5] 7 [2-5] ? [2-9]", slot=dan.user_id)
    await channel.deal_to_all()

    def table_of(player):
        return channel.table(dan.user_id if player is dan else SHARED)

    async def press(label, *players):
        return await asyncio.gather(*(player.press(table_of(player), label) for player in players))

    before = [table_of(ann), table_of(dan)]
    routes = ("callback", "edit_answer", "edit_message", "post_message")
    answers, *_ = [discord.inject(route) for route in routes]
    unanswered = asyncio.create_task(press("Hit", ann, bob, dan))
    await bot.until(lambda: answers.hits == 3)
    bot.kill()
    unanswered.cancel()
    discord.rest.faults.remove(answers)  # the messages stay as they were, so they press again
    bot = await start().connected()

    assert all(reply.message.is_private for reply in await press("Hit", ann, bob, dan))

    bot.kill()
    discord.rest.faults.clear()
    bot = await start().connected()
    await bot.until(lambda: table_of(ann) not in before and table_of(dan) not in before)
    await press("Stand", *everyone)
    await bot.until(lambda: not any(table_of(each).button(*WAYS_TO_STAND) for each in everyone))

    export = start("export", "--guild", channel.place.guild_id, "--rounds")
    assert await export.exit_code() == 0
    hits = [json.loads(line)["moves"].count("hit") for line in export.output.splitlines()]
    assert sorted(hits) == [1, 2]
    assert await rows(file, "SELECT SUM(held) FROM wallets") == [(0,)]
    assert await problems_in(file) == []
