"""What admins and moderators do to wallets and tables. Each action commits with its log entry."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.casino.admin_log import LogEntry, challenges_in, latest_actions, log_action, named
from bot.casino.bank import tombstones
from bot.casino.bank.amounts import Amount, share_of
from bot.casino.bank.fees import unfinished_entries
from bot.casino.bank.ledger import Account, Kind, Ledger, account_totals
from bot.casino.bank.wallet import Wallet, find_wallet, update_wallet
from bot.casino.tables.operations import return_waiting_bets, void_tables
from bot.casino.tables.service import Tables
from bot.casino.tables.storage import unclosed_tables
from bot.features.admin.bars import Bar, BarResult, bars_in_force, log_withdrawal, require_no_rival
from bot.features.admin.statement import StatementLine, entries
from bot.features.economy.cashier import server_wallet_of
from bot.features.leaderboard.boards import current_season
from bot.refusal import Refusal
from bot.runtime.caller import Caller, Member
from bot.store.base import Tx, join_sum, wide_sum
from bot.store.service import Service, reads, writes

PAGE = 10
_SOURCES = (Account.MINT, Account.EXCHANGE, Account.RESTORE)


class Economy(NamedTuple):
    members: int
    in_wallets: int
    in_play: int
    created: int
    won_by_house: int
    season: int
    spent_in_shop: int = 0
    exchanged: int = 0
    """The part of `created` that was bought with cash, less what was sold for it."""


@dataclass
class Admin(Service):
    tables: Tables

    @writes
    async def adjust(
        self, tx: Tx, admin: Caller, kind: Kind, member: Member, amount: Amount, reason: str
    ) -> tuple[int, Wallet]:
        """Grant, take or set chips. Return the amount, and the wallet afterwards."""
        if kind is Kind.GRANT and not isinstance(amount, int):
            raise Refusal("amount_needs_number")
        now = self.clock.now()
        ledger = Ledger(tx, now)
        wallet = await server_wallet_of(ledger, admin.guild_id, member)
        chips = share_of(amount, wallet.balance)
        if chips < 0 and kind is Kind.SET:
            raise Refusal("balance_negative")
        if chips <= 0 and kind is not Kind.SET:
            raise Refusal("amount_not_positive")
        if kind is Kind.TAKE and chips > wallet.balance:
            raise Refusal("take_too_much", balance=wallet.balance)
        change = {Kind.GRANT: chips, Kind.TAKE: -chips, Kind.SET: chips - wallet.balance}[kind]
        await ledger.mint(wallet, change, kind, admin.request, reason)
        await log_action(tx, admin, now, kind.value, member_id=member.id, amount=chips, note=reason)
        return chips, wallet

    async def bar(self, admin: Caller, member: Member, reason: str, seconds: int = 0) -> BarResult:
        """Bar a member for `seconds`, or with 0 until lifted. This replaces any earlier bar."""
        now, moment, guild_id = int(self.clock.now()), self.tables.moment(), admin.guild_id
        ends = now + seconds if seconds else 0

        async def work(tx: Tx) -> BarResult:
            entries = await unfinished_entries(tx, guild_id, member.id)
            entries = [entry for entry in entries if not entry.has_forfeited]
            await require_no_rival(tx, admin, entries)
            wallet = await server_wallet_of(Ledger(tx, now), guild_id, member)
            old = next(iter(await bars_in_force(tx, guild_id, now, user_id=member.id)), None)
            if old and old.ends == ends and reason in ("", old.reason):
                raise Refusal("already_barred")
            await update_wallet(tx, wallet, barred=1, bar_ends=ends)
            act = "timed_bar" if ends else "bar"
            await log_action(tx, admin, now, act, member_id=member.id, amount=ends, note=reason)
            for entry in entries:
                if not entry.has_started:
                    await log_withdrawal(tx, admin, now, member.id, entry.number)
            await return_waiting_bets(tx, guild_id, member.id, moment)
            return BarResult(ends, old, entries)

        return await self.db.write(guild_id, work)

    @writes
    async def unbar(self, tx: Tx, admin: Caller, user_id: int) -> None:
        now = self.clock.now()
        wallet = await find_wallet(tx, admin.guild_id, user_id)
        if wallet and wallet.is_barred(now):
            await update_wallet(tx, wallet, barred=0, bar_ends=0)
        elif not await tombstones.erase_tombstones(tx, admin.guild_id, user_id, tombstones.BARRED):
            raise Refusal("not_barred")
        # The id of a member who deleted their data is not written down again.
        await log_action(tx, admin, now, "unbar", member_id=user_id if wallet else -1)

    async def void(self, admin: Caller, channel_id: int) -> int:
        """Cancel a channel's open rounds, and return the sum of the refunded stakes."""
        moment = self.tables.moment()

        async def work(tx: Tx) -> int:
            unclosed = await unclosed_tables(tx, admin.guild_id)
            cleared = [t for t in unclosed if t.is_live and t.place.channel_id == channel_id]
            dealt_in = [p.user_id for table in cleared if table.open_round for p in table.players]
            if admin.member.id in dealt_in and not admin.manages_server:
                raise Refusal("own_game")
            if not cleared:
                raise Refusal("nothing_to_void")
            returned = await void_tables(tx, cleared, moment)
            await log_action(tx, admin, moment.now, "void", target_id=channel_id, amount=returned)
            return returned

        return await self.db.write(admin.guild_id, work)

    async def ledger_page(self, guild_id: int, user_id: int, page: int) -> list[StatementLine]:
        """Return a page, with one extra line if another page follows. So does `log_page`."""
        return await self.db.read(lambda tx: entries(tx, guild_id, user_id, page * PAGE, PAGE + 1))

    async def log_page(self, guild_id: int, page: int) -> list[LogEntry]:
        return await self.db.read(lambda tx: latest_actions(tx, guild_id, page * PAGE, PAGE + 1))

    async def challenges_in(self, guild_id: int, actions: list[LogEntry]) -> set[int]:
        return await self.db.read(lambda tx: challenges_in(tx, guild_id, actions))

    async def named(self, guild_id: int, user_ids: list[int]) -> list[Member]:
        return await self.db.read(lambda tx: named(tx, guild_id, user_ids))

    @reads
    async def bars_page(self, tx: Tx, guild_id: int, page: int) -> tuple[list[Bar], int]:
        """Return a page of bars, and the number of others on members who deleted their data."""
        now = int(self.clock.now())
        bars = await bars_in_force(tx, guild_id, now, skip=page * PAGE, limit=PAGE + 1)
        return bars, await tombstones.count_barred(tx, guild_id, now)

    async def economy(self, guild_id: int) -> Economy:
        async def work(tx: Tx) -> Economy:
            row = await tx.one(
                f"SELECT COUNT(*), {wide_sum('balance')}, {wide_sum('held')} FROM wallets"
                " WHERE guild_id = ? AND user_id > 0",
                guild_id,
            )
            assert row
            totals = await account_totals(tx, guild_id)
            return Economy(
                members=row[0],
                in_wallets=join_sum(*row[1:3]),
                in_play=join_sum(*row[3:5]) + totals.get(Account.POOL, 0),
                created=-sum(totals.get(each, 0) for each in _SOURCES),
                exchanged=-totals.get(Account.EXCHANGE, 0),
                won_by_house=totals.get(Account.HOUSE, 0),
                spent_in_shop=totals.get(Account.SHOP, 0),
                season=await current_season(tx, guild_id),
            )

        return await self.db.read(work, slow=True)
