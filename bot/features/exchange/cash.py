"""What the exchange needs of the bot that keeps members' cash."""

from typing import Protocol


class NoAnswer(Exception):
    """The request may have been carried out, or not."""


class CashApi(Protocol):
    """A `Refusal` from any of these means that nothing was changed."""

    async def require_access(self, guild_id: int) -> None: ...

    async def cash(self, guild_id: int, user_id: int) -> int | None:
        """Return the member's cash, or None if it is unlimited."""

    async def add(self, guild_id: int, user_id: int, cash: int, reason: str) -> int | None:
        """Add cash and return the new total, which may be negative. May raise `NoAnswer`."""

    async def close(self) -> None: ...
