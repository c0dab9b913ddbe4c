"""A table's whole state. The database holds the only lasting copy.

Stored JSON leaves out the fields that have their defaults, so changing a default needs a migration.
"""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field, replace
from enum import StrEnum
from operator import attrgetter
from typing import Annotated, NamedTuple

from bot.casino.bank.bought import NONE_BOUGHT, BoughtShare
from bot.casino.history.round_log import RoundLog
from bot.casino.settings.layers import DEFAULT_SETTINGS, Settings
from bot.casino.tables.display import NOT_IN_JSON, Display, LeftOut
from bot.casino.tables.points import TenResult
from bot.casino.tables.timers import Timers
from bot.casino.tables.tournament import KEPT_SECONDS, TournamentState
from bot.clock import MINUTE, NEVER, SteadyTime, after
from bot.game.hand import Action
from bot.game.round import Move, Phase, Round
from bot.game.shoe import Shoe, commitment_of_hex
from bot.runtime.caller import Place

IDLE_SECONDS = 10 * MINUTE
"""With no round for this long, a shoe ends and a solo table is removed."""
SHOWING_SECONDS = 30
"""A table stays open this long after a change, so that a restart shows the change again."""
COMPANY_SECONDS = 2 * MINUTE
"""How long after a round its players are still waited for."""
TURNS_PER_SEAT = 3
"""With company, all of a seat's decisions together get the time of this many turns."""
AWAY_SECONDS = 5
"""The time for a decision of an entrant who is away, for whom a whole tournament waits."""

SHARED = 0
"""The slot of a channel's own table."""

_USER_ID = attrgetter("user_id")


class TableKey(NamedTuple):
    guild_id: int
    channel_id: int
    slot: int = SHARED
    """Which of the channel's tables: `SHARED`, a member's id for their solo table, or a negative
    number for one of a tournament's."""


class Status(StrEnum):
    PLAYING = "playing"
    BETTING = "betting"
    RESTING = "resting"
    """Between rounds, and not yet idle for long."""
    CLOSED = "closed"
    """Nothing is left to wait for."""


@dataclass(slots=True)
class Player:
    user_id: int
    name: str
    bet: int
    balance: int = 0
    """As of the table's last change. After a round, it includes a bet placed for the next."""
    since: SteadyTime = NEVER
    """When their bet was placed; and after the deal, when their present decision began."""
    turn_since: SteadyTime = NEVER
    """When the first of their decisions in a row began."""
    asked_in: int = 0
    """The version of the table that first showed their present decision."""
    is_mentioned: bool = False
    """They waited so long for the deal that they may have looked away, so the deal pings them."""
    is_away: bool = False
    wants_coach: bool = False
    claim_at: int | None = None
    """If they have too little to bet again: when they can claim more."""
    may_exchange: bool = False
    """If they have too little to bet again: whether they can buy more with cash."""
    streak: int = 0
    """Once the round is settled: how many they have won in a row, as their statistics count."""
    was_short: bool = False
    """At some point of their present decision, they could not pay for a double or split."""
    has_crown: bool = False
    """They won last week's points."""
    ten: TenResult | None = None
    """Once the round is settled, if it was one of their daily ten."""
    share: BoughtShare = NONE_BOUGHT
    """How much of each of the seat's stakes and payouts is bought chips."""
    out_of_share: int = 0
    """The part of `balance` that the seat cannot stake, for lack of chips of the other kind."""
    language: str = ""

    @property
    def can_stake(self) -> int:
        return self.balance - self.out_of_share


@dataclass(slots=True)
class Phrase:
    user_id: int
    text: str
    is_carried: bool = False
    """The next secret was drawn after this phrase, at a start, so its author may add another."""


# A table holds secrets and the hole card, so it has no repr that could reach a log.
@dataclass(slots=True, repr=False)
class Table:
    """The game at one table. Its `timers` say when it acts, and its `display` how it is shown."""

    place: Place
    display: Display
    next_secret: str
    settings: Settings = DEFAULT_SETTINGS
    """Fixed from the deal to the end of a round."""
    timers: Timers = field(default_factory=Timers)
    version: int = 0
    """Goes up with every save."""
    slot: int = SHARED
    tournament: TournamentState | None = None

    shoe: Shoe | None = None
    shoe_is_retired: bool = False
    """The shoe is older than this process, so it ends with the open round."""
    phrases: list[Phrase] = field(default_factory=list)

    number: int = 0
    """The number of the open round, or else of the last."""
    round_log: RoundLog | None = None
    players: list[Player] = field(default_factory=list)

    bets: list[Player] = field(default_factory=list)
    """For the next round. Their stakes have already left the wallets."""
    left: list[int] = field(default_factory=list)
    """Players of the last round who are not to be waited for."""
    invited: bool = False
    """The betting window was opened for a group, so it stays open for newcomers."""
    takes_typed_bets: bool = False
    """At a solo table: its player's typed bets come here, and not to the channel's table."""

    left_behind: Annotated["Table | None", NOT_IN_JSON] = None
    """The table before this change, for its old message to go on showing without buttons.
    Unless `display.has_moved`, the table leaves that message only if chat has buried it."""
    listed: Annotated[frozenset[int], NOT_IN_JSON] = frozenset()
    """The members that the database's `table_members` has for this table."""

    def leave_copy_behind(self) -> None:
        """Call before a change that may be shown on a new message. The first copy is kept."""
        if self.left_behind is None:
            self.left_behind = replace(self, timers=copy(self.timers), display=copy(self.display))

    @property
    def key(self) -> TableKey:
        return TableKey(self.place.guild_id, self.place.channel_id, self.slot)

    @property
    def is_solo(self) -> bool:
        return self.slot > 0

    @property
    def is_private(self) -> bool:
        return self.slot > 0 and not self.settings.public_solo

    @property
    def language(self) -> str:
        """A private table has one reader, so no setting overrides their language."""
        chosen = "" if self.is_private else self.settings.language
        return chosen or self.display.language

    @property
    def next_commitment(self) -> str:
        return commitment_of_hex(self.next_secret)

    @property
    def open_round(self) -> Round | None:
        state = self.round_log.round if self.round_log else None
        return None if state is None or state.phase is Phase.OVER else state

    @property
    def status(self) -> Status:
        if self.open_round:
            return Status.PLAYING
        if self.timers.deadline is not None:
            return Status.BETTING
        return Status.RESTING if self.tournament or self.wakes_at is not None else Status.CLOSED

    @property
    def is_live(self) -> bool:
        return self.timers.deadline is not None

    @property
    def has_company(self) -> bool:
        """Whether a slow player would keep anyone waiting."""
        return len(self.players) > 1 or bool(self.bets or self.tournament)

    @property
    def outlived_tournament(self) -> bool:
        return self.tournament is not None and self.tournament.is_over

    @property
    def wakes_at(self) -> SteadyTime | None:
        """The table's deadline, or else when it closes."""
        if self.is_live or (self.tournament and not self.tournament.is_over):
            return self.timers.deadline
        shown_at = after(self.timers.changed_at, SHOWING_SECONDS)
        if self.tournament:
            return max(shown_at, after(self.timers.ended_at, KEPT_SECONDS))
        if self.shoe or self.is_solo:
            return max(shown_at, after(self.timers.ended_at, IDLE_SECONDS))
        return shown_at if self.timers.changed_at else None

    @property
    def waits_for_tournament(self) -> bool:
        """Whether the bets are in or the round is over, so that the tournament may go on."""
        if self.tournament is None or self.tournament.is_over or self.open_round:
            return False
        return not (self.is_live and self.tournament.awaited)

    @property
    def members(self) -> frozenset[int]:
        """Every member whose id the table holds."""
        stacks = self.tournament.stacks if self.tournament else ()
        mentioned = (*self.display.left_out, *self.display.last_round)
        each_named = (*self.players, *self.bets, *self.phrases, *mentioned, *stacks)
        named = (self.slot, *self.timers.timeouts, *map(_USER_ID, each_named))
        return frozenset([user_id for user_id in named if user_id > 0])

    @property
    def each_stake(self) -> list[tuple[Player, int]]:
        """The chips on the table, for each waiting bet and each seat in play."""
        stakes = [(bet, bet.bet) for bet in self.bets]
        if state := self.open_round:
            stakes += zip(self.players, [seat.staked for seat in state.seats], strict=True)
        return stakes

    @property
    def stakes(self) -> Counter[int]:
        """The chips that each member has on the table."""
        stakes: Counter[int] = Counter()
        for player, staked in self.each_stake:
            stakes[player.user_id] += staked
        return stakes

    def stake_of(self, user_id: int) -> int:
        """One member's part of `stakes`."""
        state, seat, bet = self.open_round, self.seat_of(user_id), self.bet_of(user_id)
        dealt = state.seats[seat].staked if state and seat is not None else 0
        return dealt + (bet.bet if bet else 0)

    def seat_of(self, user_id: int) -> int | None:
        for seat, player in enumerate(self.players):
            if player.user_id == user_id:
                return seat
        return None

    def bet_of(self, user_id: int) -> Player | None:
        for bet in self.bets:
            if bet.user_id == user_id:
                return bet
        return None

    def left_out_of(self, user_id: int) -> LeftOut | None:
        """Why the last deal went without the member, until they bet again."""
        found = (each for each in self.display.left_out if each.user_id == user_id)
        return None if self.bet_of(user_id) else next(found, None)

    def is_playing(self, user_id: int) -> bool:
        """Whether the member has, or may yet have, a decision in the open round."""
        state, seat = self.open_round, self.seat_of(user_id)
        return bool(state and seat is not None and state.has_play_left(seat))

    def has_stake(self, user_id: int) -> bool:
        return bool(self.bet_of(user_id) or (self.open_round and self.seat_of(user_id) is not None))

    def awaited(self, steady: SteadyTime) -> list[Player]:
        """The last round's players who may yet bet again. A window waits for them to its end."""
        if self.timers.deadline is not None and not self.open_round:
            steady = min(steady, after(self.timers.deadline, -self.settings.bet_seconds))
        if steady - self.timers.ended_at > COMPANY_SECONDS:
            return []
        return [player for player in self._staying() if player.balance >= self.settings.min_bet]

    def _staying(self) -> list[Player]:
        settled = {*self.left, *(bet.user_id for bet in self.bets)}
        return [p for p in self.players if p.user_id not in settled and p.user_id > 0]

    def has_seat_for(self, user_id: int, steady: SteadyTime) -> bool:
        """Whether the next round has room. Players' seats are kept until the betting window ends.

        Without solo tables no seat is kept, or the same players could shut out the rest.
        """
        kept: list[Player] = []
        if self.settings.solo != "off" and not self.invited:
            if self.open_round:
                kept = self._staying()
            elif self.is_live or steady < self.timers.ended_at + self.settings.bet_seconds:
                kept = self.awaited(steady)
        has_own = any(player.user_id == user_id for player in kept)
        return len(self.bets) + (0 if has_own else len(kept)) < self.settings.seats

    def deadline_of(self, seat: int) -> SteadyTime:
        """When the time of a seat that is to move runs out."""
        player, turn = self.players[seat], self.settings.turn_seconds
        if player.is_away:
            return after(player.since, AWAY_SECONDS)
        alone = after(player.since, self.settings.solo_seconds)
        if not self.has_company:
            return alone
        decision = after(max(player.since, self.timers.hurried_since), turn)
        whole_turn = after(max(player.turn_since, self.timers.hurried_since), TURNS_PER_SEAT * turn)
        return min(alone, decision, whole_turn)

    def affordable(self, seat: int) -> tuple[Action, ...]:
        """The seat's legal moves that its player can pay for."""
        state, balance = self.open_round, self.players[seat].can_stake
        if state is None:
            return ()
        if balance >= state.seats[seat].bet:  # no move costs more
            return state.actions(seat)
        return tuple(
            action
            for action in state.actions(seat)
            if state.cost(Move(seat, action, int(action is Action.INSURE))) <= balance
        )
