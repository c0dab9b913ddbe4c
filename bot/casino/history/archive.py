"""Settled rounds and finished shoes, read in order a page at a time, to bound memory."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import Any, NamedTuple

from bot.casino.history.round_log import decode_round_log
from bot.game.chips import to_json
from bot.store.base import ROWS_PER_STATEMENT, Row, Tx


class StoredRound(NamedTuple):
    id: int
    channel_id: int
    settled_at: int
    round_log: str
    players: list[int]
    nets: list[int]

    def as_line(self) -> dict[str, Any]:
        round_log = decode_round_log(self.round_log)
        return {
            "id": self.id,
            "channel": str(self.channel_id),
            "at": datetime.fromtimestamp(self.settled_at, UTC).isoformat(),
            "players": [str(user_id) if user_id > 0 else None for user_id in self.players],
            **round_log.record.as_line(),
            "net": [to_json(net) for net in self.nets],
            "commitment": round_log.commitment,
        }


async def each_round(tx: Tx, guild_id: int) -> AsyncIterator[StoredRound]:
    after = 0
    while rows := await tx.all(
        """SELECT page.*, user_id, net FROM (
            SELECT id, channel_id, settled_at, story FROM rounds
            WHERE guild_id = ? AND id > ? ORDER BY id LIMIT ?
        ) AS page LEFT JOIN seats ON round_id = page.id ORDER BY page.id, seat""",
        *(guild_id, after, ROWS_PER_STATEMENT),
    ):
        page: dict[int, StoredRound] = {}
        for number, channel_id, at, round_log, user_id, net in rows:
            stored = page.setdefault(number, StoredRound(number, channel_id, at, round_log, [], []))
            if user_id is not None:
                stored.players.append(user_id)
                stored.nets.append(net)
        for stored in page.values():
            yield stored
        after = rows[-1][0]


def each_shoe(tx: Tx, guild_id: int) -> AsyncIterator[Row]:
    """Yield each shoe's id and its proof, which is a line of JSON."""
    return tx.pages(
        "SELECT id, proof FROM shoes WHERE guild_id = ? AND id > ? ORDER BY id", guild_id
    )
