"""`/shop`: roles for chips."""

from bot.client import BlackjackBot
from bot.cog import Cog, click, command
from bot.roles.shop import Order
from bot.ui.member_roles import role_names
from bot.ui.views.roles import order_screen, receipt, shop_screen
from bot.ui.visit import Visit


class Shop(Cog):
    @command("shop")
    async def shop(self, visit: Visit) -> None:
        await self.storefront(visit)

    @click("shop")
    async def storefront(self, visit: Visit) -> None:
        storefront = await self.services.shop.storefront(visit.caller)
        words = visit.words_under(storefront.settings)
        names = role_names(visit.interaction, [*storefront.offers, *storefront.daily_roles])
        await visit.display(shop_screen(words, storefront, names, visit.caller.roles))

    @click("shop_pick")
    async def pick(self, visit: Visit) -> None:
        role_id = int(visit.chosen[0])
        order, storefront = await self.services.shop.quote(
            visit.caller, role_id, visit.caller.roles
        )
        await visit.update(order_screen(visit.words_under(storefront.settings), order, storefront))

    @click("buy")
    async def buy(self, visit: Visit, role_id: int, price: int, days: int, latest: int) -> None:
        words, order = await self.words_here(visit), Order(role_id, price, days, latest)
        grant, refusal = await self.services.shop.buy(visit.caller, order, visit.caller.roles)
        await visit.conclude(receipt(words, grant, refusal))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Shop(bot.services))
