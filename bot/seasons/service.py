"""Ending a season: keep its leaderboards, and start everyone level."""

from bot.bank import bulk
from bot.bank.ledger import Ledger
from bot.caller import Caller, Place
from bot.community.admin_log import log_action
from bot.community.leaderboard import current_season
from bot.community.standings import keep_standings
from bot.history.rounds import erase_stats
from bot.refusal import Refusal
from bot.settings.layers import load_settings
from bot.store import guilds
from bot.store.base import ROWS_PER_STATEMENT, Database, Tx
from bot.tables.oversight import void_tables
from bot.tables.service import Tables
from bot.tables.table import Table


class Seasons:
    def __init__(self, db: Database, tables: Tables) -> None:
        self._db = db
        self._tables = tables

    async def current(self, guild_id: int) -> int:
        return await self._db.read(lambda tx: current_season(tx, guild_id))

    async def end(self, admin: Caller, season: int) -> None:
        """`season` is the one that the admin agreed to end, so a second press ends no other."""
        guild_id, moment = admin.guild_id, self._tables.moment()

        async def work(tx: Tx) -> list[Table]:
            if await current_season(tx, guild_id) != season:
                raise Refusal("already_done")
            await log_action(tx, admin, moment.now, "season", amount=season + 1)
            cleared, _ = await void_tables(tx, guild_id, moment)
            await _start_afresh(Ledger(tx, moment.now), guild_id, season)
            return cleared

        with self._tables.rechecking(guild_id):
            cleared = await self._db.write(guild_id, work)
        self._tables.announce(cleared)


async def _start_afresh(ledger: Ledger, guild_id: int, season: int) -> None:
    tx, after = ledger.tx, 0
    chips = (await load_settings(tx, Place(guild_id))).starting_chips
    while members := await bulk.wallets_after(tx, guild_id, after, ROWS_PER_STATEMENT):
        await keep_standings(tx, guild_id, season, after, members[-1], ledger.now)
        await erase_stats(tx, guild_id, members[0], members[-1])
        await bulk.reset_wallets(ledger, guild_id, members, chips, f"season:{season}")
        after = members[-1]
    await bulk.erase_start_claims(tx, guild_id)
    await guilds.start_season(tx, guild_id, season + 1)
