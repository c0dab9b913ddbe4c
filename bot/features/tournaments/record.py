"""How many tournaments and challenges a member has played and won, read from the results."""

from typing import NamedTuple

from bot.features.tournaments.tournament import Status
from bot.store.base import Tx


class Tally(NamedTuple):
    is_challenge: int
    played: int
    won: int


# Until its first round is over, a tournament does not know who is absent.
_TALLIES = f"""
    SELECT is_challenge, COUNT(*), COUNT(CASE
        WHEN status = '{Status.FINISHED}' AND own.has_forfeited = 0 AND NOT EXISTS (
            SELECT 1 FROM entrants WHERE guild_id = own.guild_id AND tournament = own.tournament
            AND has_forfeited = 0 AND is_absent = 0 AND stack > own.stack
        ) THEN 1 END)
    FROM entrants AS own JOIN tournaments
        ON tournaments.guild_id = own.guild_id AND number = own.tournament
    WHERE own.guild_id = ? AND own.user_id = ? AND own.is_absent = 0
        AND (status = '{Status.FINISHED}' OR round > 1)
    GROUP BY is_challenge ORDER BY is_challenge"""


async def tallies_of(tx: Tx, guild_id: int, user_id: int) -> list[Tally]:
    """Return one for tournaments and one for challenges, each only if they have played any."""
    return [Tally(*row) for row in await tx.all(_TALLIES, guild_id, user_id)]
