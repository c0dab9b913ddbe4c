"""Members and admins who do, at random, everything that moves a card or a chip."""

from collections.abc import Awaitable, Callable
from random import Random

from bot.casino.bank.amounts import Amount, Share
from bot.casino.bank.ledger import Kind
from bot.casino.tables.betting import Bet, Shown
from bot.casino.tables.table import SHARED, Table
from bot.game.chips import CHIP
from bot.game.hand import Action
from bot.game.rules import CHOICES
from bot.runtime.caller import Caller, Member, Place
from tests.simulation.economy import EconomyDeeds
from tests.simulation.exchange import ExchangeDeeds
from tests.simulation.long_work import LongWorkDeeds
from tests.simulation.other_cogs import OtherCogDeeds
from tests.simulation.points import PointsDeeds
from tests.simulation.shop import ShopDeeds
from tests.simulation.tournaments import TournamentDeeds
from tests.simulation.witness import Witness
from tests.support.casino import BOSS, GUILD, Casino, step_shown

MEMBERS = [Member(1000 + number, f"Member {number}") for number in range(12)]
PLACES = [
    Place(GUILD + (server << 22), 100 * (server + 1) + channel)
    for server in range(3)
    for channel in range(4)
]
STALE_RATE = 0.08
TOURNAMENT_RATE = 0.2
SOLO_RATE = 0.2
"""How often a member looks at their solo table, and not the channel's."""

_SETTINGS = {
    **CHOICES,
    "penetration": (0, 0.5, 0.85),
    "min_bet": (CHIP, CHIP, 10 * CHIP),
    "max_bet": (5 * CHIP, 500 * CHIP, 100_000 * CHIP),
    "seats": (1, 2, 5, 7),
    "bet_seconds": (5, 15),
    "turn_seconds": (10, 30),
    "solo_seconds": (10, 60, 300),
    "starting_chips": (0, 300 * CHIP, 1000 * CHIP),
    "daily_chips": (0, 500 * CHIP),
    "gifts": (True, True, False),
    "seat_order": (False, False, True),
    "solo": ("offer", "offer", "auto", "off"),
}

Deed = Callable[[Caller], Awaitable[int | None]]
"""Makes a request, and gives the chips that its answer says were moved, if it says."""


class Crowd:
    """Each choice is made before the deed is begun, so that doing it again repeats it."""

    def __init__(self, casino: Casino, witness: Witness, random: Random) -> None:
        self._casino = casino
        self._witness = witness
        self._random = random
        self.shop = ShopDeeds(casino, random)
        self.other_cog = OtherCogDeeds(casino, witness, random)
        self.exchange = ExchangeDeeds(casino, random)
        self.points = PointsDeeds(casino, witness.history)
        self.long_work = LongWorkDeeds(casino, random, MEMBERS, witness.history)
        self.tournaments = TournamentDeeds(
            casino, witness, random, [PLACES[0], PLACES[4]], MEMBERS, self._move
        )
        self._away_from_table = {
            self._daily: 20,
            self._give: 20,
            self._adjust: 20,
            self._configure: 10,
            self._unbar: 8,
            self._phrase: 4,
            self._void: 4,
            self._wind_up: 2,
            self._bar: 1,
            self._take_break: 0.3,
            **EconomyDeeds(casino, random).weights,
            **self.shop.weights,
            **self.other_cog.weights,
            **self.exchange.weights,
            self._launder: 2 * self.exchange.keenness,
            **self.long_work.weights,
        }

    def next_deed(self) -> tuple[str, Caller, Deed]:
        random = self._random
        if random.random() < TOURNAMENT_RATE:
            return self.tournaments.next_deed()
        place, member = random.choice(PLACES), random.choice(MEMBERS)
        slot = member.id if random.random() < SOLO_RATE else SHARED
        screens = self._witness.screens[place.channel_id, slot]
        screen = None
        if screens:
            screen = random.choice(screens) if random.random() < STALE_RATE else screens[-1]
        if random.random() < 0.12:
            [plan] = random.choices([*self._away_from_table], [*self._away_from_table.values()])
        else:
            plan, member = self._at_the_table(screen, member)
        return plan.__name__.strip("_"), self._casino.caller(member, place), plan(screen)

    def next_job(self) -> tuple[str, Caller, Deed]:
        random = self._random
        plan = random.choice([*self.long_work.jobs])
        caller = self._casino.caller(random.choice(MEMBERS), random.choice(PLACES))
        return plan.__name__.strip("_"), caller, plan(None)

    def _at_the_table(self, screen: Table | None, member: Member):
        random = self._random
        if screen and screen.open_round:
            plans = (self._move, self.points.hint, self._bet, self._leave)
            [plan] = random.choices(plans, (84, 4, 10, 2))
            likely = [screen.players[seat] for seat in screen.open_round.to_move]
            likely = likely if plan in plans[:2] else screen.bets
        elif screen and screen.is_live:
            [plan] = random.choices((self._bet, self._deal, self._leave), (55, 37, 8))
            likely = screen.awaited(self._casino.clock.now()) if plan == self._bet else screen.bets
        else:
            [plan] = random.choices((self._bet, self._open), (90, 10))
            likely = [player for player in screen.players if player.user_id > 0] if screen else []
        if likely and random.random() < (0.95 if plan == self._move else 0.75):
            player = random.choice(likely)
            member = Member(player.user_id, player.name)
        return plan, member

    def _amount(self) -> Amount:
        usual = self._random.choice((1, 5, 15, 25, 100)) * CHIP
        unusual = self._random.choice((Share.ALL, Share.HALF, 0, -CHIP, 250, 10**6 * CHIP))
        return usual if self._random.random() < 0.92 else unusual

    def _move(self, screen: Table) -> Deed:
        state, step = screen.open_round, step_shown(screen)
        offered = state.actions(self._random.choice(state.to_move))
        action = self._random.choice(offered if self._random.random() < 0.97 else tuple(Action))
        if Action.SPLIT in offered and self._random.random() < 0.5:
            action = Action.SPLIT
        insurance = self._random.choice((None, None, 1, 2 * CHIP))

        async def deed(caller: Caller) -> None:
            seat = screen.seat_of(caller.member.id)
            self._witness.clicked(screen, seat, action)
            table = await self._casino.tables.move(
                caller, screen.number, step, action, insurance, slot=screen.slot
            )
            self._witness.accepted(screen, seat)
            self._witness.shown(table)

        return deed

    def _bet(self, screen: Table | None) -> Deed:
        [way] = self._random.choices(
            ("typed", "button", "again", "solo", "instead"), (8, 6, 4, 1, 1)
        )
        amount = self._amount()

        async def deed(caller: Caller) -> None:
            user_id, bet = caller.member.id, Bet(amount)
            if way == "solo":
                bet = Bet(amount, user_id)
            elif screen and way == "instead" and (waiting := screen.bet_of(user_id)):
                bet = Bet(waiting.bet, user_id, was_waiting=True)
            elif screen and way != "typed":
                is_group = way == "again" and screen.slot == SHARED
                bet = Bet(Shown.LAST_BET if is_group else amount, screen.slot, screen.number, True)
            table, _ = await self._casino.tables.bet(caller, bet)
            self._witness.shown(table)
            if table.has_company or table.is_private:
                self._casino.answer_with_hand(caller, table)

        return deed

    def _open(self, _) -> Deed:
        async def deed(caller: Caller) -> None:
            self._witness.shown(await self._casino.tables.open(caller))

        return deed

    def _deal(self, screen: Table) -> Deed:
        async def deed(caller: Caller) -> None:
            self._witness.shown(await self._casino.tables.deal(caller, screen.number + 1))

        return deed

    def _leave(self, _) -> Deed:
        async def deed(caller: Caller) -> int | None:
            table, returned = await self._casino.tables.leave(caller)
            self._witness.shown(table)
            return returned or None

        return deed

    def _phrase(self, _) -> Deed:
        async def deed(caller: Caller) -> None:
            self._witness.shown(await self._casino.tables.add_phrase(caller, caller.request))

        return deed

    def _wind_up(self, _) -> Deed:
        async def deed(caller: Caller) -> None:
            self._casino.channels.wound_up.add(caller.place.channel_id)
            await self._casino.tables.wind_up(*caller.place[:2])

        return deed

    def _daily(self, _) -> Deed:
        async def deed(caller: Caller) -> int:
            return (await self._casino.cashier.daily(caller))[0].amount

        return deed

    def _launder(self, screen: Table | None) -> Deed:
        """Buy in, mid-hand if there is one, and try to make free chips pass for bought ones.

        Doubles, splits, second tables and fees come by themselves, once wallets hold both kinds.
        """
        player = screen and screen.open_round and self._random.choice(screen.players)
        ways = {self._give_all: 6, self.exchange.take_all_out: 6, self._daily: 2}
        ways |= self.long_work.jobs
        [way] = self._random.choices([*ways], [*ways.values()])
        then = way(screen)

        async def deed(caller: Caller) -> int | None:
            if player:
                caller = caller._replace(member=Member(player.user_id, player.name))
            await self.exchange.buy_in(caller)
            return await then(caller)

        return deed

    def _give_all(self, screen: Table | None) -> Deed:
        return self._give(screen, Share.ALL)

    def _give(self, _, amount: Amount | None = None) -> Deed:
        taker, amount = self._random.choice(MEMBERS), amount or self._amount()

        async def deed(caller: Caller) -> int:
            return (await self._casino.cashier.give(caller, taker, amount))[0]

        return deed

    def _take_break(self, _) -> Deed:
        async def deed(caller: Caller) -> None:
            await self._casino.privacy.take_break(caller, days=1)

        return deed

    def _adjust(self, _) -> Deed:
        kind = self._random.choice((Kind.GRANT, Kind.GRANT, Kind.TAKE, Kind.SET))
        amount = self._random.choice((self._amount(), 500 * CHIP))

        async def deed(caller: Caller) -> int | None:
            chips, _ = await self._casino.admin.adjust(
                _as_admin(caller), kind, caller.member, amount, "a reason"
            )
            return None if kind is Kind.SET else chips

        return deed

    def _configure(self, _) -> Deed:
        names = self._random.sample(sorted(_SETTINGS), 2)
        changes = {name: self._random.choice(_SETTINGS[name]) for name in names}
        is_reset, for_server = self._random.random() < 0.2, self._random.random() < 0.5

        async def deed(caller: Caller) -> None:
            layer = Place(caller.guild_id) if for_server else caller.place
            await self._casino.configuration.configure(
                _as_admin(caller), layer, None if is_reset else changes
            )

        return deed

    def _bar(self, _) -> Deed:
        async def deed(caller: Caller) -> None:
            await self._casino.admin.bar(_as_admin(caller), caller.member, "a reason")

        return deed

    def _unbar(self, _) -> Deed:
        return lambda caller: self._casino.admin.unbar(_as_admin(caller), caller.member.id)

    def _void(self, _) -> Deed:
        async def deed(caller: Caller) -> None:
            await self._casino.admin.void(_as_admin(caller), caller.place.channel_id)

        return deed


def _as_admin(caller: Caller) -> Caller:
    return caller._replace(member=BOSS)
