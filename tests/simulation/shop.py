"""Roles that are listed, bought and won, while Discord refuses requests and loses answers."""

from collections.abc import Awaitable, Callable
from random import Random

from bot.casino.bank.claims import DailyRole
from bot.features.roles.member_roles import RoleState
from bot.features.roles.offers import Purpose, RoleOffer
from bot.game.chips import CHIP
from bot.runtime.caller import Caller
from bot.store.base import Tx
from tests.simulation.witness import require
from tests.support.casino import BOSS, Casino
from tests.support.roles import Reply

FOR_SALE = (1, 2, 3)
PRIZES = {4: Purpose.LEADER, 5: Purpose.SEASON}

Deed = Callable[[Caller], Awaitable[int | None]]


class ShopDeeds:
    keenness = 8

    def __init__(self, casino: Casino, random: Random) -> None:
        self._casino = casino
        self._random = random
        casino.roles.reply = lambda: random.choices(list(Reply), (60, 15, 10, 10, 5))[0]
        self.weights = {
            self._buy_role: 2 * self.keenness,
            self._list_role: self.keenness,
            self._show_roles: self.keenness // 8,
            self._claim_with_role: 2,
        }

    def _list_role(self, _) -> Deed:
        random = self._random
        role_id = random.choice((*FOR_SALE, *FOR_SALE, *PRIZES))
        for_sale = RoleOffer(role_id, Purpose.SHOP, random.choice((5, 200)) * CHIP, role_id - 1)
        offer = RoleOffer(role_id, PRIZES[role_id]) if role_id in PRIZES else for_sale
        is_withdrawn = random.random() < 0.1

        async def deed(caller: Caller) -> None:
            shop, admin = self._casino.shop, caller._replace(member=BOSS)
            await (
                shop.unlist_role(admin, role_id) if is_withdrawn else shop.list_role(admin, offer)
            )

        return deed

    def _buy_role(self, _) -> Deed:
        choice = self._random.random()

        async def deed(caller: Caller) -> int | None:
            shop, has = (
                self._casino.shop,
                self._casino.roles.roles_of(caller.guild_id, caller.member.id),
            )
            listed = [offer.role_id for offer in (await shop.storefront(caller)).offers] or FOR_SALE
            order, _ = await shop.quote(caller, listed[int(choice * len(listed))], has)
            return (await shop.buy(caller, order, has))[0].price

        return deed

    def _show_roles(self, _) -> Deed:
        """A click can be older than a role, so the keeper is told of none and gives them again."""

        async def deed(caller: Caller) -> None:
            self._casino.role_sync.saw(caller)

        return deed

    def _claim_with_role(self, _) -> Deed:
        role = DailyRole(FOR_SALE[0], self._random.choice((0, 50)) * CHIP)

        async def deed(caller: Caller) -> None:
            await self._casino.shop.set_daily_role(caller._replace(member=BOSS), role)
            await self._casino.cashier.daily(caller._replace(roles=frozenset(FOR_SALE)))

        return deed

    async def check(self, tx: Tx) -> None:
        """Call when nothing is under way. The audit holds the ledger to these purchases."""
        discord, lasting, unsettled = self._casino.roles, set(), set()
        now = self._casino.clock.now()
        for member_role_id, *key, price, state, ends_at in await tx.all(
            "SELECT id, guild_id, user_id, role_id, price, state, ends_at FROM role_grants"
        ):
            if price and state != RoleState.GIVING:
                require(
                    (member_role_id in discord.given) == (state != RoleState.REFUNDED),
                    f"roles: purchase {member_role_id} is {state}, and Discord says otherwise",
                )
            if state == RoleState.HELD and (ends_at is None or ends_at > now):
                lasting.add(tuple(key))
            elif state in (RoleState.GIVING, RoleState.HELD):
                unsettled.add(tuple(key))
        require(not (lost := lasting - discord.held), f"roles: taken too soon: {lost}")
        # Role 1 is sold for good, and a member who deletes their data keeps it.
        stray = {key for key in discord.held - lasting - unsettled if key[2] != 1}
        require(not stray, f"roles: nothing will take these away: {stray}")
