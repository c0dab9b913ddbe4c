"""`/casino roles`: listing roles for sale, as prizes, or as adding to the daily chips."""

from bot.casino.bank.claims import DailyRole
from bot.client import BlackjackBot
from bot.client.cog import AdminCog, click, command, confirms
from bot.features.roles.offers import Purpose, RoleOffer
from bot.refusal import Refusal
from bot.ui.context import Context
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


class Roles(AdminCog):
    @command("roles")
    async def roles(self, ctx: Context) -> None:
        await self.open_page(ctx)

    @click("roles")
    async def open_page(self, ctx: Context) -> None:
        storefront = await self.services.shop.storefront(ctx.caller)
        names = role_names(ctx.interaction, storefront.offers)
        doubts = doubts_about(ctx.interaction)
        await ctx.send_or_edit(roles_page(ctx.tr, storefront, names, doubts))

    @click("pick_role")
    async def pick(self, ctx: Context) -> None:
        if not ctx.chosen:
            await self.open_page(ctx)
            return
        role_id, shop = int(ctx.chosen[0]), self.services.shop
        storefront = await shop.storefront(ctx.caller)
        listed = (offer for offer in storefront.offers if offer.role_id == role_id)
        offer = next(listed, RoleOffer(role_id, Purpose.SHOP))
        offer = offer._replace(below_role=highest_role_of(ctx.interaction))
        shop.check(ctx.guild_id, offer, storefront.settings)
        name = role_names(ctx.interaction, [offer])[role_id]
        await ctx.send_modal(offer_form(ctx.tr, offer, name))

    @click("list_role")
    async def list_role(self, ctx: Context, role_id: int) -> None:
        entered = ctx.entered
        for listed in (await self.services.shop.storefront(ctx.caller)).offers:
            if listed.role_id == role_id:  # another admin may have changed it meanwhile
                entered = as_entered(listed) | ctx.changed
        offer = read_offer(ctx.tr, entered, role_id, highest_role_of(ctx.interaction))
        await self._list(ctx, offer, agreed_to_end=0)

    @click("displace_prizes")
    @confirms
    async def displace_prizes(
        self, ctx: Context, role_id: int, purpose: Purpose, price: int, days: int, ending: int
    ) -> None:
        offer = RoleOffer(role_id, purpose, price, days, highest_role_of(ctx.interaction))
        await self._list(ctx, offer, agreed_to_end=ending)

    @click("same_prizes")
    async def keep_prizes(self, ctx: Context) -> None:
        self.services.interactions.confirmations.cancel(ctx)
        await self.open_page(ctx)

    async def _list(self, ctx: Context, offer: RoleOffer, agreed_to_end: int) -> None:
        """`agreed_to_end` is the sum of the ids of the prize roles that the admin was warned of."""
        shop = self.services.shop
        storefront = await shop.storefront(ctx.caller)
        displaced = filter(offer.displaces, storefront.offers)
        prizes = [old for old in displaced if old.purpose is not Purpose.SHOP]
        if sum(old.role_id for old in prizes) in (0, agreed_to_end):
            await shop.list_role(ctx.caller, offer)
            await self.open_page(ctx)
        elif agreed_to_end:
            raise Refusal("prizes_changed")
        else:
            shop.check(ctx.guild_id, offer, storefront.settings)
            self.services.interactions.confirmations.ask_again(ctx)
            await ctx.edit_message(displacing_screen(ctx.tr, offer, prizes))

    @click("unlist_role")
    async def unlist_role(self, ctx: Context) -> None:
        await self.services.shop.unlist_role(ctx.caller, int(ctx.chosen[0]))
        await self.open_page(ctx)

    @click("daily_roles")
    async def open_daily_page(self, ctx: Context) -> None:
        storefront = await self.services.shop.storefront(ctx.caller)
        names = role_names(ctx.interaction, storefront.daily_roles)
        await ctx.edit_message(daily_roles_page(ctx.tr, storefront, names))

    @click("pick_daily_role")
    async def pick_daily_role(self, ctx: Context) -> None:
        if not ctx.chosen:
            await self.open_daily_page(ctx)
            return
        if (role_id := int(ctx.chosen[0])) == ctx.guild_id:
            raise Refusal("daily_for_everyone")
        if is_bot_missing(ctx.interaction):
            raise Refusal("bot_missing", link=invite_link(ctx.interaction.application_id))
        listed = dict((await self.services.shop.storefront(ctx.caller)).daily_roles)
        role = DailyRole(role_id, listed.get(role_id, 0))
        if not (name := role_names(ctx.interaction, [role]).get(role_id)):
            raise Refusal("role_deleted")
        await ctx.send_modal(daily_role_form(ctx.tr, role, name))

    @click("list_daily_role")
    async def list_daily_role(self, ctx: Context, role_id: int) -> None:
        role = read_daily_role(ctx.tr, ctx.entered, role_id)
        await self.services.shop.set_daily_role(ctx.caller, role)
        await self.open_daily_page(ctx)

    @click("unlist_daily_role")
    async def unlist_daily_role(self, ctx: Context) -> None:
        await self.services.shop.set_daily_role(ctx.caller, DailyRole(int(ctx.chosen[0]), 0))
        await self.open_daily_page(ctx)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Roles(bot.services))
