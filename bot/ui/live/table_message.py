"""What the presenter knows of each message that shows a table."""

from dataclasses import dataclass

from bot.casino.tables.table import Table
from bot.ui.live.tokens import Token


@dataclass(slots=True, eq=False)
class Message:
    table: Table
    """The table's newest state, which the message is to show."""
    id: int | None
    seen: int
    """The newest version that has reached Discord, as far as we know."""
    shown: int = -1
    """The version that the message is known to show."""
    token: Token | None = None
    """It spends none of the channel's few edits."""

    is_queued: bool = False
    sending: int = 0
    answering_until: float = 0
    """A call made with a token is under way, and should be done by then."""
    has_overlapped: bool = False
    """Discord applies simultaneous edits in any order."""
    failures: int = 0
    is_refused: bool = False
    """Nothing more is sent, until a member next uses the table."""

    @property
    def is_behind(self) -> bool:
        """Whether there is something to send, and now is the time."""
        raise NotImplementedError

    def token_at(self, now: float) -> Token | None:
        return self.token if self.token and now < self.token.until else None


@dataclass(slots=True, eq=False)
class TableMessage(Message):
    """The one that the whole channel sees."""

    stored_id: int | None = None
    may_post: bool = True
    """A private solo table has a public message only if it had one already."""
    pings: tuple[int, ...] = ()
    """Whom its first posting mentions."""
    kept_until: float = 0

    is_buried: bool = True
    """Something has been said under it, or Discord has not told us otherwise."""
    leaving: Table | None = None
    """The table is to follow the chat. Once it has, the message that it left is to show this."""

    earlier: "TableMessage | None" = None
    is_left: bool = False
    """The table has moved on, so this message is brought up to date but never posted again."""
    is_final: bool = False
    """It is also to lose its buttons."""

    @property
    def needs_posting(self) -> bool:
        return bool(self.leaving) or (self.id is None and self.may_post and not self.is_left)

    @property
    def has_unstored_id(self) -> bool:
        return self.id not in (None, self.stored_id)

    @property
    def is_behind(self) -> bool:
        if self.sending or self.is_refused or self.shown >= self.table.version:
            return False
        return bool(self.id) or self.needs_posting

    @property
    def is_done_with(self) -> bool:
        if self.sending or self.has_unstored_id:
            return False
        return not self.table.is_live if self.is_refused else not self.is_behind

    def is_newest(self, message_id: int) -> bool:
        earlier_id = self.earlier.id if self.earlier else None
        if message_id <= (earlier_id or 0):
            return False
        if self.id is None and self.sending:  # a click can overtake the news of its message's id
            return message_id > (self.stored_id or 0)
        return message_id >= (self.id or 0)

    def adopt(self, clicked: int | None) -> None:
        """A click may know of a message whose id never reached us, or was lost in a crash."""
        if clicked and clicked != self.id and self.is_newest(clicked):
            self.id, self.shown, self.token = clicked, -1, None


@dataclass(slots=True, eq=False)
class HandMessage(Message):
    """A member's private one, which only its token can edit."""

    user_id: int = 0
    language: str = ""
    played: Table | None = None
    """The table as it last had their cards. A result stays while they sit rounds out."""
    stage: object = None
    """All of `table` that is worth an edit."""
    due: int = 0
    """The version at which `stage` last changed."""
    note: str = ""
    """Such as a hint or a refusal. It goes when `stage` changes."""
    coach_line: str = ""
    reviewed: int = 0
    """The last round whose result the coach was asked about."""
    is_buried: bool = False
    """A tournament's tables are being posted under it, so it is to be sent again under them."""

    @property
    def is_behind(self) -> bool:
        return self.shown < self.due and bool(self.token) and not (self.sending or self.is_refused)
