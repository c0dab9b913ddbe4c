"""What became of each question that has a Cancel button, so that Cancel tells the truth.

Discord goes on taking clicks on a question until it has the edit that removes it, so Cancel can
come while the work is under way, or after it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.refusal import Refusal
from bot.ui.context import Context
from bot.ui.discord_errors import Undelivered

QUESTIONS_KEPT = 10_000


@dataclass(slots=True)
class _Question:
    may_be_done: bool
    is_done: bool = False
    is_cancelled: bool = False
    clicks_under_way: int = 0


class Confirmations:
    def __init__(self) -> None:
        self._by_message: dict[int, _Question] = {}
        self._known_after: int | None = None
        """Only messages with a higher id are fully known. An older one may have been answered
        before a restart, or so long ago that it was forgotten."""

    def saw(self, interaction_id: int) -> None:
        if self._known_after is None:
            self._known_after = interaction_id

    def ask_again(self, ctx: Context) -> None:
        """The clicked message is about to show a new question."""
        assert ctx.message_id
        self._keep(ctx.message_id, _Question(may_be_done=False))

    @contextmanager
    def confirming(self, ctx: Context) -> Iterator[None]:
        """Wraps a confirming button's handler, and records whether its work was done."""
        question = self._question(ctx)
        if question.is_cancelled:
            raise Refusal("already_cancelled")
        question.clicks_under_way += 1
        try:
            yield
        except Refusal:
            raise
        except Undelivered:
            question.is_done = True
            raise
        except BaseException:
            question.may_be_done = True  # a commit may have landed, or a job may go on alone
            raise
        else:
            question.is_done = True
        finally:
            question.clicks_under_way -= 1

    def cancel(self, ctx: Context) -> bool:
        """True if it is certain that nothing was changed. Refuses if it is too late."""
        question = self._question(ctx)
        if question.is_done:
            raise Refusal("already_confirmed")
        if question.clicks_under_way:
            raise Refusal("too_late_to_cancel")
        question.is_cancelled = True
        return not question.may_be_done

    def _question(self, ctx: Context) -> _Question:
        message_id = ctx.message_id
        assert message_id
        if message_id not in self._by_message:
            is_known = self._known_after is not None and message_id > self._known_after
            self._keep(message_id, _Question(may_be_done=not is_known))
        return self._by_message[message_id]

    def _keep(self, message_id: int, question: _Question) -> None:
        self._by_message[message_id] = question
        if len(self._by_message) > QUESTIONS_KEPT:
            forgotten = next(iter(self._by_message))
            del self._by_message[forgotten]
            self._known_after = max(self._known_after or 0, forgotten)
