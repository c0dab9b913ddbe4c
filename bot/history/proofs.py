"""Which shoe a member wants proved, and whose phrase came last in a shuffle.

Only the last phrase binds the host, who could have tried many after any earlier one.
"""

from typing import NamedTuple

from bot.caller import Place
from bot.history.round_log import decode_round_log
from bot.store.base import Tx

ROUNDS_LOOKED_AT = 100
"""More than any shoe deals."""
SHOES_LOOKED_AT = 1000


class Salt(NamedTuple):
    commitment: str
    phrases: list[str]
    last_by: int | None
    """None if they have deleted their data, or it was never noted."""


async def last_shoe_played(tx: Tx, place: Place, user_id: int, since: int) -> str:
    """The commitment of the member's last shoe to end in the channel since then; or else empty."""
    rounds = await tx.all(
        """SELECT story FROM seats JOIN rounds ON rounds.id = round_id
        WHERE seats.guild_id = ? AND user_id = ? ORDER BY round_id DESC LIMIT ?""",
        *(place.guild_id, user_id, ROUNDS_LOOKED_AT),
    )
    shoes = await tx.all(
        "SELECT commitment, ended_at FROM shoes WHERE channel_id = ? ORDER BY id DESC LIMIT ?",
        *(place.channel_id, SHOES_LOOKED_AT),
    )
    played = {decode_round_log(round_log).commitment for (round_log,) in rounds}
    played.update(await tournament_shoes(tx, place.guild_id, user_id))
    return next((shoe for shoe, ended_at in shoes if shoe in played and ended_at >= since), "")


async def note_tournament_shoe(tx: Tx, place: Place, user_ids: list[int], commitment: str) -> None:
    await tx.insert_many(
        "tournament_shoes (guild_id, user_id, channel_id, newer, older)",
        [(place.guild_id, user_id, place.channel_id, commitment, "") for user_id in user_ids],
        """ON CONFLICT (guild_id, user_id, channel_id) DO UPDATE
        SET older = tournament_shoes.newer, newer = excluded.newer
        WHERE tournament_shoes.newer <> excluded.newer""",
    )


async def tournament_shoes(tx: Tx, guild_id: int, user_id: int) -> list[str]:
    """The commitments of the last two that dealt to the member in each channel."""
    rows = await tx.all(
        "SELECT older, newer FROM tournament_shoes WHERE guild_id = ? AND user_id = ?"
        " ORDER BY channel_id",
        *(guild_id, user_id),
    )
    return [commitment for row in rows for commitment in row if commitment]


async def forget_tournament_shoes(tx: Tx, guild_id: int, user_id: int) -> None:
    sql = "DELETE FROM tournament_shoes WHERE guild_id = ? AND user_id = ?"
    await tx.run(sql, guild_id, user_id)


async def note_last_phrase(
    tx: Tx, guild_id: int, commitment: str, user_id: int, number: int, now: int
) -> None:
    await tx.run(
        """INSERT INTO last_phrases (guild_id, commitment, user_id, number, at)
        VALUES (?, ?, ?, ?, ?) ON CONFLICT (guild_id, commitment) DO UPDATE
        SET user_id = excluded.user_id, number = excluded.number, at = excluded.at
        WHERE excluded.number > last_phrases.number""",
        *(guild_id, commitment, user_id, number, now),
    )


async def salt_of(tx: Tx, guild_id: int, commitment: str, salt: str) -> Salt:
    phrases = salt.split("\n") if salt else []
    row = await tx.one(
        "SELECT user_id FROM last_phrases WHERE guild_id = ? AND commitment = ? AND number = ?",
        *(guild_id, commitment, len(phrases)),
    )
    return Salt(commitment, phrases, row[0] if row else None)


async def forget_last_phrases(tx: Tx, guild_id: int, user_id: int) -> None:
    await tx.run("DELETE FROM last_phrases WHERE guild_id = ? AND user_id = ?", guild_id, user_id)
