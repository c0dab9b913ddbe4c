"""`/exchange in` and `/exchange out`, which a bot without UnbelievaBoat's token does not have."""

from bot.client import BlackjackBot
from bot.client.cog import Cog, click, command
from bot.client.services import Services
from bot.features.exchange import service
from bot.features.exchange.transfers import Direction
from bot.ui.context import Context
from bot.ui.views.exchange import exchange_form, receipt_text


class Exchange(Cog):
    group = "exchange"

    def __init__(self, services: Services, exchange: service.Exchange) -> None:
        super().__init__(services)
        self._exchange = exchange

    @command("in")
    async def cash_in(self, ctx: Context, amount: str) -> None:
        await self._transfer(ctx, Direction.IN, amount)

    @command("out")
    async def cash_out(self, ctx: Context, amount: str) -> None:
        await self._transfer(ctx, Direction.OUT, amount)

    @click("exchange")
    async def ask_amount(self, ctx: Context) -> None:
        limits = await self._exchange.limits(ctx.caller, Direction.IN)
        await ctx.send_modal(exchange_form(ctx.tr, limits.terms.rate))

    @click("exchange_in")
    async def submit_amount(self, ctx: Context, rate: int) -> None:
        await self._transfer(ctx, Direction.IN, ctx.entered.get("amount", ""), rate)

    async def _transfer(
        self, ctx: Context, direction: Direction, typed: str, rate: int | None = None
    ) -> None:
        tr = ctx.tr
        amount = tr.read_amount(typed)
        receipt = await self._exchange.transfer(ctx.caller, direction, amount, rate)
        await ctx.send_text(receipt_text(tr, receipt, amount))


async def setup(bot: BlackjackBot) -> None:
    if bot.services.exchange:
        await bot.add_cog(Exchange(bot.services, bot.services.exchange))
