"""Chooses how an interaction at a table is answered. The presenter carries the choice out."""

from enum import Enum, auto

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
    EDIT_TABLE = auto()
    """Edit the public message that was clicked."""
    DEFER = auto()
    """Acknowledge the click, and edit the table once the answer before it has landed."""
    SHOW_HAND = auto()
    """Show the member's private hand. The public message is brought up to date separately."""
    SHOW_HAND_AND_CATCH_UP = auto()
    """Show the hand, and also mend the clicked message, which still has an open round's buttons."""


def choose_answer(table: Table, user_id: int, origin: Origin, public: PublicState) -> Answer:
    if public is PublicState.TO_BE_POSTED and _may_post(table, user_id, origin):
        return Answer.POST_TABLE
    if origin is Origin.TABLE:
        return Answer.DEFER if public is PublicState.BEING_ANSWERED else Answer.EDIT_TABLE
    if origin is Origin.OTHER_MESSAGE and table.open_round and not table.display.has_moved:
        return Answer.SHOW_HAND_AND_CATCH_UP
    return Answer.SHOW_HAND


def _may_post(table: Table, user_id: int, origin: Origin) -> bool:
    """An interaction has one answer, and a player with company needs it for their private hand."""
    if table.is_solo or origin in (Origin.TABLE, Origin.OTHER_MESSAGE):
        return True
    if origin is Origin.HAND and not table.display.has_moved:
        return False
    is_watching = table.is_live and not (table.has_stake(user_id) or table.tournament)
    return is_watching or not table.has_company
