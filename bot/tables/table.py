"""A table's whole state. The database holds the only lasting copy."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from bot.caller import Place
from bot.clock import MINUTE
from bot.game.hand import Action
from bot.game.round import Move, Round
from bot.game.shoe import Shoe, commitment
from bot.history.round_log import RoundLog
from bot.settings.layers import Settings

SHOE_IDLE_SECONDS = 10 * MINUTE
COMPANY_SECONDS = 2 * MINUTE
"""How long after a round its players are still waited for."""

_DEFAULT_SETTINGS = Settings()


class Status(StrEnum):
    PLAYING = "playing"
    BETTING = "betting"
    RESTING = "resting"
    """Between rounds, with a shoe that has yet to end."""
    CLOSED = "closed"
    """Nothing is left to wait for."""


@dataclass(slots=True)
class Player:
    user_id: int
    name: str
    bet: int
    balance: int = 0
    """As of the table's last change."""


@dataclass(slots=True)
class Phrase:
    user_id: int
    text: str


# It holds secrets and the hole card, so it has no repr that could reach a log.
@dataclass(slots=True, repr=False)
class Table:
    place: Place
    first_language: str
    next_secret: str
    settings: Settings = _DEFAULT_SETTINGS
    """Fixed from the deal to the end of a round."""
    version: int = 0
    message_id: int | None = None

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

    bets: list[Player] = field(default_factory=list)
    """For the next round. Their stakes have already left the wallets."""
    left: list[int] = field(default_factory=list)
    """Players of the last round who are not to be waited for."""
    invited: bool = False
    """The window was opened for a group, so it waits for people it does not know."""

    deadline: float | None = None
    """When the decision or the betting window ends."""
    awake_since: float = 0
    """The start of the run of the bot in which `deadline` was set."""

    @property
    def language(self) -> str:
        return self.settings.language or self.first_language

    @property
    def next_commitment(self) -> str:
        return commitment(bytes.fromhex(self.next_secret))

    @property
    def open_round(self) -> Round | None:
        return self.round_log.round if self.round_log and not self.round_log.round.is_over else None

    @property
    def status(self) -> Status:
        if self.open_round:
            return Status.PLAYING
        if self.deadline is not None:
            return Status.BETTING
        return Status.RESTING if self.shoe else Status.CLOSED

    @property
    def is_live(self) -> bool:
        return self.deadline is not None

    @property
    def wakes_at(self) -> float | None:
        if self.deadline is None and self.shoe:
            return self.ended_at + SHOE_IDLE_SECONDS
        return self.deadline

    def seat_of(self, user_id: int) -> int | None:
        return next((i for i, p in enumerate(self.players) if p.user_id == user_id), None)

    def bet_of(self, user_id: int) -> Player | None:
        return next((bet for bet in self.bets if bet.user_id == user_id), None)

    def awaited(self, now: float) -> list[Player]:
        """The last round's players who have neither bet again nor left."""
        if now - self.ended_at > COMPANY_SECONDS:
            return []
        settled = {*self.left, *(bet.user_id for bet in self.bets)}
        return [p for p in self.players if p.user_id not in settled and p.user_id > 0]

    def affordable(self, seat: int) -> tuple[Action, ...]:
        """The seat's legal moves that its player can pay for."""
        state, balance = self.open_round, self.players[seat].balance
        if state is None:
            return ()
        return tuple(
            action
            for action in state.actions(seat)
            if state.cost(Move(seat, action, int(action is Action.INSURE))) <= balance
        )
