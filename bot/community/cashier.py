"""The service behind `/balance`, `/daily` and `/give`."""

from bot.bank import accounts
from bot.bank.accounts import Claim
from bot.bank.amounts import Amount
from bot.bank.ledger import Ledger
from bot.bank.wallet import Wallet
from bot.caller import Caller, Member, Place
from bot.clock import Clock
from bot.refusal import Refusal
from bot.settings.layers import Settings, load_settings
from bot.store.base import Database, Tx


async def wallet_of(ledger: Ledger, place: Place, member: Member, settings: Settings) -> Wallet:
    return await accounts.open_wallet(ledger, place.guild_id, *member, settings.starting_chips)


class Cashier:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock

    async def settings(self, place: Place) -> Settings:
        return await self._db.read(lambda tx: load_settings(tx, place))

    async def balance(self, place: Place, user_id: int) -> tuple[Wallet, Settings]:
        now = self._clock.now()

        async def work(tx: Tx) -> tuple[Wallet, Settings]:
            settings = await load_settings(tx, place)
            wallet = await accounts.peek_wallet(
                Ledger(tx, now), place.guild_id, user_id, settings.starting_chips
            )
            return wallet, settings

        return await self._db.read(work)

    async def daily(self, caller: Caller) -> tuple[Claim, Settings]:
        now = self._clock.now()

        async def work(tx: Tx) -> tuple[Claim, Settings]:
            ledger, settings = Ledger(tx, now), await load_settings(tx, caller.place)
            wallet = await wallet_of(ledger, caller.place, caller.member, settings)
            # Being short for the high rollers' channel is not being broke.
            least = min(settings.min_bet, (await load_settings(tx, Place(caller.guild_id))).min_bet)
            claim = await accounts.claim(
                ledger, wallet, settings.daily_chips, least, caller.request
            )
            return claim, settings

        return await self._db.write(caller.guild_id, work)

    async def give(self, caller: Caller, to: Member, amount: Amount) -> tuple[int, Settings]:
        if to.id == caller.member.id:
            raise Refusal("gift_to_self")
        now = self._clock.now()

        async def work(tx: Tx) -> tuple[int, Settings]:
            ledger, settings = Ledger(tx, now), await load_settings(tx, caller.place)
            if not settings.gifts:
                raise Refusal("gifts_off")
            giver = await wallet_of(ledger, caller.place, caller.member, settings)
            taker = await wallet_of(ledger, caller.place, to, settings)
            return await accounts.give(ledger, giver, taker, amount, caller.request), settings

        return await self._db.write(caller.guild_id, work)
