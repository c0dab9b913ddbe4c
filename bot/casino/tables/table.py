"""A table's whole state. The database holds the only lasting copy.

Its times are by `Clock.steady`. Stored JSON leaves out defaults, so those never change.
"""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from operator import attrgetter
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.casino.history.round_log import RoundLog
from bot.casino.settings.layers import DEFAULT_SETTINGS, Settings
from bot.casino.tables.tournament import KEPT_SECONDS, TournamentState
from bot.clock import MINUTE
from bot.game.hand import Action
from bot.game.round import Move, Phase, Round
from bot.game.shoe import Shoe, commitment_of_hex
from bot.runtime.caller import Place

IDLE_SECONDS = 10 * MINUTE
"""With no round for this long, a shoe ends and a solo table is removed."""
SHOWING_SECONDS = 30
"""No table closes this soon after a change. A start shows again every table that is not closed."""
COMPANY_SECONDS = 2 * MINUTE
"""How long after a round its players are still waited for."""
TURNS_PER_SEAT = 3
"""With others, all of a seat's decisions on its hands get the time of this many."""
TIMEOUTS_BEFORE_SOLO = 2
SENT_SOLO_SECONDS = 10 * MINUTE
AWAY_SECONDS = 5
"""For a decision of an entrant who is away, since a whole tournament would wait."""

BLACKJACK_TOTAL = 0

SHARED = 0
"""The slot of a channel's own table."""

_NOT_IN_STATE = Field(exclude=True)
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


class SoloReason(StrEnum):
    """Why a bet that was meant for the channel's table was dealt solo."""

    FULL = "full"
    BUSY = "busy"
    TIMED_OUT = "timed_out"


@dataclass(slots=True)
class Player:
    user_id: int
    name: str
    bet: int
    balance: int = 0
    """As of the table's last change."""
    since: float = 0
    """When their bet was placed; and after the deal, when their present decision began."""
    turn_since: float = 0
    """When the first of their decisions in a row began."""
    asked_in: int = 0
    """The version of the table that first showed their present decision."""
    is_mentioned: bool = False
    """They waited long enough for the deal to have looked away."""
    is_away: bool = False
    wants_coach: bool = False
    last_net: int | None = None
    """What they won in a group's round before this one."""
    claim_at: int | None = None
    """Of one who has too little to bet again: when they can claim more."""
    may_exchange: bool = False
    """Of one who has too little to bet again: whether they can buy more with cash."""
    streak: int = 0
    """Once the round is settled: how many they have won in a row, as their statistics count."""
    was_short: bool = False
    """At some point of their present decision, they could not pay for a double or split."""


class LeftOutReason(StrEnum):
    EARLY = "early"
    """Somebody pressed Deal."""
    FULL = "full"
    LIMITS = "limits"
    """They changed while the bet waited."""


class LeftOut(NamedTuple):
    """A member who was being waited for, or had bet, and was not dealt in."""

    user_id: int
    name: str
    reason: LeftOutReason
    returned: int = 0


@dataclass(slots=True)
class Phrase:
    user_id: int
    text: str


class Timeouts(NamedTuple):
    """A member who has kept others waiting until their time ran out."""

    in_a_row: int
    last_at: float


class LastHand(NamedTuple):
    """A total of `BLACKJACK_TOTAL` stands for a blackjack."""

    totals: tuple[int, ...]
    dealer_total: int
    net: int


# It holds secrets and the hole card, so it has no repr that could reach a log.
@dataclass(slots=True, repr=False)
class Table:
    place: Place
    first_language: str
    next_secret: str
    settings: Settings = DEFAULT_SETTINGS
    """Fixed from the deal to the end of a round."""
    version: int = 0
    message_id: Annotated[int | None, _NOT_IN_STATE] = None
    slot: Annotated[int, Field(alias="owner")] = SHARED
    tournament: TournamentState | None = None

    shoe: Shoe | None = None
    shoe_is_retired: bool = False
    """It came back from a backup, and must deal no further round."""
    phrases: list[Phrase] = field(default_factory=list)

    number: int = 0
    """Of the open round, or else the last."""
    round_log: Annotated[RoundLog | None, Field(alias="story")] = None
    players: list[Player] = field(default_factory=list)
    ended_at: float = 0
    voided: bool = False
    last_hand: LastHand | None = None
    """A lone player's round before this one."""

    bets: list[Player] = field(default_factory=list)
    """For the next round. Their stakes have already left the wallets."""
    left: list[int] = field(default_factory=list)
    """Players of the last round who are not to be waited for."""
    left_out: list[LeftOut] = field(default_factory=list)
    """When the last window closed."""
    invited: bool = False
    """The window was opened for a group, so it waits for people it does not know."""
    nobody_bet: bool = False
    """Such a window has just closed with no bets."""
    timeouts: dict[int, Timeouts] = field(default_factory=dict)

    takes_typed_bets: bool = False
    """Of a solo table: its player's typed bets come here, and not to the channel's."""
    solo_reason: SoloReason | None = None
    sent_solo_until: float = 0

    deadline: float | None = None
    """When the betting window, or the first of the decisions, runs out."""
    hurried_since: float = 0
    """When somebody began to wait for a lone player."""
    awake_since: float = 0
    """The start of the unbroken run of the bot in which `deadline` was set."""
    was_interrupted: bool = False
    """A restart since the last deal has cut its players' private hands off."""

    changed_at: float = 0
    """When it last had something new to show; 0 once it is closed."""
    message_number: int = 0
    """Goes up whenever the table moves to a new message."""
    moved_at: float = 0
    """When a member last asked for that while it was in play."""

    has_moved: Annotated[bool, _NOT_IN_STATE] = False
    """This very change moved it to a new message."""
    left_behind: Annotated["Table | None", _NOT_IN_STATE] = None
    """What the old message is to go on showing, if it is to lose its buttons. Without
    `has_moved`, the table leaves it only if something has been said under it."""
    listed: Annotated[frozenset[int], _NOT_IN_STATE] = frozenset()
    """The members that `table_members` has for it."""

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
        return self.settings.language or self.first_language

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
        if self.deadline is not None:
            return Status.BETTING
        return Status.RESTING if self.tournament or self.wakes_at is not None else Status.CLOSED

    @property
    def is_live(self) -> bool:
        return self.deadline is not None

    @property
    def has_company(self) -> bool:
        """Whether a slow player would keep anyone waiting."""
        return len(self.players) > 1 or bool(self.bets or self.tournament)

    @property
    def outlived_tournament(self) -> bool:
        return self.tournament is not None and self.tournament.is_over

    @property
    def wakes_at(self) -> float | None:
        """Its deadline, or else when it closes."""
        if self.is_live or (self.tournament and not self.tournament.is_over):
            return self.deadline
        shown_at = self.changed_at + SHOWING_SECONDS
        if self.tournament:
            return max(shown_at, self.ended_at + KEPT_SECONDS)
        if self.shoe or self.is_solo:
            return max(shown_at, self.ended_at + IDLE_SECONDS)
        return shown_at if self.changed_at else None

    @property
    def waits_for_tournament(self) -> bool:
        """Its bets are in, or its round is over, so the tournament may be able to go on."""
        if self.tournament is None or self.tournament.is_over or self.open_round:
            return False
        return not (self.is_live and self.tournament.awaited)

    @property
    def members(self) -> frozenset[int]:
        """Everyone that it names."""
        stacks = self.tournament.stacks if self.tournament else ()
        each_named = (*self.players, *self.bets, *self.phrases, *self.left_out, *stacks)
        named = (self.slot, *self.timeouts, *map(_USER_ID, each_named))
        return frozenset([user_id for user_id in named if user_id > 0])

    @property
    def stakes(self) -> Counter[int]:
        """The chips that each member has on it."""
        stakes = Counter({bet.user_id: bet.bet for bet in self.bets})
        if state := self.open_round:
            for player, seat in zip(self.players, state.seats, strict=True):
                stakes[player.user_id] += seat.staked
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
        found = (each for each in self.left_out if each.user_id == user_id)
        return None if self.bet_of(user_id) else next(found, None)

    def is_playing(self, user_id: int) -> bool:
        """Whether the member has, or may yet have, a decision in the open round."""
        state, seat = self.open_round, self.seat_of(user_id)
        return bool(state and seat is not None and state.has_play_left(seat))

    def has_stake(self, user_id: int) -> bool:
        return bool(self.bet_of(user_id) or (self.open_round and self.seat_of(user_id) is not None))

    def awaited(self, now: float) -> list[Player]:
        """The last round's players who may yet bet again. A window waits for them to its end."""
        if self.deadline is not None and not self.open_round:
            now = min(now, self.deadline - self.settings.bet_seconds)
        if now - self.ended_at > COMPANY_SECONDS:
            return []
        return [player for player in self._staying() if player.balance >= self.settings.min_bet]

    def _staying(self) -> list[Player]:
        settled = {*self.left, *(bet.user_id for bet in self.bets)}
        return [p for p in self.players if p.user_id not in settled and p.user_id > 0]

    def has_seat_for(self, user_id: int, now: float) -> bool:
        """In the next round. Players keep theirs until the betting window ends.

        Where there are no solo tables none is kept, or the same players could shut out the rest.
        """
        kept: list[Player] = []
        if self.settings.solo != "off" and not self.invited:
            if self.open_round:
                kept = self._staying()
            elif self.is_live or now < self.ended_at + self.settings.bet_seconds:
                kept = self.awaited(now)
        has_own = any(player.user_id == user_id for player in kept)
        return len(self.bets) + (0 if has_own else len(kept)) < self.settings.seats

    def sends_solo_until(self, user_id: int, now: float) -> float:
        """When the member's bets stop going to a solo table; 0 if they do not."""
        in_a_row, last_at = self.timeouts.get(user_id, (0, 0))
        until = last_at + SENT_SOLO_SECONDS
        return until if in_a_row >= TIMEOUTS_BEFORE_SOLO and now < until else 0

    def deadline_of(self, seat: int) -> float:
        """When the time of a seat that is to move runs out."""
        player, turn = self.players[seat], self.settings.turn_seconds
        if player.is_away:
            return player.since + AWAY_SECONDS
        alone = player.since + self.settings.solo_seconds
        if not self.has_company:
            return alone
        decision = max(player.since, self.hurried_since) + turn
        whole_turn = max(player.turn_since, self.hurried_since) + TURNS_PER_SEAT * turn
        return min(alone, decision, whole_turn)

    def affordable(self, seat: int) -> tuple[Action, ...]:
        """The seat's legal moves that its player can pay for."""
        state, balance = self.open_round, self.players[seat].balance
        if state is None:
            return ()
        if balance >= state.seats[seat].bet:  # no move costs more
            return state.actions(seat)
        return tuple(
            action
            for action in state.actions(seat)
            if state.cost(Move(seat, action, int(action is Action.INSURE))) <= balance
        )
