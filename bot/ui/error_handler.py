"""Turns whatever a handler raises into a private reply."""

import logging
import secrets
from contextlib import suppress
from types import TracebackType

from bot.casino.jobs.pause import Paused
from bot.refusal import Refusal
from bot.store.base import StoreError, Uncertain
from bot.ui.context import Context
from bot.ui.discord_errors import Undelivered

log = logging.getLogger(__name__)


class ErrorHandler:
    """`async with ErrorHandler(ctx):` lets nothing out of its block but a cancellation."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx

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
                await self._ctx.send_text(self._apology(error))
        return True

    def _apology(self, error: Exception) -> str:
        tr = self._ctx.tr
        if isinstance(error, Refusal):
            return tr.refusal(error)
        if isinstance(error, Paused):
            # That a member is deleting their data is nobody else's business.
            cause = error.kind if error.kind in ("season", "import") else "other"
            return tr(f"notice.paused.{cause}")
        if isinstance(error, StoreError):
            log.error("A request failed. %s", error)
            return tr("notice.unsure" if isinstance(error, Uncertain) else "notice.sorry")
        reference = secrets.token_hex(4)
        log.error("Unexpected error, reference %s", reference, exc_info=error)
        return tr("notice.bug", reference=reference)
