"""`/exchange in` and `/exchange out`, which a bot without UnbelievaBoat's token does not have."""

from bot.client import BlackjackBot
from bot.cog import Cog, click, command
from bot.exchange import service
from bot.exchange.transfers import Direction
from bot.services import Services
from bot.ui.views.exchange import exchange_form, receipt_text
from bot.ui.visit import Visit


class Exchange(Cog):
    group = "exchange"

    def __init__(self, services: Services, exchange: service.Exchange) -> None:
        super().__init__(services)
        self._exchange = exchange

    @command("in")
    async def cash_in(self, visit: Visit, amount: str) -> None:
        await self._transfer(visit, Direction.IN, amount)

    @command("out")
    async def cash_out(self, visit: Visit, amount: str) -> None:
        await self._transfer(visit, Direction.OUT, amount)

    @click("exchange")
    async def ask_amount(self, visit: Visit) -> None:
        limits = await self._exchange.limits(visit.caller, Direction.IN)
        await visit.ask(exchange_form(visit.words, limits.terms.rate))

    @click("exchange_in")
    async def submit_amount(self, visit: Visit, rate: int) -> None:
        await self._transfer(visit, Direction.IN, visit.entered.get("amount", ""), rate)

    async def _transfer(
        self, visit: Visit, direction: Direction, typed: str, rate: int | None = None
    ) -> None:
        words = visit.words
        amount = words.read_amount(typed)
        limits = await self._exchange.limits(visit.caller, direction)
        receipt = await self._exchange.transfer(visit.caller, direction, amount, rate)
        await visit.say(receipt_text(words, receipt, amount, limits))


async def setup(bot: BlackjackBot) -> None:
    if bot.services.exchange:
        await bot.add_cog(Exchange(bot.services, bot.services.exchange))
