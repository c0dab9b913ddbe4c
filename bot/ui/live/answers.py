"""Chooses how an interaction at a table is answered. The presenter carries the choice out."""

from enum import Enum, auto
from typing import NamedTuple

from bot.casino.tables.table import Table


class Origin(Enum):
    """Where the interaction came from."""

    COMMAND = auto()
    """A slash command, or a public button whose own message is not to be edited."""
    HAND = auto()
    """A private message."""
    TABLE = auto()
    """The table's own public message."""
    OTHER_MESSAGE = auto()
    """A public message that the table has left, or is leaving with this very change."""


class Request(NamedTuple):
    """What is known of an interaction, apart from its table."""

    user_id: int
    origin: Origin
    is_bet: bool = False
    is_buried: bool = False
    """Something has been posted under the message that was clicked."""
    has_hand: bool = False
    """The member has a private hand that follows this table."""


class PublicState(Enum):
    """How things stand with the table's public message."""

    TO_BE_POSTED = auto()
    """The table has no message, or is to follow the chat, and no call is under way for it."""
    BEING_ANSWERED = auto()
    """A call with another interaction's token has just begun."""
    IN_PLACE = auto()
    """Neither of those, so the table needs no posting from this interaction."""


class Answer(Enum):
    POST_TABLE = auto()
    """Post the table as a new public message."""
    REPLACE_TABLE = auto()
    """Post a lone player's table at the foot of the channel, and delete the clicked message."""
    EDIT_TABLE = auto()
    """Edit the public message that was clicked."""
    DEFER = auto()
    """Acknowledge the click, and edit the table once the answer before it has landed."""
    SHOW_HAND = auto()
    """Show the member's private hand. The public message is brought up to date separately."""
    REPLACE_HAND = auto()
    """Send the hand anew at the foot of the channel, and delete the clicked message."""
    SHOW_HAND_AND_CATCH_UP = auto()
    """Show the hand, and also mend the clicked message, which still has an open round's buttons."""


def choose_answer(table: Table, request: Request, public: PublicState) -> Answer:
    """A hand follows the chat at a bet, and never at a move, so no card moves under a finger."""
    origin, follows_chat = request.origin, request.is_bet and request.is_buried
    if not _needs_new_hand(table, request):
        if public is PublicState.TO_BE_POSTED and _may_post(table, request):
            return Answer.POST_TABLE
        if origin is Origin.TABLE and public is PublicState.BEING_ANSWERED:
            return Answer.DEFER
        if origin is Origin.TABLE:
            return Answer.REPLACE_TABLE if follows_chat else Answer.EDIT_TABLE
    if origin is Origin.OTHER_MESSAGE and table.open_round and not table.display.has_moved:
        return Answer.SHOW_HAND_AND_CATCH_UP
    return Answer.REPLACE_HAND if origin is Origin.HAND and follows_chat else Answer.SHOW_HAND


def _needs_new_hand(table: Table, request: Request) -> bool:
    """Whoever plays with company gets a hand at their first click, and again at each bet."""
    is_player = table.seat_of(request.user_id) is not None or table.has_stake(request.user_id)
    return table.has_company and is_player and (request.is_bet or not request.has_hand)


def _may_post(table: Table, request: Request) -> bool:
    """An interaction has one answer, and a player with company needs it for their private hand."""
    if table.is_solo or request.origin in (Origin.TABLE, Origin.OTHER_MESSAGE):
        return True
    if request.origin is Origin.HAND and not table.display.has_moved:
        return False
    is_watching = table.is_live and not (table.has_stake(request.user_id) or table.tournament)
    return is_watching or not table.has_company
