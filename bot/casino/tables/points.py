"""What a table knows of the daily ten: what to show under a result, and whom to ask for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple, Protocol

from bot.casino.bank.wallet import Wallet
from bot.casino.history.round_log import RoundLog
from bot.casino.history.rounds import SettledRound
from bot.casino.settings.days import next_day_start
from bot.game.cards import Card
from bot.game.hand import Action
from bot.store.base import Tx

HANDS_A_DAY = 10


class Play(StrEnum):
    """How a hand was played. Only `RIGHT` and `GIVEN_BACK` score a point."""

    RIGHT = "right"
    GIVEN_BACK = "given_back"
    """The solver found an `OFF_CHART` move best. It is `RIGHT` once the next result has said so."""
    HINT = "hint"
    MISTAKE = "mistake"
    OFF_CHART = "off_chart"
    """The solver has yet to say whether the move was the best for the exact cards."""
    UNCHECKED = "unchecked"
    """The chart for the table's rules was not ready, so the solver has yet to judge the hand."""

    @property
    def awaits_solver(self) -> bool:
        return self in (Play.OFF_CHART, Play.UNCHECKED)


class ScoredHand(NamedTuple):
    round_id: int
    play: Play
    for_result: int
    """The points for how it ended: 1 for a win, and 2 for a win as a blackjack."""

    @property
    def points(self) -> int:
        return self.for_result + (self.play in (Play.RIGHT, Play.GIVEN_BACK))

    def as_told(self) -> "ScoredHand":
        """The hand once its member knows that its point came back."""
        return self._replace(play=Play.RIGHT) if self.play is Play.GIVEN_BACK else self

    def judged(self, play: Play) -> "ScoredHand":
        is_overturned = play is Play.RIGHT and self.play is Play.OFF_CHART
        return self._replace(play=Play.GIVEN_BACK if is_overturned else play)


class WrongMove(NamedTuple):
    """The first decision of a hand that cost its point."""

    hand: tuple[Card, ...]
    from_split: bool
    up: Card
    right: Action


@dataclass(frozen=True, slots=True)
class TenResult:
    """A member's daily ten, up to the hand that a table shows."""

    day: date
    hands: tuple[ScoredHand, ...]
    wrong_move: WrongMove | None = None
    ranks: tuple[int, int] | None = None
    """After the tenth hand: their rank today, and this week."""

    @property
    def points(self) -> int:
        return sum(hand.points for hand in self.hands)


def scores_until(wallet: Wallet, open_hands: int, zone: str, now: int) -> int:
    """`RoundLog.scores_until`, for a member with `open_hands` at other tables that may score."""
    if now < wallet.next_ten_at:
        room, day_ends_at = wallet.ten_hands_left, wallet.next_ten_at
    else:
        room, day_ends_at = HANDS_A_DAY, next_day_start(now, zone)
    return day_ends_at if open_hands < room else 0


class Scorer(Protocol):
    """Implemented in `bot/features/points`. Both methods run in the table's transaction."""

    async def score(
        self, tx: Tx, round_log: RoundLog, settled: SettledRound, zone: str, now: int
    ) -> Sequence[TenResult | None]:
        """Score a settled round. A seat gets None if the hand is not one of its daily ten."""

    async def has_crown(self, tx: Tx, wallet: Wallet, zone: str, now: int) -> bool:
        """Whether the member won last week."""
