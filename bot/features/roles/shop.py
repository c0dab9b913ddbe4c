"""Listing roles, and buying them."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.casino.admin_log import log_action
from bot.casino.bank.claims import DailyRole
from bot.casino.bank.ledger import Account, Kind, Ledger
from bot.casino.bank.wallet import Wallet
from bot.casino.settings.daily_roles import daily_roles_of, save_daily_role
from bot.casino.settings.layers import Settings, load_settings
from bot.features.economy.cashier import peek_wallet_of, wallet_of
from bot.features.roles import member_roles
from bot.features.roles.member_roles import MemberRole, RoleState
from bot.features.roles.offers import (
    MAX_OFFERS,
    Purpose,
    RoleOffer,
    add_offer,
    offers_of,
    remove_offer,
)
from bot.features.roles.sync import RoleSync
from bot.refusal import Refusal
from bot.runtime.caller import Caller, Place
from bot.store.base import StoreError, Tx
from bot.store.service import Service, writes


class Storefront(NamedTuple):
    """A server's offers, with one member's wallet and the roles that they bought or won."""

    offers: list[RoleOffer]
    member_roles: list[MemberRole]
    wallet: Wallet
    settings: Settings
    problems: dict[int, Refusal]
    """Why some of the roles cannot be given just now."""
    cannot_play: Refusal | None = None
    """The bar or the break that keeps the member from buying."""
    daily_roles: Sequence[DailyRole] = ()

    def held_for(self, role_id: int) -> list[MemberRole]:
        return [member_role for member_role in self.member_roles if member_role.role_id == role_id]

    def latest_held_id(self, role_id: int) -> int:
        return max((member_role.id for member_role in self.held_for(role_id)), default=0)

    def is_owned(self, role_id: int, has: Collection[int]) -> bool:
        """Whether the member has the role, or has lost one that `RoleSync` will give back."""
        return role_id in has or bool(self.held_for(role_id))

    def can_extend(self, role_id: int) -> bool:
        """Whether more days can be bought.

        Only a role from a timed purchase or prize can be extended. One that the member got some
        other way would be taken from them when the days ran out.
        """
        held = self.held_for(role_id)
        return bool(held) and all(member_role.days for member_role in held)


class Order(NamedTuple):
    """What the member agreed to."""

    role_id: int
    price: int
    days: int
    latest_held_id: int
    """`Storefront.latest_held_id` when the order was shown, so that a double click buys once."""


@dataclass
class Shop(Service):
    role_sync: RoleSync

    async def storefront(self, caller: Caller) -> Storefront:
        now = self.clock.now()
        storefront = await self.db.read(lambda tx: _storefront(Ledger(tx, now), caller))
        offers, moderator_role = storefront.offers, storefront.settings.moderator_role
        problems = self.role_sync.discord.problems(caller.guild_id, offers, moderator_role)
        return storefront._replace(problems=problems)

    def check(self, guild_id: int, offer: RoleOffer, settings: Settings) -> None:
        self.role_sync.discord.check(guild_id, offer, settings.moderator_role)

    async def list_role(self, admin: Caller, offer: RoleOffer) -> None:
        """List a role, replacing its earlier listing and any other role for the same prize."""
        now, guild_id = self.clock.now(), admin.guild_id
        settings = await self.db.read(lambda tx: load_settings(tx, Place(guild_id)))
        self.check(guild_id, offer, settings)

        async def work(tx: Tx) -> None:
            act, note = f"role_{offer.purpose}", json.dumps({"days": offer.days})
            await log_action(
                tx, admin, now, act, target_id=offer.role_id, amount=offer.price, note=note
            )
            for old in await offers_of(tx, guild_id):
                if offer.displaces(old):
                    await _withdraw(tx, guild_id, old, now)
                elif old.role_id == offer.role_id:
                    await remove_offer(tx, guild_id, old.role_id)
            if len(await offers_of(tx, guild_id)) >= MAX_OFFERS:
                raise Refusal("too_many_roles", count=MAX_OFFERS)
            await add_offer(tx, guild_id, offer)
            await member_roles.relist(tx, guild_id, offer)

        await self.db.write(guild_id, work)

    @writes
    async def unlist_role(self, tx: Tx, admin: Caller, role_id: int) -> None:
        now, guild_id = self.clock.now(), admin.guild_id
        for offer in await offers_of(tx, guild_id):
            if offer.role_id == role_id:
                await log_action(tx, admin, now, "role_unlisted", target_id=role_id)
                await _withdraw(tx, guild_id, offer, now)

    @writes
    async def set_daily_role(self, tx: Tx, admin: Caller, role: DailyRole) -> None:
        act, now = "daily_role" if role.amount else "daily_role_removed", self.clock.now()
        await log_action(tx, admin, now, act, target_id=role.role_id, amount=role.amount)
        await save_daily_role(tx, admin.guild_id, role)

    async def holders(self, guild_id: int, role_id: int) -> int:
        """How many members have bought or won the role, and have it still."""
        return await self.db.read(lambda tx: member_roles.count_holders(tx, guild_id, role_id))

    async def quote(
        self, caller: Caller, role_id: int, has: Collection[int]
    ) -> tuple[Order, Storefront]:
        """Return the order to confirm, or refuse as `buy` would. `has` is the member's roles."""
        storefront = await self.storefront(caller)
        offer = _for_sale(storefront, role_id, has, self.clock.now())
        if role_id in storefront.problems:
            raise storefront.problems[role_id]
        return Order(
            role_id, offer.price, offer.days, storefront.latest_held_id(role_id)
        ), storefront

    async def buy(
        self, caller: Caller, order: Order, has: Collection[int]
    ) -> tuple[MemberRole, Refusal | None]:
        """Buy a role. Return the purchase as it then stands, and the cause if it was refunded."""
        await self.quote(caller, order.role_id, has)
        now = int(self.clock.now())

        async def work(tx: Tx) -> MemberRole:
            ledger = Ledger(tx, now)
            storefront = await _storefront(ledger, caller)
            offer = _for_sale(storefront, order.role_id, has, now)
            is_stale = order.latest_held_id != storefront.latest_held_id(offer.role_id)
            if is_stale or (order.price, order.days) != (offer.price, offer.days):
                raise Refusal("offer_changed")
            wallet = await wallet_of(ledger, caller.place, caller.member, storefront.settings)
            kept = wallet.not_for_gifts_after(0, 0, is_result=False)
            key, role = caller.request, str(offer.role_id)
            bought = await ledger.post(wallet, Account.SHOP, -offer.price, Kind.PURCHASE, key, role)
            spent = kept - wallet.not_for_gifts
            return await member_roles.add_member_role(
                tx, caller.guild_id, caller.member.id, offer, now, spent, -bought
            )

        member_role = await self.db.write(caller.guild_id, work)
        try:
            refusal = await self.role_sync.sync(member_role)
            return await self.db.read(
                lambda tx: member_roles.find_member_role(tx, member_role.id)
            ) or member_role, refusal
        except (StoreError, Refusal):  # it is paid for, so `RoleSync` will finish it
            return member_role, None


async def _storefront(ledger: Ledger, caller: Caller) -> Storefront:
    tx, guild_id, user_id = ledger.tx, caller.guild_id, caller.member.id
    wallet, settings = await peek_wallet_of(ledger, caller.place, user_id)
    held = await member_roles.held_or_pending(tx, guild_id, user_id)
    cannot_play = wallet.why_cannot_play(ledger.now)
    offers, daily_roles = await offers_of(tx, guild_id), await daily_roles_of(tx, guild_id)
    return Storefront(offers, held, wallet, settings, {}, cannot_play, daily_roles)


def _for_sale(storefront: Storefront, role_id: int, has: Collection[int], now: float) -> RoleOffer:
    offer = next((offer for offer in storefront.offers if offer.role_id == role_id), None)
    if offer is None or offer.purpose is not Purpose.SHOP:
        raise Refusal("offer_changed")
    storefront.wallet.require_may_play(now)
    if any(member_role.state == RoleState.GIVING for member_role in storefront.held_for(role_id)):
        raise Refusal("purchase_under_way")
    if storefront.is_owned(role_id, has) and not storefront.can_extend(role_id):
        raise Refusal("role_held", role=role_id)
    if storefront.wallet.balance < offer.price:
        raise Refusal("not_enough_chips", needed=offer.price, balance=storefront.wallet.balance)
    return offer


async def _withdraw(tx: Tx, guild_id: int, offer: RoleOffer, now: float) -> None:
    """Unlist a role. Buyers keep it, but a prize that nobody can win any more is taken back."""
    await remove_offer(tx, guild_id, offer.role_id)
    if offer.purpose is not Purpose.SHOP:
        await member_roles.award(tx, guild_id, offer.purpose, (), now)
