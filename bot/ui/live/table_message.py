"""A table's public message, which the whole channel sees."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.casino.tables.table import Table
from bot.clock import NEVER, SteadyTime
from bot.ui.discord_errors import Fault
from bot.ui.live.answers import PublicState
from bot.ui.live.message import Message
from bot.ui.live.tokens import Token


class Address(NamedTuple):
    """The means of editing a message."""

    id: int | None
    token: Token | None


@dataclass(slots=True, eq=False)
class TableMessage(Message):
    stored_id: int | None = None
    """The id that the database has for this message."""
    may_post: bool = True
    """A private solo table has a public message only if it had one already."""
    pings: tuple[int, ...] = ()
    """The members whom the next posting mentions."""
    kept_until: SteadyTime = NEVER
    """The presenter remembers the message at least this long."""

    is_buried: bool = True
    """Something has been said under the message, or Discord has not told us otherwise."""
    is_too_old: bool = False
    """Discord will soon limit the message's edits."""
    leaving: Table | None = None
    """Set while the table waits to be posted again under the chat: what the old message is then
    to show."""

    earlier: "TableMessage | None" = None
    """The message that showed the table before this one."""
    is_left: bool = False
    """The table has moved on, so this message is brought up to date but never posted again."""
    is_final: bool = False
    """The message has been left, and is also to lose its buttons."""

    @classmethod
    def for_table(cls, table: Table, earlier: "TableMessage | None") -> "TableMessage":
        """For a table that is new to the presenter, or has moved on from `earlier`."""
        stored_id, pings = table.display.message_id, list[int]()
        if table.tournament and table.display.has_moved and not table.number:
            pings = [stack.user_id for stack in table.tournament.stacks if stack.is_mentioned]
        if earlier:
            earlier._leave()
        return cls(
            table,
            stored_id,
            seen=table.version - 1,
            stored_id=stored_id,
            may_post=not table.is_private,
            pings=tuple(pings),
            earlier=earlier,
        )

    @property
    def address(self) -> Address:
        return Address(self.id, self.token)

    @property
    def needs_posting(self) -> bool:
        return bool(self.leaving) or (self.id is None and self.may_post and not self.is_left)

    @property
    def has_unstored_id(self) -> bool:
        return self.id not in (None, self.stored_id)

    @property
    def is_behind(self) -> bool:
        if self.calls or self.is_given_up or self.shows(self.table.version):
            return False
        return bool(self.id) or self.needs_posting

    def state_at(self, steady: SteadyTime) -> PublicState:
        if self.calls and steady < self.answering_until:
            return PublicState.BEING_ANSWERED
        if self.needs_posting and not self.calls:
            return PublicState.TO_BE_POSTED
        return PublicState.IN_PLACE

    def may_be_forgotten(self, steady: SteadyTime) -> bool:
        if steady < self.kept_until or self.calls or self.has_unstored_id:
            return False
        return not self.table.is_live if self.is_given_up else not self.is_behind

    def is_newest(self, message_id: int) -> bool:
        """Whether that id is this message's, or that of a later one of which we have not heard."""
        earlier_id = self.earlier.id if self.earlier else None
        if message_id <= (earlier_id or 0):
            return False
        if self.id is None and self.calls:  # A click can arrive before the answer to the posting.
            return message_id > (self.stored_id or 0)
        return message_id >= (self.id or 0)

    def advance(self, table: Table) -> None:
        if table.version > self.table.version:
            self.table = table

    def adopt(self, clicked: int | None) -> None:
        """A click may know of a message whose id never reached us, or was lost in a crash."""
        if clicked and clicked != self.id and self.is_newest(clicked):
            self.id, self.token = clicked, None
            self.mark_unsure()

    def set_buried(self, is_buried: bool) -> None:
        self.is_buried = is_buried

    def mark_too_old(self) -> None:
        self.is_too_old = True

    def repost_if_buried(self, last: Table, *, is_watched: bool) -> None:
        """Plan to post the table again under the chat, leaving `last` on the old message.

        A table that no player watches stays where it is, since it would only bury their hands.
        """
        is_needed = self.is_too_old or last.display.was_interrupted
        if self.id and (is_needed or (self.is_buried and is_watched)):
            self.leaving = self.leaving or last

    def finish_earlier(self, last: Table, clicked: int | None) -> "TableMessage":
        """Have the message before this one show `last` without buttons, and give that message."""
        old = self.earlier
        if old is None or old.table.display.message_number != last.display.message_number:
            old = TableMessage(last, last.display.message_id, last.version, is_left=True)
        self.earlier = old
        old.adopt(clicked)
        old._finish(last)
        return old

    def ping_those_who_waited(self) -> None:
        """Call at a deal. Only a new posting can ping, since an edit notifies nobody."""
        if self.needs_posting:
            self.pings = tuple(each.user_id for each in self.table.players if each.is_mentioned)

    def posted(self, message_id: int | None, before: Address) -> "TableMessage | None":
        """The table is on a new message. Gives the old one, if that is to lose its buttons."""
        left = None
        if last := self.leaving:
            left = self.earlier = TableMessage(
                last, before.id, last.version, token=before.token, is_left=True, is_final=True
            )
        if self.token is before.token:
            self.token = None
        self.id, self.leaving, self.pings = message_id, None, ()
        self.is_buried = self.is_too_old = False
        return left

    def keep_token(self, token: Token) -> None:
        self.token = token

    def keep_until(self, steady: SteadyTime) -> None:
        self.kept_until = steady

    def id_stored(self, message_id: int) -> None:
        self.stored_id = message_id

    def _leave(self) -> None:
        """The failures are forgiven, since the message may have yet to show its round's end."""
        self.is_left, self.earlier, self.leaving, self.failures = True, None, None, 0

    def _finish(self, last: Table) -> None:
        self.table, self.is_final = last, True
        self.mark_outdated()
        self.try_again()

    def _learn_from(self, fault: Fault) -> None:
        if self.leaving:
            if fault is not Fault.PASSING:  # As in a private thread: the table stays where it is.
                self.leaving = None
            return
        self.token = None
        self.is_given_up |= fault is Fault.REFUSED
        if fault is Fault.MESSAGE_GONE:
            self.id = None
