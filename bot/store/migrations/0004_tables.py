"""Groups each stored table's fields into the game, its timers and its display."""

import json
from typing import Any

from bot.store.base import Tx

RENAMED = {"owner": "slot", "story": "round_log", "first_language": "language"}
GROUPS = {
    "timers": (
        *("deadline", "hurried_since", "awake_since", "ended_at", "changed_at"),
        *("timeouts", "sent_solo_until"),
    ),
    "display": (
        *("language", "message_number", "moved_at", "was_interrupted"),
        *("left_out", "nobody_bet", "voided", "solo_reason"),
    ),
}


def regrouped(old: dict[str, Any]) -> dict[str, Any]:
    table = {RENAMED.get(name, name): value for name, value in old.items()}
    for group, names in GROUPS.items():
        table[group] = {name: table.pop(name) for name in names if name in table}
    lone = table.pop("last_hand", None)
    for player in table.get("players", ()):
        net = player.pop("last_net", None)  # A group's totals were not kept.
        if last := lone or (net is not None and [[], 0, net]):
            kept = table["display"].setdefault("last_round", [])
            kept.append([player["user_id"], player["name"], *last])
    return table


async def migrate(tx: Tx) -> None:
    async for channel_id, slot, state in tx.pages(
        "SELECT channel_id, slot, state FROM tables"
        " WHERE (channel_id, slot) > (?, ?) ORDER BY channel_id, slot",
        key_width=2,
    ):
        try:
            table = regrouped(json.loads(state))
        except (ValueError, AttributeError, KeyError, TypeError):
            continue  # One damaged table must not stop the upgrade. The audit reports it.
        await tx.run(
            "UPDATE tables SET state = ? WHERE channel_id = ? AND slot = ?",
            *(json.dumps(table, ensure_ascii=False, separators=(",", ":")), channel_id, slot),
        )
