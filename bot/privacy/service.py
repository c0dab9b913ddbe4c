"""A member's say over their own data: a copy of it, its deletion, and a break from play."""

from dataclasses import asdict
from typing import Any

from bot.bank import bulk, tombstones
from bot.bank.ledger import Ledger
from bot.bank.wallet import find_wallet, update_wallet
from bot.caller import Caller
from bot.clock import DAY, Clock
from bot.coach.drills import forget_drills
from bot.community.admin_log import anonymize_actions
from bot.community.announcements import announcements_naming
from bot.community.cashier import wallet_of
from bot.community.standings import forget_standings
from bot.game.chips import to_json
from bot.history.round_log import decode_round_log
from bot.history.rounds import ROUNDS_AFTER, anonymize_seats, erase_stats, find_stats
from bot.refusal import Refusal
from bot.settings.layers import load_settings
from bot.store.base import Database, Tx
from bot.tables.dealer import Moment
from bot.tables.oversight import forget_member, phrases_of, return_waiting_bets
from bot.tables.service import Tables
from bot.tables.table import Table

MAX_BREAK_DAYS = 365

_AMOUNTS = {
    *("balance", "held", "last_bet", "not_for_gifts", "wallet", "score"),
    *("given_that_day", "week_net"),
    *("net", "best_win", "reviewed_net", "expected", "given_up"),
}


class Privacy:
    def __init__(self, db: Database, clock: Clock, tables: Tables) -> None:
        self._tables = tables
        self._db = db
        self._clock = clock

    async def take_break(self, caller: Caller, days: int) -> int:
        """Gives when it ends. A break can be made longer, and never shorter."""
        now, moment = int(self._clock.now()), self._tables.moment()

        async def work(tx: Tx) -> tuple[int, list[Table]]:
            settings = await load_settings(tx, caller.place)
            wallet = await wallet_of(Ledger(tx, now), caller.place, caller.member, settings)
            await update_wallet(tx, wallet, break_until=max(wallet.break_until, now + days * DAY))
            left = await return_waiting_bets(tx, caller.guild_id, caller.member.id, moment)
            return wallet.break_until, left

        with self._tables.rechecking(caller.guild_id):
            until, left = await self._db.write(caller.guild_id, work)
        self._tables.announce(left)
        return until

    async def download(self, caller: Caller) -> dict[str, Any]:
        now = int(self._clock.now())
        return await self._db.read(
            lambda tx: _everything(tx, caller.guild_id, caller.member.id, now), slow=True
        )

    async def delete(self, caller: Caller) -> None:
        now, moment = self._clock.now(), self._tables.moment()
        await self._db.write(caller.guild_id, lambda tx: _delete(Ledger(tx, now), caller, moment))


async def _delete(ledger: Ledger, caller: Caller, moment: Moment) -> None:
    """The books must still add up, so the entries stay, under a number that is no one's."""
    tx, guild_id, user_id = ledger.tx, caller.guild_id, caller.member.id
    nobody = await bulk.unused_anonymous_id(tx, guild_id)
    if wallet := await find_wallet(tx, guild_id, user_id):
        if wallet.held:
            raise Refusal("delete_in_play")
        await bulk.close_wallet(ledger, wallet, nobody, caller.request)
    await erase_stats(tx, guild_id, user_id, user_id)
    await forget_drills(tx, guild_id, user_id)
    for forget in (bulk.anonymize_entries, anonymize_seats, anonymize_actions, forget_standings):
        await forget(tx, guild_id, user_id, nobody)
    await forget_member(tx, guild_id, user_id, nobody, moment)


async def _everything(tx: Tx, guild_id: int, user_id: int, now: int) -> dict[str, Any]:
    async def rows(table: str, columns: str, who: str = "user_id") -> list[dict[str, Any]]:
        found = await tx.all(
            f"SELECT {columns} FROM {table} WHERE guild_id = ? AND {who} = ? ORDER BY 1",
            *(guild_id, user_id),
        )
        return [_in_chips(dict(zip(columns.split(", "), row, strict=True))) for row in found]

    wallet = await find_wallet(tx, guild_id, user_id)
    stats = await find_stats(tx, guild_id, user_id)
    ids = {"guild_id": str(guild_id), "user_id": str(user_id)}
    return {
        **ids,
        "wallet": wallet and _in_chips(asdict(wallet)) | ids,
        "statistics": stats and _in_chips(asdict(stats)),
        "ledger": await rows("ledger", "id, at, kind, wallet, held, note"),
        "rounds": [
            {
                "id": number,
                "at": at,
                "your_seat": seat + 1,
                **decode_round_log(round_log).record.as_line(),
            }
            async for number, seat, at, round_log in tx.pages(ROUNDS_AFTER, guild_id, user_id)
        ],
        "past_seasons": await rows("standings", "season, board, score"),
        "training": await rows("drills", "question, owed"),
        "admin_acts_on_you": await rows("admin_acts", "at, act, note", "member_id"),
        "admin_acts_by_you": await rows("admin_acts", "at, act", "admin_id"),
        "announcements_to_be_posted": [
            {"at": each.at, "kind": each.kind}
            for each in await announcements_naming(tx, guild_id, user_id)
        ],
        "phrases": await phrases_of(tx, guild_id, user_id),
        "kept_after_deletion_until": await tombstones.find_tombstones(tx, guild_id, user_id, now),
    }


def _in_chips(row: dict[str, Any]) -> dict[str, Any]:
    return {key: to_json(round(value)) if key in _AMOUNTS else value for key, value in row.items()}
