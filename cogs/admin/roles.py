"""`/casino roles`: listing roles for sale, or as prizes."""

from bot.client import BlackjackBot
from bot.cog import AdminCog, click, command
from bot.roles.offers import Purpose, RoleOffer
from bot.ui.member_roles import doubts_about, highest_role_of, role_names
from bot.ui.views.roles import as_entered, offer_form, read_offer, roles_page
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
        await self.services.shop.list_role(visit.caller, offer)
        await self.open_page(visit)

    @click("unlist_role")
    async def unlist_role(self, visit: Visit) -> None:
        await self.services.shop.unlist_role(visit.caller, int(visit.chosen[0]))
        await self.open_page(visit)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Roles(bot.services))
