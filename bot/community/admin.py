"""What those with Manage Server can do. Each act is recorded in its own transaction."""

from typing import NamedTuple

from bot.bank import tombstones
from bot.bank.amounts import Amount, share_of
from bot.bank.ledger import Account, Entry, Kind, Ledger, account_totals, entries
from bot.bank.wallet import Wallet, find_wallet, update_wallet
from bot.caller import Caller, Member
from bot.clock import Clock
from bot.community.admin_log import LogEntry, latest_actions, log_action
from bot.community.cashier import wallet_of
from bot.community.leaderboard import current_season
from bot.refusal import Refusal
from bot.settings.layers import load_settings
from bot.store.base import Database, Tx, join_sum, wide_sum
from bot.tables.oversight import void_tables
from bot.tables.service import Tables
from bot.tables.table import Table

PAGE = 10


class Economy(NamedTuple):
    members: int
    in_wallets: int
    in_play: int
    created: int
    won_by_house: int
    season: int


class Admin:
    def __init__(self, db: Database, clock: Clock, tables: Tables) -> None:
        self._db = db
        self._clock = clock
        self._tables = tables

    async def adjust(
        self, admin: Caller, kind: Kind, member: Member, amount: Amount, reason: str
    ) -> tuple[int, Wallet]:
        """Grant, take or set. Gives the amount, and the wallet after it."""
        now = self._clock.now()

        async def work(tx: Tx) -> tuple[int, Wallet]:
            ledger, settings = Ledger(tx, now), await load_settings(tx, admin.place)
            wallet = await wallet_of(ledger, admin.place, member, settings)
            chips = share_of(amount, wallet.balance)
            if chips < 0 or (chips == 0 and kind is not Kind.SET):
                raise Refusal("amount_not_positive")
            if kind is Kind.TAKE and chips > wallet.balance:
                raise Refusal("take_too_much", balance=wallet.balance)
            change = {Kind.GRANT: chips, Kind.TAKE: -chips, Kind.SET: chips - wallet.balance}[kind]
            await ledger.mint(wallet, change, kind, admin.request, reason)
            await log_action(
                tx, admin, now, kind.value, member_id=member.id, amount=chips, note=reason
            )
            return chips, wallet

        return await self._db.write(admin.guild_id, work)

    async def bar(self, admin: Caller, member: Member, reason: str) -> None:
        now = self._clock.now()

        async def work(tx: Tx) -> None:
            settings = await load_settings(tx, admin.place)
            wallet = await wallet_of(Ledger(tx, now), admin.place, member, settings)
            if wallet.barred:
                raise Refusal("already_barred")
            await update_wallet(tx, wallet, barred=1)
            await log_action(tx, admin, now, "bar", member_id=member.id, note=reason)

        await self._db.write(admin.guild_id, work)

    async def unbar(self, admin: Caller, user_id: int) -> None:
        now = self._clock.now()

        async def work(tx: Tx) -> None:
            wallet = await find_wallet(tx, admin.guild_id, user_id)
            if wallet and wallet.barred:
                await update_wallet(tx, wallet, barred=0)
            elif not await tombstones.erase_tombstones(
                tx, admin.guild_id, user_id, tombstones.BARRED
            ):
                raise Refusal("not_barred")
            # The id of a member who deleted their data is not written down again.
            await log_action(tx, admin, now, "unbar", member_id=user_id if wallet else -1)

        await self._db.write(admin.guild_id, work)

    async def void(self, admin: Caller, channel_id: int) -> int:
        """Call off a channel's round, and give the sum of the stakes returned."""
        moment = self._tables.moment()

        async def work(tx: Tx) -> tuple[list[Table], int]:
            cleared, returned = await void_tables(tx, admin.guild_id, moment, channel_id)
            if not cleared:
                raise Refusal("nothing_to_void")
            await log_action(tx, admin, moment.now, "void", channel_id=channel_id, amount=returned)
            return cleared, returned

        with self._tables.rechecking(admin.guild_id):
            cleared, returned = await self._db.write(admin.guild_id, work)
        self._tables.announce(cleared)
        return returned

    async def ledger_page(self, guild_id: int, user_id: int, page: int) -> list[Entry]:
        """Like `acts_page`, it gives one more than a page when there is another."""
        return await self._db.read(lambda tx: entries(tx, guild_id, user_id, page * PAGE, PAGE + 1))

    async def log_page(self, guild_id: int, page: int) -> list[LogEntry]:
        return await self._db.read(lambda tx: latest_actions(tx, guild_id, page * PAGE, PAGE + 1))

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
                in_play=join_sum(*row[3:5]),
                created=-totals.get(Account.MINT, 0),
                won_by_house=totals.get(Account.HOUSE, 0),
                season=await current_season(tx, guild_id),
            )

        return await self._db.read(work, slow=True)
