"""Reading members' entries in unfinished tournaments. The tournaments feature writes them."""

from typing import NamedTuple

from bot.casino.titles import Title
from bot.store.base import Tx


class OpenEntry(NamedTuple):
    number: int
    fee: int
    status: str
    has_forfeited: int
    is_challenge: int

    @property
    def title(self) -> Title:
        return Title(self.number, bool(self.is_challenge))

    @property
    def has_started(self) -> bool:
        return self.status == "playing"


UNFINISHED = """FROM entrants JOIN tournaments
    ON tournaments.guild_id = entrants.guild_id AND number = tournament
    WHERE status IN ('open', 'playing')"""


async def unfinished_entries(tx: Tx, guild_id: int, user_id: int) -> list[OpenEntry]:
    theirs = f"{UNFINISHED} AND entrants.guild_id = ? AND user_id = ? ORDER BY number"
    return await tx.select(OpenEntry, theirs, guild_id, user_id)
