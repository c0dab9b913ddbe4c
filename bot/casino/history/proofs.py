"""Finding the shoe that a member wants to verify, and who added the last phrase to its salt.

Only the last phrase proves that the host did not choose the shuffle: after any earlier one, the
host could have tried phrases of their own until the cards suited them.
"""

from typing import NamedTuple

from bot.casino.history.round_log import decode_round_log
from bot.runtime.caller import Place
from bot.store.base import Tx

ROUNDS_LOOKED_AT = 100
"""More rounds than any shoe deals."""
SHOES_LOOKED_AT = 1000
CARRIED = 0
"""Stands for the author of phrases that were added before their shoe's secret was drawn."""


class Salt(NamedTuple):
    commitment: str
    phrases: list[str]
    last_by: int | None
    """Who added the last phrase. None if they deleted their data, or it was not recorded."""
    is_carried: bool = False
    """Every phrase is older than the secret, so none of them kept the host from choosing."""


class AddedPhrase(NamedTuple):
    at: int
    commitment: str
    text: str
    """Empty if it was added before format 3."""
    is_last: bool


async def last_shoe_played(tx: Tx, place: Place, user_id: int, since: int) -> str:
    """Return the commitment of the channel's last shoe that the member played or salted.

    Only shoes that ended at `since` or later count. Without one, return "".
    """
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
    played.update(each.commitment for each in await phrases_added(tx, place.guild_id, user_id))
    return next((shoe for shoe, ended_at in shoes if shoe in played and ended_at >= since), "")


async def save_tournament_shoe(tx: Tx, place: Place, user_ids: list[int], commitment: str) -> None:
    await tx.insert_many(
        "tournament_shoes (guild_id, user_id, channel_id, newer, older)",
        [(place.guild_id, user_id, place.channel_id, commitment, "") for user_id in user_ids],
        """ON CONFLICT (guild_id, user_id, channel_id) DO UPDATE
        SET older = tournament_shoes.newer, newer = excluded.newer
        WHERE tournament_shoes.newer <> excluded.newer""",
    )


async def tournament_shoes(tx: Tx, guild_id: int, user_id: int) -> list[str]:
    """Return the commitments of the member's last two tournament shoes in each channel."""
    rows = await tx.all(
        "SELECT older, newer FROM tournament_shoes WHERE guild_id = ? AND user_id = ?"
        " ORDER BY channel_id",
        *(guild_id, user_id),
    )
    return [commitment for row in rows for commitment in row if commitment]


async def forget_tournament_shoes(tx: Tx, guild_id: int, user_id: int) -> None:
    sql = "DELETE FROM tournament_shoes WHERE guild_id = ? AND user_id = ?"
    await tx.run(sql, guild_id, user_id)


async def save_phrase_author(
    tx: Tx, guild_id: int, commitment: str, number: int, user_id: int, text: str, now: int
) -> None:
    await tx.insert_many(
        "phrases (guild_id, commitment, number, user_id, text, at)",
        [(guild_id, commitment, number, user_id, text, now)],
        "ON CONFLICT DO NOTHING",
    )


async def phrases_added(tx: Tx, guild_id: int, user_id: int) -> list[AddedPhrase]:
    rows = await tx.all(
        """SELECT at, commitment, text, number = (SELECT MAX(number) FROM phrases AS later
            WHERE later.guild_id = phrases.guild_id AND later.commitment = phrases.commitment)
        FROM phrases WHERE guild_id = ? AND user_id = ? ORDER BY at""",
        *(guild_id, user_id),
    )
    return [AddedPhrase(*row) for row in rows]


async def salt_of(tx: Tx, guild_id: int, commitment: str, salt: str) -> Salt:
    phrases = salt.split("\n") if salt else []
    row = await tx.one(
        "SELECT user_id FROM phrases WHERE guild_id = ? AND commitment = ? AND number = ?",
        *(guild_id, commitment, len(phrases)),
    )
    last_by = row[0] if row and row[0] > 0 else None
    return Salt(commitment, phrases, last_by, is_carried=row is not None and row[0] == CARRIED)


async def forget_phrases(tx: Tx, guild_id: int, user_id: int, anonymous_id: int) -> None:
    """Blank the member's phrases. The rows stay, or an earlier phrase would look like the last."""
    sql = "UPDATE phrases SET user_id = ?, text = '' WHERE guild_id = ? AND user_id = ?"
    await tx.run(sql, anonymous_id, guild_id, user_id)
