"""What a table keeps only in order to be shown: which message is its own, and what that says."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import Field

from bot.clock import NEVER, SteadyTime

BLACKJACK_TOTAL = 0

NOT_IN_JSON = Field(exclude=True)


class SoloReason(StrEnum):
    """Why a bet that was meant for the channel's table was dealt solo."""

    FULL = "full"
    BUSY = "busy"
    TIMED_OUT = "timed_out"


class LeftOutReason(StrEnum):
    EARLY = "early"
    """Somebody pressed Deal."""
    FULL = "full"
    LIMITS = "limits"
    """The table's limits changed while the bet waited."""


class LeftOut(NamedTuple):
    """A member who was being waited for, or had bet, and was not dealt in."""

    user_id: int
    name: str
    reason: LeftOutReason
    returned: int = 0


class LastHand(NamedTuple):
    """A seat's result in the round before. A total of `BLACKJACK_TOTAL` stands for a blackjack."""

    user_id: int
    name: str
    totals: tuple[int, ...]
    dealer_total: int
    net: int


@dataclass(slots=True)
class Display:
    language: str
    """That of whoever is playing, for a server that has set none."""

    message_id: Annotated[int | None, NOT_IN_JSON] = None
    """Stored in a column of its own, since Discord tells it only after the table is saved."""
    message_number: int = 0
    """Goes up whenever the table moves to a new message."""
    has_moved: Annotated[bool, NOT_IN_JSON] = False
    """The change that is being made has moved the table to a new message."""
    moved_at: SteadyTime = NEVER
    """When a member last had the table moved while it was in play."""
    was_interrupted: bool = False
    """A restart since the last deal has cut the players' private hands off."""

    last_round: list[LastHand] = field(default_factory=list)
    """The results that the last deal replaced, which their players may not have seen yet."""
    left_out: list[LeftOut] = field(default_factory=list)
    """Who was not dealt in when the last betting window closed."""
    nobody_bet: bool = False
    """A window that was opened for a group has just closed with no bets."""
    voided: bool = False
    """Play was called off, and stakes were returned."""
    solo_reason: SoloReason | None = None

    def last_hand_of(self, user_id: int) -> LastHand | None:
        return next((last for last in self.last_round if last.user_id == user_id), None)

    def follow_players(self, languages: Iterable[str]) -> None:
        """Speak the most common of these. In a tie the table keeps its own, so it does not flip."""
        counts = Counter(filter(None, languages))
        self.language = max((self.language, *counts), key=counts.__getitem__)

    def move_to_new_message(self) -> None:
        self.message_number += 1
        self.message_id, self.has_moved = None, True
