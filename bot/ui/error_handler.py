"""Turns whatever a handler raises into a private reply."""

import logging
import secrets
from contextlib import suppress
from types import TracebackType

from bot.jobs.gate import Paused
from bot.refusal import Refusal
from bot.store.base import StoreError, Uncertain
from bot.ui.discord_errors import Undelivered
from bot.ui.visit import Visit

log = logging.getLogger(__name__)


class ErrorHandler:
    """`async with ErrorHandler(visit):` lets nothing out of its block but a cancellation."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit

    async def __aenter__(self) -> None:
        pass

    async def __aexit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> bool:
        if not isinstance(error, Exception):
            return False
        # What is undelivered has been logged already, and there is no one left to tell.
        if not isinstance(error, Undelivered):
            with suppress(Undelivered):
                await self._visit.say(self._apology(error))
        return True

    def _apology(self, error: Exception) -> str:
        words = self._visit.words
        if isinstance(error, Refusal):
            return words.refusal(error)
        if isinstance(error, Paused):
            # That a member is deleting their data is nobody else's business.
            cause = error.kind if error.kind in ("season", "import") else "other"
            return words(f"notice.paused.{cause}")
        if isinstance(error, StoreError):
            log.error("A request failed. %s", error)
            return words("notice.unsure" if isinstance(error, Uncertain) else "notice.sorry")
        reference = secrets.token_hex(4)
        log.error("Unexpected error, reference %s", reference, exc_info=error)
        return words("notice.bug", reference=reference)
