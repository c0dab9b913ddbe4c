"""The tables of one channel as one member can reach them, within one transaction."""

from bot.casino.bank.accounts import open_wallet, peek_wallet
from bot.casino.bank.ledger import Ledger
from bot.casino.bank.wallet import Wallet
from bot.casino.settings.layers import Settings, load_settings
from bot.casino.tables.dealer import Dealer, Moment, dealer_for
from bot.casino.tables.display import Display
from bot.casino.tables.purse import WalletPurse
from bot.casino.tables.storage import tables_in_reach
from bot.casino.tables.table import IDLE_SECONDS, SHARED, Table
from bot.casino.tables.tournament import KEPT_SECONDS
from bot.clock import WallTime
from bot.runtime.caller import Caller
from bot.store.base import Tx
from bot.store.guilds import register_guild


class ChannelTables:
    def __init__(
        self, tx: Tx, caller: Caller, settings: Settings, tables: list[Table], moment: Moment
    ) -> None:
        self.tx = tx
        self.caller = caller
        self.settings = settings
        self._moment = moment
        self._purse = WalletPurse(Ledger(tx, moment.now), caller.guild_id, tables)
        self._dealers = {table.slot: self._dealer(table) for table in tables}

    @classmethod
    async def load(cls, tx: Tx, caller: Caller, moment: Moment) -> "ChannelTables":
        tables = await tables_in_reach(tx, caller.place, caller.member.id)
        return cls(tx, caller, await load_settings(tx, caller.place), tables, moment)

    def _dealer(self, table: Table) -> Dealer:
        table.place = self.caller.place
        if table.tournament:  # it keeps the settings that it started under
            return dealer_for(self.tx, table, self._moment)
        if not table.open_round:  # an open round keeps the settings that it was dealt under
            table.settings = self.settings
        return Dealer(self.tx, table, self._purse, self._moment)

    @property
    def now(self) -> WallTime:
        return self._moment.now

    @property
    def shared(self) -> Dealer | None:
        return self._dealers.get(SHARED)

    @property
    def solo(self) -> Dealer | None:
        return self._dealers.get(self.caller.member.id)

    @property
    def in_tournament(self) -> Dealer | None:
        """The table that the member has been given, if they are in this channel's tournament."""
        for dealer in self._dealers.values():
            if dealer.table.tournament and not dealer.table.outlived_tournament:
                return dealer
        return None

    @property
    def has_just_left_tournament(self) -> bool:
        return any(
            dealer.table.outlived_tournament
            and dealer.steady < dealer.table.timers.ended_at + KEPT_SECONDS
            for dealer in self._dealers.values()
        )

    @property
    def current(self) -> Dealer | None:
        """Where the member plays: the table that their typed bets go to."""
        if entered := self.in_tournament:
            return entered
        if (solo := self.solo) and solo.table.takes_typed_bets and self.settings.solo != "off":
            is_recent = (
                solo.table.is_live or solo.steady < solo.table.timers.ended_at + IDLE_SECONDS
            )
            return solo if is_recent else self.shared
        return self.shared

    @property
    def with_open_hand(self) -> Dealer | None:
        """The table at which the member has a hand to play. A group's comes first."""
        for dealer in (self.in_tournament, self.shared, self.solo):
            if dealer and dealer.table.is_playing(self.caller.member.id):
                return dealer
        return None

    async def open(self, slot: int) -> Dealer:
        """The table in that slot, made now if there is none."""
        if slot not in self._dealers:
            await register_guild(self.tx, self.caller.guild_id)
            secret = self._moment.new_secret()
            table = Table(self.caller.place, Display(self.caller.language), secret, slot=slot)
            if slot != SHARED:
                # Start past the member's last solo table, so that its old buttons are stale.
                table.number = table.version = table.display.message_number = int(
                    1000 * self._moment.now
                )
            self._dealers[slot] = self._dealer(table)
        return self._dealers[slot]

    async def save_clocks(self) -> None:
        """Save the timers that a restart or a pause has reset, since an answer may show them."""
        for dealer in self._dealers.values():
            if dealer.has_unsaved_clocks:
                await dealer.save()

    async def stop_solo(self) -> None:
        """The member's typed bets go to the channel's table again."""
        if (solo := self.solo) and solo.table.takes_typed_bets:
            solo.table.takes_typed_bets = False
            await solo.save(is_minor=True)  # nothing that it shows has changed

    async def wallet(self) -> Wallet:
        """The member's wallet, opened now if need be. Refuses a member who may not play here."""
        member, purse = self.caller.member, self._purse
        self.settings.require_play(self.caller.place)
        wallet = await open_wallet(
            purse.ledger, self.caller.guild_id, *member, self.settings.starting_chips
        )
        wallet.require_may_play(self._moment.now)
        purse.wallets[member.id] = wallet
        return wallet

    async def require_may_play(self) -> Wallet:
        """Like `wallet`, but stores nothing. A member who may not bet may not post a table."""
        caller = self.caller
        self.settings.require_play(caller.place)
        wallet = await peek_wallet(
            self._purse.ledger, caller.guild_id, caller.member.id, self.settings.starting_chips
        )
        wallet.require_may_play(self._moment.now)
        return wallet
