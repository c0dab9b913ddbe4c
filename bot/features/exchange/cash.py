"""What the exchange needs of the bot that keeps members' cash."""

from typing import Protocol


class NoAnswer(Exception):
    """The request may have been carried out, or not."""


class CashApi(Protocol):
    """A `Refusal` from any of these means that nothing was changed."""

    async def require_access(self, guild_id: int) -> None: ...

    async def cash(self, guild_id: int, user_id: int) -> int | None:
        """None if it has no limit."""

    async def add(self, guild_id: int, user_id: int, cash: int, reason: str) -> int | None:
        """Gives the cash afterwards, which may be below zero. May raise `NoAnswer`."""

    async def close(self) -> None: ...
