"""The real bot in a SimCord server, on a real database and a clock that the test moves."""

import re
from random import Random

import discord
import simcord

from bot.client import BlackjackBot
from bot.clock import DAY
from bot.game.chips import CHIP
from bot.runtime.caller import Caller, Member, Place
from bot.store.connect import connect
from bot.ui.components import walk
from bot.ui.mentions import unlinked
from tests.support.clock import NOON, UNPACED, VirtualClock
from tests.support.shoes import seed_shoes, stack_shoe


def parts_of(message):
    return list(walk(c if isinstance(c, dict) else c.to_dict() for c in message.components))


def text_of(message):
    """What a member reads, with each card as its rank in brackets, and commands as text."""
    lines = [message.content, *(part.get("content") for part in parts_of(message))]
    shown = unlinked("\n".join(filter(None, lines))).replace("**", "")
    return re.sub(r"<:c(\w)\w:\d+>", r"[\1]", shown)


def buttons_of(message, *, enabled=True):
    return [p["label"] for p in parts_of(message) if "label" in p and p.get("disabled") != enabled]


def is_table(message):
    ids = [part.get("custom_id", "") for part in parts_of(message)]
    return any(re.match("bj:(join|rejoin|move|ace)", each) for each in ids)


def answer_of(result):
    return result.followups[-1] if result.followups else result.response


def private(result):
    answer = answer_of(result)
    assert answer.ephemeral, text_of(answer)
    return text_of(answer)


class Room:
    """Alice has Manage Server. Bob and Carol do not."""

    def __init__(self, url, bot_class=BlackjackBot, **options):
        options = {"rate_limit": 0} | options  # SimCord's clicks take no time, like second taps
        self._url, self._bot_class, self._options = url, bot_class, UNPACED | options
        self._requests = 0
        self.errors_are_expected = False
        self._random = Random(1)
        self.clock = VirtualClock(NOON + 28 * DAY)
        """Four weeks ahead of SimCord's, so that its accounts are old enough to give chips."""

    async def __aenter__(self):
        # Not `simcord.run`, which must end in the context that it began in; a fixture does not.
        self.env = simcord.Env(await self._new_bot(), shard_count=1, settle_timeout=60)
        await self.env.start()
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("blackjack")
        manage = discord.Permissions(manage_guild=True)
        self.admin_role = self.guild.create_role("Admin", permissions=manage)
        self.alice = self.guild.add_member(self.env.create_user("Alice"), roles=[self.admin_role])
        self.bob, self.carol = self.member("Bob"), self.member("Carol")
        await self.env.settle()
        return self

    async def __aexit__(self, *error):
        await self._stop()
        await self.env.shutdown()
        if not self.errors_are_expected:
            self.env.raise_errors()

    async def _new_bot(self):
        self.db = await connect(self._url)
        self.bot = self._bot_class(self.db, clock=self.clock, **self._options)
        self.services = self.bot.services
        seed_shoes(self.services.tables, self._random)
        return self.bot

    async def _stop(self):
        await self.services.close()
        await self.db.close()

    async def restart(self, *, after=1):
        await self._stop()
        await self.clock.advance(after)
        await self.env.restart_bot(await self._new_bot())

    def member(self, name):
        return self.guild.add_member(self.env.create_user(name))

    @property
    def place(self):
        return Place(self.guild.id, self.channel.id)

    @property
    def table(self):
        """The lowest message that has a table's buttons."""
        return [m for m in self.channel.history() if is_table(m)][-1]

    @property
    def shown(self):
        return text_of(self.table)

    @property
    def calls(self):
        return len(self.env.http_requests)

    def calls_since(self, count):
        return self.env.http_requests[count:]

    async def stack(self, cards, owner=None):
        language = self.services.interactions.language or "en"
        return await stack_shoe(
            self.db,
            self.place,
            cards,
            now=self.clock.now(),
            language=language,
            slot=owner.id if owner else 0,
        )

    async def configure(self, **changes):
        self._requests += 1
        host = Caller(self.place, Member(0, ""), "en", f"test:{self._requests}")
        await self.services.configuration.configure(host, Place(self.guild.id), changes)

    async def wait(self, seconds):
        await self.clock.advance(seconds)
        await self.env.settle()

    async def type(self, member, command, /, **options):
        return await member.slash(self.channel, command, **options)

    async def board(self, member, label="Chips"):
        opened = answer_of(await self.type(member, "leaderboard"))
        return answer_of(await self.press(member, label, opened))

    async def bet(self, member, amount=10, cards=None):
        if cards:
            await self.stack(cards)
        return await self.type(member, "blackjack bet", amount=str(amount))

    async def seat(self, cards, *members):
        """Deal one round to them all, for 10 each."""
        await self.stack(cards)
        await self.type(members[0], "blackjack table")
        for member in members:
            await self.bet(member)
        await self.press(members[0], "Deal")

    async def press(self, member, label, message=None):
        """A label may leave out the amount in brackets after it."""
        message = message or self.table
        labels = [part["label"] for part in parts_of(message) if "label" in part]
        whole = (each for each in labels if re.fullmatch(rf"{label}( ?[(（].*)?", each))
        return await member.click(message, label=next(whole, label))

    async def fill_in(self, member, label, amount):
        return await member.submit_modal(await self.press(member, label), {"amount": amount})

    async def show_again(self, old):
        """Put an earlier picture back on its message, as a late edit or a slow client would."""
        stored = self.env.backend.get_message(old.channel.id, old.id)
        stored.components = [component.to_dict() for component in old.components]

    async def chips(self, member):
        """In the wallet, and in play."""
        wallet, _ = await self.services.cashier.balance(self.place, member.id)
        return wallet.balance / CHIP, wallet.held / CHIP
