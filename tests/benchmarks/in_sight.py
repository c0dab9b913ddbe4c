"""How far chat pushes a hand up the screen of someone who plays by buttons alone."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.clock import MINUTE
from bot.game.chips import CHIP
from bot.runtime.caller import Caller, Member, Place
from tests.benchmarks.evening import CLICK_SECONDS, by_the_chart
from tests.benchmarks.rig import Plan, Row
from tests.standin.live import ADMIN, LiveBot
from tests.standin.messages import Form, Message
from tests.standin.player import WAYS_TO_STAND, Player
from tests.standin.server import StandIn
from tests.support.casino import problems_of
from tests.support.shoes import seed_shoes

CHAT_SECONDS = 6
GLANCE_SECONDS = 0.5
MOST_UNDER = 3
TARGET = 0.95
TAPS = 1000
TOURNAMENT_ROUNDS = 20

WAYS = {
    "5 at a shared table": ("shared", 5),
    "7 at a shared table": ("shared", 7),
    "solo": ("solo", 1),
    "5 in a tournament": ("tournament", 5),
    "alone at the public table": ("shared", 1),
}


class Sight(NamedTuple):
    under: list[int]
    """For each tap, how many messages its player saw under the one that they tapped."""
    public_a_minute: float
    """The bot's public messages that stay in the channel."""

    @property
    def share(self) -> float:
        return sum(messages <= MOST_UNDER for messages in self.under) / len(self.under)


@dataclass
class _Person:
    player: Player
    acts_at: float | None = None
    form: Form | None = None


class ChattyChannel:
    """After sitting down, people tap the lowest message with their buttons, in 2 to 6 seconds.

    Filling in a tournament's bet takes as long again.
    """

    def __init__(self, bot: LiveBot, way: str, members: int) -> None:
        self._bot, self._way, self._random = bot, way, Random(1)
        self._host = host = bot.player(permissions=ADMIN)
        self._place = Place(host.guild_id, host.channel_id)
        self._people = [
            _Person(bot.player(channel_id=host.channel_id, name=f"Member {number}"))
            for number in range(members)
        ]
        self._under: list[int] = []

    async def play(self, taps: int) -> Sight:
        bot, began = self._bot, self._bot.clock.now()
        seed_shoes(bot.services.tables, self._random)
        await bot.configure(starting_chips=10**6 * CHIP)
        await self._sit_down()
        for glance in count():
            if len(self._under) >= taps:
                break
            assert glance * GLANCE_SECONDS < taps * MINUTE, "nobody has anything to tap"
            if glance * GLANCE_SECONDS % CHAT_SECONDS == 0:
                self._host.chat()
                if self._way == "tournament" and await self._is_over():
                    await self._sit_down()
            for person in self._people:
                await self._glance(person)
            await bot.wait(GLANCE_SECONDS)
        assert await problems_of(bot.db) == []
        posted = sum(not m.is_private and bool(m.parts) for m in self._host.screen)
        return Sight(self._under, posted / (bot.clock.now() - began) * MINUTE)

    async def _sit_down(self) -> None:
        players = [person.player for person in self._people]
        if self._way == "tournament":
            opened = await self._host.slash("casino tournament", fee="0", rounds=TOURNAMENT_ROUNDS)
            for player in players:
                await player.press(opened.message, "Enter")
            await self._host.press(opened.message, "Start")
        else:
            for player in players:
                await player.slash("blackjack solo" if self._way == "solo" else "bj", amount="10")
        await self._bot.settle()

    async def _is_over(self) -> bool:
        table = await self._bot.services.tables.current(
            _caller(self._place, self._people[0].player)
        )
        return not (table and table.tournament)

    async def _glance(self, person: _Person) -> None:
        player, now = person.player, self._bot.clock.now()
        if person.acts_at and now < person.acts_at:
            return
        screen = player.screen
        hand = player.hand or next(m for m in reversed(screen) if m.controls)
        if not (person.form or hand.button(*WAYS_TO_STAND) or _bet_button(hand)):
            person.acts_at = None
        elif person.acts_at is None:
            person.acts_at = now + self._random.uniform(*CLICK_SECONDS)
        else:
            if form := person.form:
                person.form = None
                await player.submit(form, amount="10")
            else:
                self._under.append(len(screen) - 1 - screen.index(hand))
                person.form = (await player.click(hand, await self._choose(player, hand))).form
            await self._bot.settle()
            person.acts_at = None
            await self._glance(person)

    async def _choose(self, player: Player, hand: Message) -> str:
        if not hand.button(*WAYS_TO_STAND):
            return _bet_button(hand)
        table = await self._bot.services.tables.open_hand(_caller(self._place, player))
        return hand.button(f":{by_the_chart(table, player.user_id)}")


def _caller(place: Place, player: Player) -> Caller:
    return Caller(place, Member(player.user_id, ""), "en", "")


def _bet_button(hand: Message) -> str | None:
    if "Your bet of" in hand.text:
        return None
    again = next((name for name in hand.buttons if name.startswith("bj:rebet:")), None)
    return again or hand.button(":seal")


async def measure(file: Path, way: str, members: int, taps: int) -> Sight:
    async with StandIn() as discord, LiveBot(discord, str(file)) as bot:
        return await ChattyChannel(bot, way, members).play(taps)


async def in_sight(plan: Plan) -> list[Row]:
    rows = []
    for name, (way, members) in WAYS.items():
        file = plan.folder / f"in-sight-{way}-{members}.db"
        sight = await measure(file, way, members, plan.size(TAPS))
        found = f"{sight.share:.1%}, and {sight.public_a_minute:.2f} public messages a minute"
        what = f"taps with at most {MOST_UNDER} messages under the hand: {name}"
        rows.append(Row(what, found, f"at least {TARGET:.0%}", sight.share >= TARGET))
    return rows
