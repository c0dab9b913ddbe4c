"""`/casino exchange`: its rate and cap, and the transfers in doubt."""

from contextlib import suppress

from bot.client import BlackjackBot
from bot.client.cog import AdminCog, click, command, confirms
from bot.client.services import Services
from bot.features.exchange.admin import require_valid
from bot.features.exchange.cash import CashApi
from bot.features.exchange.terms import ExchangeTerms
from bot.refusal import Refusal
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
                held = await self._admin.chips_in_wallets(ctx.guild_id)
                rules = {settings.rules for settings in overview.layers}
                edges = [await self.services.coach.player_ev(each) for each in rules]
                is_generous = any(edge and edge > 0 for edge in edges)
                await ctx.send_private(
                    opening_screen(tr, overview, terms, held, is_generous=is_generous)
                )
                return
        if rate or daily_cap:
            await self._admin.set_terms(ctx.caller, new_rate, cap)
        await self.show_state(ctx)

    @click("exchange_open")
    @confirms
    async def open(self, ctx: Context, rate: int, daily_cap: int, shuffle: int) -> None:
        cap = None if daily_cap == SAME_CAP else daily_cap
        await self._admin.set_terms(ctx.caller, rate, cap, shuffle=bool(shuffle))
        await self.show_state(ctx)

    @click("exchange_shuffle")
    async def shuffle_every_round(self, ctx: Context) -> None:
        await self._admin.set_terms(ctx.caller, shuffle=True)
        await self.show_state(ctx)

    @click("settle")
    async def settle(self, ctx: Context, key: str, step: int, has_arrived: int) -> None:
        await self._admin.settle(ctx.caller, key, step, has_arrived=bool(has_arrived))
        await ctx.edit_message(settled_screen(ctx.tr, key, has_arrived=bool(has_arrived)))

    @click("exchange_state")
    async def show_state(self, ctx: Context) -> None:
        await ctx.send_or_edit(state_screen(ctx.tr, await self._admin.overview(ctx.guild_id)))


async def setup(bot: BlackjackBot) -> None:
    if bot.services.exchange:
        await bot.add_cog(RunExchange(bot.services, bot.services.exchange.api))
