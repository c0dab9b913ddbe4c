"""Ending a season: keep its leaderboards, and start everyone level."""

from bot.bank import tombstones
from bot.bank.ledger import ENTRY_COLUMNS, Account, Kind
from bot.caller import Place
from bot.community.leaderboard import LIVE_SCORES
from bot.settings.layers import load_settings
from bot.store.base import Tx
from bot.tables.dealer import Moment
from bot.tables.oversight import void_tables
from bot.tables.table import Table


async def end_season(tx: Tx, guild_id: int, season: int, moment: Moment) -> list[Table]:
    """Gives the tables that were cleared. Each step is one statement, however many members."""
    cleared, _ = await void_tables(tx, guild_id, moment)
    members = f"guild_id = {guild_id:d} AND user_id > 0"
    for board, (source, score) in LIVE_SCORES.items():
        await tx.run(
            f"""INSERT INTO standings (guild_id, user_id, season, board, score)
            SELECT guild_id, user_id, {season:d}, '{board}', {score} FROM {source}
            WHERE {members}"""
        )

    start = (await load_settings(tx, Place(guild_id))).starting_chips
    await tx.run(
        f"""INSERT INTO ledger ({ENTRY_COLUMNS})
        SELECT guild_id, user_id, 'season:{season:d}', '{Kind.SEASON}', {start:d} - balance, 0,
            '{Account.MINT}', balance - {start:d}, {int(moment.now)}, ''
        FROM wallets WHERE {members} AND balance <> {start:d}"""
    )
    await tx.run(
        f"UPDATE wallets SET balance = ?, not_for_gifts = 0, has_given = 0 WHERE {members}", start
    )
    await tx.run("DELETE FROM stats WHERE guild_id = ?", guild_id)
    await tx.run("DELETE FROM marks WHERE guild_id = ? AND kind = ?", guild_id, tombstones.STARTED)
    await tx.run("UPDATE guilds SET season = ? WHERE guild_id = ?", season + 1, guild_id)
    return cleared
