"""What the presenter knows of one message that shows a table."""

from dataclasses import dataclass

import discord

from bot.tables.table import Table


@dataclass(slots=True, eq=False)
class TableMessage:
    table: Table
    """The table's newest state, which the message is to show."""
    id: int | None
    stored_id: int | None
    seen: int
    """The newest version that has reached Discord, as far as we know."""
    shown: int = -1
    """The version that the message is known to show."""
    pings: tuple[int, ...] = ()
    """Whom its first posting mentions."""
    kept_until: float = 0

    interaction: discord.Interaction | None = None
    """One whose token can edit it, which spends none of the channel's few edits."""
    token_until: float = 0

    sending: int = 0
    answering_until: float = 0
    """A call made with a token is under way, and should be done by then."""
    has_overlapped: bool = False
    """Discord applies simultaneous edits in any order."""
    failures: int = 0
    is_refused: bool = False
    """Nothing more is sent, until a member next uses the table."""

    earlier: "TableMessage | None" = None
    is_left: bool = False
    """The table has moved on, so this message is brought up to date but never posted again."""
    is_final: bool = False
    """It is also to lose its buttons."""

    @property
    def is_being_posted(self) -> bool:
        return self.id is None and self.sending > 0

    @property
    def has_unstored_id(self) -> bool:
        return self.id not in (None, self.stored_id)

    @property
    def is_behind(self) -> bool:
        """Whether there is something to send, and now is the time."""
        if self.sending or self.is_refused or (self.is_left and not self.id):
            return False
        return self.shown < self.table.version

    @property
    def is_done_with(self) -> bool:
        if self.sending or self.has_unstored_id:
            return False
        return not self.table.is_live if self.is_refused else not self.is_behind

    def token_at(self, now: float) -> discord.Interaction | None:
        return self.interaction if now < self.token_until else None

    def is_newest(self, message_id: int) -> bool:
        earlier_id = self.earlier.id if self.earlier else None
        if message_id <= (earlier_id or 0):
            return False
        if self.is_being_posted:  # a click on the new message can overtake the news of its id
            return message_id > (self.stored_id or 0)
        return message_id >= (self.id or 0)

    def adopt(self, clicked: int | None) -> None:
        """A click may know of a message whose id never reached us, or was lost in a crash."""
        if clicked and clicked != self.id and self.is_newest(clicked):
            self.id, self.shown, self.interaction = clicked, -1, None
