"""Timed bars, limits on gifts, who is ranked, and the weekly board."""

import json

from bot.clock import DAY
from bot.store.base import Tx

_SCHEMA = """
ALTER TABLE wallets ADD COLUMN bar_ends BIGINT NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN departed BIGINT NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN ranked_season BIGINT NOT NULL DEFAULT 1;
ALTER TABLE wallets ADD COLUMN last_gift_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN given_that_day BIGINT NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN week BIGINT NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN week_net BIGINT NOT NULL DEFAULT 0;

UPDATE wallets SET ranked_season = (SELECT season FROM guilds WHERE guild_id = wallets.guild_id)
WHERE EXISTS (SELECT 1 FROM stats WHERE guild_id = wallets.guild_id AND user_id = wallets.user_id);

-- Format 1 went on holding back a top-up that had been lost.
UPDATE wallets SET not_for_gifts = 0 WHERE not_for_gifts > 0 AND 'daily' = (
    SELECT kind FROM ledger WHERE guild_id = wallets.guild_id AND user_id = wallets.user_id
    AND kind IN ('daily', 'top_up') ORDER BY id DESC LIMIT 1
);

DROP INDEX wallets_by_chips;
CREATE INDEX wallets_by_chips
    ON wallets (guild_id, ranked_season, (balance + held), user_id, departed, barred, bar_ends);
CREATE INDEX wallets_barred ON wallets (guild_id, barred, bar_ends, user_id) WHERE barred = 1;
CREATE INDEX wallets_departed ON wallets (guild_id, departed, user_id) WHERE departed = 1;
CREATE INDEX stats_by_week ON stats (guild_id, week, week_net, user_id);
-- The two halves of a gift share a key.
CREATE INDEX ledger_gifts ON ledger (guild_id, key) WHERE account = 'gifts';
"""


async def migrate(tx: Tx) -> None:
    await tx.script(_SCHEMA)
    await _keep_gifts_open_to_new_accounts(tx)
    await _add_up_the_latest_week(tx)


async def _keep_gifts_open_to_new_accounts(tx: Tx) -> None:
    """The default is now seven days, which no admin of these servers has chosen."""
    rows = await tx.all(
        """SELECT guilds.guild_id, COALESCE(changes, '{}') FROM guilds
        LEFT JOIN settings ON settings.guild_id = guilds.guild_id AND channel_id = 0"""
    )
    await tx.insert_many(
        "settings (guild_id, channel_id, parent_id, changes)",
        (
            (guild_id, 0, 0, json.dumps(json.loads(changes) | {"min_account_days": 0}))
            for guild_id, changes in rows
        ),
        "ON CONFLICT (guild_id, channel_id) DO UPDATE SET changes = excluded.changes",
    )


async def _add_up_the_latest_week(tx: Tx) -> None:
    latest = await tx.value("SELECT settled_at FROM rounds ORDER BY id DESC LIMIT 1")
    if latest is None:
        return
    monday = latest - (latest + 3 * DAY) % (7 * DAY)
    first = await tx.value("SELECT MIN(id) FROM rounds WHERE settled_at >= ?", monday)
    theirs = f"""FROM seats WHERE guild_id = stats.guild_id AND user_id = stats.user_id
        AND round_id >= stats.first_round AND round_id >= {first:d}"""
    await tx.run(
        f"UPDATE stats SET week = ?, week_net = (SELECT SUM(net) {theirs})"
        f" WHERE EXISTS (SELECT 1 {theirs})",
        monday,
    )
