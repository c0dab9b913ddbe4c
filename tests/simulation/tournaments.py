"""Tournaments that are opened, entered, played and called off, among everything else."""

from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from random import Random

from bot.casino.bank.amounts import Share
from bot.casino.tables.betting import Bet
from bot.casino.tables.table import Table
from bot.features.schedule.entry import Recurrence, Repeat
from bot.features.tournaments.director import nets_of
from bot.features.tournaments.opening import Terms
from bot.features.tournaments.storage import active_places, each_tournament
from bot.features.tournaments.tournament import STACK, Status, Tournament
from bot.game.chips import CHIP
from bot.runtime.caller import Caller, Member, Place
from bot.store.base import Tx
from tests.simulation.witness import Witness, require
from tests.support.casino import BOSS, Casino

Deed = Callable[[Caller], Awaitable[int | None]]


class TournamentDeeds:
    def __init__(
        self,
        casino: Casino,
        witness: Witness,
        random: Random,
        places: list[Place],
        members: list[Member],
        move: Callable[[Table], Deed],
    ) -> None:
        self._casino = casino
        self._witness = witness
        self._random = random
        self._places = places
        self._members = members
        self._move = move
        self._lobbies: dict[Place, Tournament] = {}

    def shown(self, tournament: Tournament) -> None:
        self._lobbies[tournament.place] = tournament

    def next_deed(self) -> tuple[str, Caller, Deed]:
        random = self._random
        place, member = random.choice(self._places), random.choice(self._members)
        lobby = self._lobbies.get(place)
        if lobby is None or (lobby.is_over and random.random() < 0.9):
            ways = {"open_tournament": self._open, "challenge": self._challenge, "plan": self._plan}
            [name] = random.choices(list(ways), (5, 2, 1))
            deed = ways[name]()
        elif lobby.status is Status.OPEN or random.random() < 0.03:
            starts = 3 * len(lobby.entrants)
            [name] = random.choices(("enter", "withdraw", "start", "cancel"), (85, 8, starts, 2))
            deed = self._press(name, lobby.number)
        else:
            name, member, deed = self._at_a_table(lobby, member)
        return name, self._casino.caller(member, place), deed

    def _at_a_table(self, lobby: Tournament, member: Member) -> tuple[str, Member, Deed]:
        random, slot = self._random, lobby.table_slot(self._random.choice((1, 2)))
        screens = self._witness.screens[lobby.place.channel_id, slot]
        screens = screens or self._witness.screens[lobby.place.channel_id, lobby.table_slot(1)]
        screen = screens[-1] if screens else None
        if screen and screen.open_round:
            player = screen.players[random.choice(screen.open_round.to_move)]
            return "move", Member(player.user_id, player.name), self._move(screen)
        if screen and (awaited := screen.tournament.awaited):
            stack = random.choice(awaited)
            member = Member(stack.user_id, stack.name)
        amount = random.choice((5 * CHIP, 10 * CHIP, 75 * CHIP, 500 * CHIP, Share.ALL))
        is_typed = screen is None or random.random() < 0.5
        bet = Bet(amount) if is_typed else Bet(amount, screen.slot, screen.number, in_place=True)

        async def deed(caller: Caller) -> None:
            self._witness.shown((await self._casino.tables.bet(caller, bet))[0])

        return "sealed_bet", member, deed

    def _terms(self) -> Terms:
        choice = self._random.choice
        fee, added = choice((0, CHIP, 100 * CHIP)), choice((0, 7 * CHIP))
        return Terms(fee, choice((1, 2, 4)), choice((30, 600)), added)

    def _challenge(self) -> Deed:
        fee, rounds, *_ = self._terms()

        async def deed(caller: Caller) -> int:
            self.shown(await self._casino.tournaments.challenge(caller, fee, rounds))
            return fee

        return deed

    def _plan(self) -> Deed:
        terms, repeat = self._terms(), self._random.choice((Repeat.NEVER, Repeat.DAILY))
        when = Recurrence(int(self._casino.clock.now()) + terms.starts_in + 5, repeat)

        async def deed(caller: Caller) -> None:
            await self._casino.tournaments.plan(caller._replace(member=BOSS), terms, when)

        return deed

    def _open(self) -> Deed:
        terms = self._terms()

        async def deed(caller: Caller) -> None:
            self.shown(await self._casino.tournaments.create(caller._replace(member=BOSS), terms))

        return deed

    def _press(self, button: str, number: int) -> Deed:
        async def deed(caller: Caller) -> int | None:
            moves_fee = button in ("enter", "withdraw")
            request = getattr(self._casino.tournaments, button)
            lobby = await request(caller if moves_fee else caller._replace(member=BOSS), number)
            self.shown(lobby)
            return lobby.fee if moves_fee else None

        return deed

    async def check_all_are_over(self, tx: Tx) -> None:
        left = await active_places(tx)
        require(not left, f"endless: tournaments were left waiting: {left}")

    async def check_results(self, tx: Tx) -> Counter[str]:
        """Final stacks must be what the rounds that were shown come to. Gives figures."""
        nets: defaultdict[tuple[int, int, int], list[int]] = defaultdict(list)
        for table in self._witness.tournament_rounds.values():
            for user_id, net in nets_of(table, table.number).items():
                nets[table.place.guild_id, table.tournament.number, user_id].append(net)
        figures: Counter[str] = Counter()
        for guild_id in {place.guild_id for place in self._places}:
            async for tournament in each_tournament(tx, guild_id):
                figures["tournaments from the schedule"] += bool(tournament.schedule_entry_id)
                figures["challenges"] += tournament.is_challenge
                figures[f"tournaments {tournament.status}"] += 1
                figures["tournaments of several tables"] += len(tournament.entrants) > 7
                for entrant in tournament.entrants if tournament.is_over else ():
                    # A crash can hide a round's end from the witness.
                    seen = nets[guild_id, tournament.number, entrant.user_id]
                    if len(seen) == tournament.round:
                        figures["final stacks checked"] += 1
                        require(
                            entrant.stack == STACK + sum(seen),
                            f"undone: a stack in tournament {tournament.number} is not as shown",
                        )
        return figures
