"""A member's wallet under a channel's settings: `/balance`, `/daily` and `/give`."""

from collections.abc import Collection
from typing import NamedTuple

from bot.casino.announcements import announce
from bot.casino.bank import accounts, claims
from bot.casino.bank.amounts import Amount
from bot.casino.bank.claims import Claim, NextClaim
from bot.casino.bank.fees import OpenEntry, unfinished_entries
from bot.casino.bank.ledger import Ledger
from bot.casino.bank.wallet import Wallet
from bot.casino.settings.allowance import free_chips_settings, load_allowance
from bot.casino.settings.layers import Settings, load_settings
from bot.features.economy import gifts
from bot.features.leaderboard.boards import Board, Scores, current_season
from bot.refusal import Refusal
from bot.runtime.caller import Caller, Member, Place
from bot.store.base import Tx
from bot.store.service import Service, reads, writes


class Overview(NamedTuple):
    wallet: Wallet
    settings: Settings
    upcoming: NextClaim | None
    is_ready: bool
    """Whether `upcoming` can be claimed now."""
    season: int
    is_ranked: bool
    cannot_play: Refusal | None
    forfeited: list[OpenEntry]
    """The member's forfeited entries in tournaments that are not over."""
    is_exchange_open: bool = False


async def wallet_of(ledger: Ledger, place: Place, member: Member, settings: Settings) -> Wallet:
    """Open the wallet of a member who acts in a channel, with that channel's starting chips."""
    source = await free_chips_settings(ledger.tx, place, settings)
    return await accounts.open_wallet(ledger, place.guild_id, *member, source.starting_chips)


async def server_wallet_of(ledger: Ledger, guild_id: int, member: Member) -> Wallet:
    """Open the wallet of a member whom someone else acts on, with the server's starting chips."""
    settings = await load_settings(ledger.tx, Place(guild_id))
    return await accounts.open_wallet(ledger, guild_id, *member, settings.starting_chips)


async def peek_wallet_of(ledger: Ledger, place: Place, user_id: int) -> tuple[Wallet, Settings]:
    """Return what `wallet_of` would, without storing anything, and the channel's settings."""
    settings = await load_settings(ledger.tx, place)
    chips = (await free_chips_settings(ledger.tx, place, settings)).starting_chips
    return await accounts.peek_wallet(ledger, place.guild_id, user_id, chips), settings


class Cashier(Service):
    async def settings(self, place: Place) -> Settings:
        return await self.db.read(lambda tx: load_settings(tx, place))

    @reads
    async def balance(self, tx: Tx, place: Place, user_id: int) -> tuple[Wallet, Settings]:
        return await peek_wallet_of(Ledger(tx, self.clock.now()), place, user_id)

    @reads
    async def overview(
        self, tx: Tx, place: Place, user_id: int, roles: Collection[int] = ()
    ) -> Overview:
        now = int(self.clock.now())
        wallet, settings = await peek_wallet_of(Ledger(tx, now), place, user_id)
        allowance = await load_allowance(tx, place, settings, wallet, roles)
        upcoming = claims.claim_to_show(wallet, allowance, now)
        is_ready = upcoming is not None and upcoming.at <= now
        season = await current_season(tx, place.guild_id)
        score = await Scores.live(place.guild_id, Board.CHIPS, season, now).of(tx, user_id)
        is_ranked, cannot_play = score is not None, wallet.why_cannot_play(now)
        entries = await unfinished_entries(tx, place.guild_id, user_id)
        forfeited = [entry for entry in entries if entry.has_forfeited]
        return Overview(
            wallet, settings, upcoming, is_ready, season, is_ranked, cannot_play, forfeited
        )

    @writes
    async def daily(self, tx: Tx, caller: Caller) -> tuple[Claim, Settings]:
        now = self.clock.now()
        ledger, settings = Ledger(tx, now), await load_settings(tx, caller.place)
        wallet = await wallet_of(ledger, caller.place, caller.member, settings)
        allowance = await load_allowance(tx, caller.place, settings, wallet, caller.roles)
        return await claims.claim(ledger, wallet, allowance, caller.request), settings

    @writes
    async def give(
        self, tx: Tx, caller: Caller, to: Member, amount: Amount
    ) -> tuple[int, Settings]:
        if to.id == caller.member.id:
            raise Refusal("gift_to_self")
        now, both = self.clock.now(), (caller.member, to)
        ledger, settings = Ledger(tx, now), await load_settings(tx, caller.place)
        if not settings.gifts:
            raise Refusal("gifts_off")
        giver = await wallet_of(ledger, caller.place, caller.member, settings)
        taker = await server_wallet_of(ledger, caller.guild_id, to)
        chips = await gifts.give(ledger, caller, giver, taker, amount, settings)
        if settings.log_channel and 0 < settings.log_gifts_from <= chips:
            place = Place(caller.guild_id, settings.log_channel)
            await announce(tx, place, "gift", caller.language, now, both, amount=chips)
        return chips, settings
