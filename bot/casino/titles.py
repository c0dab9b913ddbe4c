"""What a tournament is called. Challenges share the tournaments' numbers, but not their name."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from bot.store.base import Tx, placeholders


class Title(NamedTuple):
    """The catalogs write it, as `{title:title}`: "Tournament 1" or "Challenge 2"."""

    number: int
    is_challenge: bool = False

    @classmethod
    def from_facts(cls, facts: Mapping[str, Any]) -> "Title":
        """An announcement that was stored by an earlier release has only the number."""
        return cls(facts["number"], facts.get("is_challenge", False))


async def challenges_among(tx: Tx, guild_id: int, numbers: Collection[int]) -> set[int]:
    if not numbers:
        return set()
    sql = "SELECT number FROM tournaments WHERE guild_id = ? AND is_challenge = 1 AND number IN"
    return set(await tx.column(f"{sql} ({placeholders(len(numbers))})", guild_id, *numbers))


async def title_of(tx: Tx, guild_id: int, number: int) -> Title:
    return Title(number, bool(await challenges_among(tx, guild_id, [number])))
