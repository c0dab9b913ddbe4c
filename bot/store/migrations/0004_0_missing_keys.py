"""Gives JSON from format 2 the keys that came later, so that no reader needs a default for them."""

import json

from bot.store.base import Tx

_ADDED: list[tuple[str, str, str, str, dict[str, object]]] = [
    # The table, a column that is unique in a server, the JSON column, the kind, and its new keys.
    ("schedule", "id", "terms", "season", {"prize": "chips"}),
    ("jobs", "key", "arguments", "season", {"prize": "chips"}),
    ("announcements", "id", "facts", "season", {"prize": "chips", "tied": {}}),
    ("announcements", "id", "facts", "tournament_result", {"winners": 0}),
]


async def migrate(tx: Tx) -> None:
    for table, key, column, kind, added in _ADDED:
        rows = await tx.all(f"SELECT guild_id, {key}, {column} FROM {table} WHERE kind = ?", kind)
        for guild_id, row_key, stored in rows:
            await tx.run(
                f"UPDATE {table} SET {column} = ? WHERE guild_id = ? AND {key} = ?",
                *(json.dumps(added | json.loads(stored)), guild_id, row_key),
            )
