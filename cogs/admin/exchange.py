"""`/casino exchange`: its rate and cap, and the transfers in doubt."""

from contextlib import suppress

import discord

from bot.client import BlackjackBot
from bot.client.cog import AdminCog, click, command, confirms
from bot.client.services import Services
from bot.features.exchange.admin import require_valid
from bot.features.exchange.cash import CashApi
from bot.features.exchange.terms import ExchangeTerms
from bot.refusal import Refusal
from bot.ui.channels import categories_of
from bot.ui.context import Context
from bot.ui.i18n import Translator
from bot.ui.views.exchange import SAME_CAP, opening_screen, settled_screen, state_screen


def _read(tr: Translator, typed: str) -> int:
    """What is no plain amount is given as -1, which is refused with the range that applies."""
    with suppress(Refusal):
        if isinstance(amount := tr.read_amount(typed), int):
            return amount
    return -1


class RunExchange(AdminCog):
    def __init__(self, services: Services, api: CashApi) -> None:
        super().__init__(services)
        self._api = api
        self._admin = services.exchange_admin

    @command("exchange")
    async def exchange(self, ctx: Context, rate: str = "", daily_cap: str = "") -> None:
        tr = ctx.tr
        new_rate, cap = (_read(tr, typed) if typed else None for typed in (rate, daily_cap))
        if new_rate:
            overview = await self._admin.overview(ctx.guild_id)
            terms = ExchangeTerms(new_rate, overview.terms.daily_cap if cap is None else cap)
            require_valid(terms)
            await self._api.require_access(ctx.guild_id)
            if new_rate != overview.terms.rate:
                bought = await self._admin.bought_chips(ctx.guild_id)
                last_rate = await self._admin.last_rate(ctx.guild_id)
                await self._require_house_edge(ctx)
                await ctx.send_private(opening_screen(tr, overview.terms, terms, bought, last_rate))
                return
        if rate or daily_cap:
            await self._admin.set_terms(
                ctx.caller, new_rate, cap, categories=categories_of(ctx.interaction.guild)
            )
        await self.show_state(ctx)

    @click("exchange_open")
    @confirms
    async def open(self, ctx: Context, rate: int, daily_cap: int, _unused: int) -> None:
        cap = None if daily_cap == SAME_CAP else daily_cap
        await self._admin.set_terms(
            ctx.caller, rate, cap, categories=categories_of(ctx.interaction.guild)
        )
        await self.show_state(ctx)

    async def _require_house_edge(self, ctx: Context) -> None:
        categories = categories_of(ctx.interaction.guild)
        where = await self.services.house_edge.where_lacking(ctx.guild_id, categories)
        if where is not None:
            raise Refusal("exchange_rules_favour_player", where=where)

    @AdminCog.listener()
    async def on_ready(self) -> None:
        async def check_all() -> None:
            for guild_id in await self._admin.open_guilds():
                if guild := self.services.client.get_guild(guild_id):
                    await self._admin.close_if_rules_favour_player(guild_id, categories_of(guild))

        await self.services.housekeeping.tasks.run("Checking the rules of exchanges", check_all)

    @AdminCog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        """A channel that is moved takes on the rules of its new category."""
        if before.category_id != after.category_id:
            guild, check = after.guild, self._admin.close_if_rules_favour_player
            await self.services.housekeeping.tasks.run(
                f"Checking the rules of channel {after.id}",
                lambda: check(guild.id, categories_of(guild)),
            )

    @click("settle")
    async def settle(self, ctx: Context, key: str, step: int, has_arrived: int) -> None:
        doubt = await self._admin.settle(ctx.caller, key, step, has_arrived=bool(has_arrived))
        await ctx.edit_message(settled_screen(ctx.tr, doubt, has_arrived=bool(has_arrived)))

    @click("exchange_state")
    async def show_state(self, ctx: Context) -> None:
        await ctx.send_or_edit(state_screen(ctx.tr, await self._admin.overview(ctx.guild_id)))


async def setup(bot: BlackjackBot) -> None:
    if bot.services.exchange:
        await bot.add_cog(RunExchange(bot.services, bot.services.exchange.api))
