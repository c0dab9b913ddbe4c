"""`/casino roles`: listing roles for sale, as prizes, or as adding to the daily chips."""

from bot.bank.claims import DailyRole
from bot.client import BlackjackBot
from bot.cog import AdminCog, click, command, confirms
from bot.refusal import Refusal
from bot.roles.offers import Purpose, RoleOffer
from bot.ui.install import invite_link, is_bot_missing
from bot.ui.member_roles import doubts_about, highest_role_of, role_names
from bot.ui.views.roles import (
    as_entered,
    daily_role_form,
    daily_roles_page,
    displacing_screen,
    offer_form,
    read_daily_role,
    read_offer,
    roles_page,
)
from bot.ui.visit import Visit


class Roles(AdminCog):
    @command("roles")
    async def roles(self, visit: Visit) -> None:
        await self.open_page(visit)

    @click("roles")
    async def open_page(self, visit: Visit) -> None:
        storefront = await self.services.shop.storefront(visit.caller)
        names = role_names(visit.interaction, storefront.offers)
        doubts = doubts_about(visit.interaction)
        await visit.display(roles_page(visit.words, storefront, names, doubts))

    @click("pick_role")
    async def pick(self, visit: Visit) -> None:
        if not visit.chosen:
            await self.open_page(visit)
            return
        role_id, shop = int(visit.chosen[0]), self.services.shop
        storefront = await shop.storefront(visit.caller)
        listed = (offer for offer in storefront.offers if offer.role_id == role_id)
        offer = next(listed, RoleOffer(role_id, Purpose.SHOP))
        offer = offer._replace(below_role=highest_role_of(visit.interaction))
        shop.check(visit.guild_id, offer, storefront.settings)
        name = role_names(visit.interaction, [offer])[role_id]
        await visit.ask(offer_form(visit.words, offer, name))

    @click("list_role")
    async def list_role(self, visit: Visit, role_id: int) -> None:
        entered = visit.entered
        for listed in (await self.services.shop.storefront(visit.caller)).offers:
            if listed.role_id == role_id:  # another admin may have changed it meanwhile
                entered = as_entered(listed) | visit.changed
        offer = read_offer(visit.words, entered, role_id, highest_role_of(visit.interaction))
        await self._list(visit, offer, agreed_to_end=0)

    @click("displace_prizes")
    @confirms
    async def displace_prizes(
        self, visit: Visit, role_id: int, purpose: Purpose, price: int, days: int, ending: int
    ) -> None:
        offer = RoleOffer(role_id, purpose, price, days, highest_role_of(visit.interaction))
        await self._list(visit, offer, agreed_to_end=ending)

    @click("same_prizes")
    async def keep_prizes(self, visit: Visit) -> None:
        self.services.interactions.confirmations.cancel(visit)
        await self.open_page(visit)

    async def _list(self, visit: Visit, offer: RoleOffer, agreed_to_end: int) -> None:
        """`agreed_to_end` is the sum of the ids of the prize roles that the admin was warned of."""
        shop = self.services.shop
        storefront = await shop.storefront(visit.caller)
        displaced = filter(offer.displaces, storefront.offers)
        prizes = [old for old in displaced if old.purpose is not Purpose.SHOP]
        if sum(old.role_id for old in prizes) in (0, agreed_to_end):
            await shop.list_role(visit.caller, offer)
            await self.open_page(visit)
        elif agreed_to_end:
            raise Refusal("prizes_changed")
        else:
            shop.check(visit.guild_id, offer, storefront.settings)
            self.services.interactions.confirmations.ask_again(visit)
            await visit.update(displacing_screen(visit.words, offer, prizes))

    @click("unlist_role")
    async def unlist_role(self, visit: Visit) -> None:
        await self.services.shop.unlist_role(visit.caller, int(visit.chosen[0]))
        await self.open_page(visit)

    @click("daily_roles")
    async def open_daily_page(self, visit: Visit) -> None:
        storefront = await self.services.shop.storefront(visit.caller)
        names = role_names(visit.interaction, storefront.daily_roles)
        await visit.update(daily_roles_page(visit.words, storefront, names))

    @click("pick_daily_role")
    async def pick_daily_role(self, visit: Visit) -> None:
        if not visit.chosen:
            await self.open_daily_page(visit)
            return
        if (role_id := int(visit.chosen[0])) == visit.guild_id:
            raise Refusal("daily_for_everyone")
        if is_bot_missing(visit.interaction):
            raise Refusal("bot_missing", link=invite_link(visit.interaction.application_id))
        listed = dict((await self.services.shop.storefront(visit.caller)).daily_roles)
        role = DailyRole(role_id, listed.get(role_id, 0))
        if not (name := role_names(visit.interaction, [role]).get(role_id)):
            raise Refusal("role_deleted")
        await visit.ask(daily_role_form(visit.words, role, name))

    @click("list_daily_role")
    async def list_daily_role(self, visit: Visit, role_id: int) -> None:
        role = read_daily_role(visit.words, visit.entered, role_id)
        await self.services.shop.set_daily_role(visit.caller, role)
        await self.open_daily_page(visit)

    @click("unlist_daily_role")
    async def unlist_daily_role(self, visit: Visit) -> None:
        await self.services.shop.set_daily_role(visit.caller, DailyRole(int(visit.chosen[0]), 0))
        await self.open_daily_page(visit)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Roles(bot.services))
