"""`/shop`: roles for chips."""

from bot.client import BlackjackBot
from bot.client.cog import Cog, click, command
from bot.features.roles.shop import Order
from bot.ui.context import Context
from bot.ui.member_roles import role_names
from bot.ui.views.roles import order_screen, receipt, shop_screen


class Shop(Cog):
    @command("shop")
    async def shop(self, ctx: Context) -> None:
        await self.storefront(ctx)

    @click("shop")
    async def storefront(self, ctx: Context) -> None:
        storefront = await self.services.shop.storefront(ctx.caller)
        tr = ctx.translator_with(storefront.settings)
        names = role_names(ctx.interaction, [*storefront.offers, *storefront.daily_roles])
        await ctx.send_or_edit(shop_screen(tr, storefront, names, ctx.caller.roles))

    @click("shop_pick")
    async def pick(self, ctx: Context) -> None:
        role_id = int(ctx.chosen[0])
        order, storefront = await self.services.shop.quote(ctx.caller, role_id, ctx.caller.roles)
        await ctx.edit_message(
            order_screen(ctx.translator_with(storefront.settings), order, storefront)
        )

    @click("buy")
    async def buy(self, ctx: Context, role_id: int, price: int, days: int, latest: int) -> None:
        tr, order = await self.channel_translator(ctx), Order(role_id, price, days, latest)
        member_role, refusal = await self.services.shop.buy(ctx.caller, order, ctx.caller.roles)
        await ctx.edit_to_text(receipt(tr, member_role, refusal))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Shop(bot.services))
