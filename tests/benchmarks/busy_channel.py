"""An evening as members see it: the real bot on the stand-in, and people who read its messages."""

from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.clock import MINUTE
from bot.game.chips import CHIP
from bot.runtime.caller import Caller, Member, Place
from tests.benchmarks.evening import CLICK_SECONDS, by_the_chart, evening
from tests.benchmarks.rig import Plan, Row
from tests.standin.live import LiveBot
from tests.standin.messages import Message
from tests.standin.player import WAYS_TO_STAND, Player
from tests.standin.server import StandIn
from tests.support.casino import problems_of
from tests.support.shoes import seed_shoes

MEMBERS = 15
MINUTES = 20
GLANCE_SECONDS = 0.5
WAITING = ("Your bet of", "Waiting for")


class Figures(NamedTuple):
    public_a_minute: float
    share_in_sight: float
    """Of decisions: those whose hand was among the last two messages that its player could see."""
    hands_a_minute: float


@dataclass
class _Person:
    player: Player
    acts_at: float | None = None


class BusyChannel:
    """Everyone types each bet, and takes 2 to 6 seconds over whatever their screen asks."""

    def __init__(self, bot: LiveBot, members: int) -> None:
        self._bot, self._random = bot, Random(1)
        channel_id = bot.player().channel_id
        self._people = [
            _Person(bot.player(channel_id=channel_id, name=f"Member {number}"))
            for number in range(members)
        ]
        self._in_sight: list[bool] = []

    async def play(self, minutes: float, chat_every: float = 0) -> Figures:
        bot, first = self._bot, self._people[0].player
        seed_shoes(bot.services.tables, self._random)
        await bot.configure(starting_chips=10**6 * CHIP)
        for glance in range(round(minutes * MINUTE / GLANCE_SECONDS)):
            if chat_every and glance * GLANCE_SECONDS % chat_every == 0:
                first.chat()
            for person in self._people:
                await self._glance(person)
            await bot.wait(GLANCE_SECONDS)
        assert await problems_of(bot.db) == []
        assert bot.discord.failed_clicks == []
        posted = sum(not m.is_private and bool(m.parts) for m in first.screen)
        hands = await bot.db.read(lambda tx: tx.value("SELECT COUNT(*) FROM seats"))
        in_sight = sum(self._in_sight) / len(self._in_sight)
        return Figures(posted / minutes, in_sight, hands / len(self._people) / minutes)

    async def _glance(self, person: _Person) -> None:
        player, now = person.player, self._bot.clock.now()
        if person.acts_at and now < person.acts_at:
            return
        hand = self._hand_of(player)
        is_to_move = hand is not None and hand.button(*WAYS_TO_STAND) is not None
        if hand and not is_to_move and hand.is_private and any(w in hand.text for w in WAITING):
            person.acts_at = None
        elif person.acts_at is None:
            person.acts_at = now + self._random.uniform(*CLICK_SECONDS)
        else:
            await (self._move(player, hand) if is_to_move else player.slash("bj", amount="10"))
            await self._bot.settle()
            person.acts_at = None
            await self._glance(person)

    def _hand_of(self, player: Player) -> Message | None:
        """Their private one, or else the lowest message that shows them with a move to make."""
        own = f"⏳ **{player.name}**"
        return player.hand or next((m for m in reversed(player.screen) if own in m.text), None)

    async def _move(self, player: Player, hand: Message) -> None:
        self._in_sight.append(hand in player.screen[-2:])
        place, member = Place(player.guild_id, player.channel_id), Member(player.user_id, "")
        table = await self._bot.services.tables.open_hand(Caller(place, member, "en", ""))
        await player.click(hand, hand.button(f":{by_the_chart(table, player.user_id)}"))


async def measure(file: Path, minutes: float, chat_every: float = 0) -> Figures:
    async with StandIn() as discord, LiveBot(discord, str(file)) as bot:
        return await BusyChannel(bot, MEMBERS).play(minutes, chat_every)


async def whole_evening(plan: Plan) -> list[Row]:
    return [*await evening(plan), *await message_rows(plan)]


async def message_rows(plan: Plan) -> list[Row]:
    minutes, who = plan.size(MINUTES), f"{MEMBERS} who type each bet"
    quiet = await measure(plan.folder / "quiet.db", minutes)
    chatty = await measure(plan.folder / "chatty.db", minutes, chat_every=10)
    posted, in_sight = quiet.public_a_minute, quiet.share_in_sight
    sight = "decisions with their hand among the last two messages"
    return [
        Row(f"public messages a minute: {who}", f"{posted:.2f}", "at most 3", posted <= 3),
        Row(f"{sight}: {who}", f"{in_sight:.1%}", "at least 99%", in_sight >= 0.99),
        Row(f"hands a player a minute: {who}", f"{quiet.hands_a_minute:.2f}"),
        Row("public messages a minute, with chat every 10 s", f"{chatty.public_a_minute:.2f}"),
        Row(f"{sight}, with chat every 10 s", f"{chatty.share_in_sight:.1%}"),
    ]
