"""What is known of any Discord message that shows a table.

Others may read a message's fields, but only its own methods change them.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from bot.casino.tables.table import Table
from bot.clock import MINUTE, NEVER, SteadyTime, after
from bot.ui.discord_errors import Fault
from bot.ui.live.tokens import Token

RETRY_SECONDS = (2, 6, 20, 60, 180)
"""The waits between retries, after a first retry that is made at once."""
ANSWER_SECONDS = 1
"""For this long, a click waits for an answer that is under way, so that edits land in order."""
EDITABLE_SECONDS = 50 * MINUTE
"""Discord limits the edits of a message that is over an hour old, so it is replaced before."""


@dataclass(slots=True, eq=False)
class Message(ABC):
    table: Table
    """The table's newest state, which the message is to show."""
    id: int | None
    seen: int
    """The newest version of the table that has reached Discord, as far as we know."""
    shown: int | None = None
    """The version that the message shows now, or None if we cannot be sure."""
    token: Token | None = None
    """An edit by token does not count against the channel's rate limit."""

    is_queued: bool = False
    """A call for this message is waiting for its turn in the channel."""
    calls: int = 0
    """How many calls to Discord are under way for this message."""
    answering_until: SteadyTime = NEVER
    """When the newest call should be done, if it was made with a token."""
    has_overlapped: bool = False
    """Two calls were under way at once, and Discord applies those in any order."""
    failures: int = 0
    is_given_up: bool = False
    """Nothing more is sent until a member next uses the table."""

    @property
    @abstractmethod
    def is_behind(self) -> bool:
        """Whether there is something to send, and nothing stands in the way."""

    @property
    def retry_seconds(self) -> float:
        """How long the next call must wait."""
        return RETRY_SECONDS[self.failures - 2] if self.failures > 1 else 0

    def shows(self, version: int) -> bool:
        """Whether the message is known to show that version of the table, or a later one."""
        return self.shown is not None and self.shown >= version

    def token_at(self, steady: SteadyTime) -> Token | None:
        return self.token if self.token and steady < self.token.until else None

    def join_queue(self) -> None:
        self.is_queued = True

    def leave_queue(self) -> None:
        self.is_queued = False

    def call_began(self, steady: SteadyTime, *, by_token: bool) -> None:
        self.has_overlapped |= self.calls > 0
        self.calls += 1
        self.answering_until = after(steady, ANSWER_SECONDS) if by_token else NEVER

    def call_succeeded(self, drawn: Table) -> None:
        self.shown, self.failures = drawn.version, 0
        if drawn.slot == self.table.slot:
            self.seen = max(self.seen, drawn.version)

    def call_failed(self, fault: Fault, message_id: int | None) -> None:
        """A failure counts only if the call was for the id that the message still has."""
        self.mark_unsure()
        if message_id == self.id:
            self.failures += 1
            self.is_given_up |= self.failures > len(RETRY_SECONDS) + 1
            self._learn_from(fault)

    def call_ended(self) -> None:
        self.calls -= 1
        if self.has_overlapped and not self.calls:
            self.has_overlapped = False
            self.mark_unsure()

    def mark_unsure(self) -> None:
        """The message may show something old, until a call succeeds."""
        self.shown = None

    def mark_outdated(self) -> None:
        """The message must be drawn again, even after a call that is already under way."""
        self.mark_unsure()
        self.has_overlapped |= self.calls > 0

    def give_up(self) -> None:
        self.is_given_up = True

    def try_again(self) -> None:
        self.is_given_up, self.failures = False, 0

    @abstractmethod
    def _learn_from(self, fault: Fault) -> None:
        """Drop whatever the fault shows to be of no more use."""
