"""A member's private message, which shows their own part of a table."""

from dataclasses import dataclass

from bot.casino.tables.table import Table
from bot.clock import NEVER, SteadyTime
from bot.ui.discord_errors import Fault
from bot.ui.live.message import Message
from bot.ui.live.tokens import Token

LONG_WAIT_SECONDS = 12
"""By this time, a lively channel's chat is about to push a hand off a phone's screen."""
MOST_TABLES_TO_FOLLOW = 3
"""At a tournament's start, each hand that comes down under the tables costs a follow-up, and a
channel allows about 30 a minute. With more tables, hands appear on their receipts instead."""


@dataclass(slots=True, eq=False)
class HandMessage(Message):
    """Only a token can edit a private message, so a hand without one is never sent."""

    user_id: int = 0
    language: str = ""
    played: Table | None = None
    """The table as it last had the member's cards. A result stays while they sit rounds out."""
    stage: object = None
    """The parts of `table` whose change is worth an edit, as `stage_of` gives them."""
    due: int = 0
    """The version at which `stage` last changed."""
    note: str = ""
    """A line such as a hint or a refusal, which is shown until `stage` changes."""
    coach_line: str = ""
    reviewed: int = 0
    """The last round whose result the coach was asked about."""
    is_buried: bool = False
    """The hand is to be sent again as a follow-up, under a tournament's tables or under chat."""
    placed_at: SteadyTime = NEVER
    """When the hand came to its present message."""

    @property
    def is_behind(self) -> bool:
        return bool(self.token) and not (self.shows(self.due) or self.calls or self.is_given_up)

    def turn_to(self, table: Table, language: str) -> None:
        """From now on the hand shows this table, which may be another than before."""
        self.language = language
        if table.slot != self.table.slot:
            self.table, self.seen = table, table.version
            self.played, self.stage, self.reviewed = None, None, 0
            self.mark_outdated()

    def advance(self, table: Table, stage: object) -> Table | None:
        """Take in a state of the hand's table. Gives the table if it has a new result to review."""
        if table.version < self.table.version:
            return None
        self.table = table
        for each in (table, table.left_behind, self.played):
            if each and each.round_log and each.seat_of(self.user_id) is not None:
                self.played = each if each is table or not each.open_round else None
                break
        if stage != self.stage:
            self.stage, self.due, self.note = stage, table.version, ""
        if self.played is None or self.played.open_round:
            self.coach_line = ""
        elif self.reviewed != self.played.number:
            self.reviewed, self.coach_line = self.played.number, ""
            return self.played
        return None

    def begin_answer(self, note: str, stage: object) -> None:
        """The member has used the table. A note about a stage that has passed is dropped."""
        if not note or stage == self.stage:
            self.note = note
        self.is_buried = False
        self.try_again()

    def call_to_tournament(self, table: Table) -> None:
        """The member has yet to see this state, and before round 1 the tables are posted anew."""
        assert table.tournament
        self.seen = table.version - 1
        self.is_buried = not table.number and table.tournament.tables <= MOST_TABLES_TO_FOLLOW

    def follow_chat_after_wait(self, last_id: int, steady: SteadyTime) -> None:
        """Call at a deal or a result. The member has been waiting, with no move to press.

        Follow-ups are scarce, so a click pays for one at most, and several tables get none.
        """
        tournament = self.table.tournament
        if not (self.id and self.token) or self.token.follow_up_id:
            return
        if last_id > self.id and not (tournament and tournament.tables > 1):
            self.is_buried |= steady - self.placed_at >= LONG_WAIT_SECONDS

    def begin_bringing_down(self) -> None:
        self.is_buried = False

    def add_coach_line(self, number: int, line: str) -> None:
        """A line about round `number` is dropped if the hand has gone on to another round."""
        if self.played and self.played.number == self.reviewed == number:
            self.coach_line = line
            self.mark_outdated()

    def move_to(self, message_id: int, token: Token, steady: SteadyTime) -> Token | None:
        """The hand is on this message. Gives the token of a second message, which is to go."""
        spare = self.token if self.id != message_id else None
        if spare and token.interaction.id < spare.interaction.id:
            return token  # Answers to two commands came back out of order, and the newer stays.
        if message_id != self.id:
            self.placed_at, self.is_buried = steady, False
        self.id, self.token = message_id, token
        return spare

    def close(self) -> Token | None:
        """Nothing more is sent. Gives the token by which the message could be deleted."""
        token, self.token = self.token, None
        self.give_up()
        return token

    def _learn_from(self, fault: Fault) -> None:
        # A click that has expired says nothing of the token before it, so that gets one try.
        self.is_given_up |= fault is not Fault.PASSING and self.failures > 1
        self.is_given_up |= fault in (Fault.REFUSED, Fault.MESSAGE_GONE)
