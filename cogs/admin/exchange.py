"""`/casino exchange`: its rate and cap, and the transfers in doubt."""

from contextlib import suppress

from bot.client import BlackjackBot
from bot.cog import AdminCog, click, command, confirms
from bot.exchange.cash import CashApi
from bot.exchange.oversight import require_valid
from bot.exchange.terms import ExchangeTerms
from bot.refusal import Refusal
from bot.services import Services
from bot.ui.i18n import Words
from bot.ui.views.exchange import SAME_CAP, opening_screen, settled_screen, state_screen
from bot.ui.visit import Visit


def _read(words: Words, typed: str) -> int:
    """What is no plain amount is given as -1, which is refused with the range that applies."""
    with suppress(Refusal):
        if isinstance(amount := words.read_amount(typed), int):
            return amount
    return -1


class RunExchange(AdminCog):
    def __init__(self, services: Services, api: CashApi) -> None:
        super().__init__(services)
        self._api = api
        self._admin = services.exchange_admin

    @command("exchange")
    async def exchange(self, visit: Visit, rate: str = "", daily_cap: str = "") -> None:
        words = visit.words
        new_rate, cap = (_read(words, typed) if typed else None for typed in (rate, daily_cap))
        if new_rate:
            overview = await self._admin.overview(visit.guild_id)
            terms = ExchangeTerms(new_rate, overview.terms.daily_cap if cap is None else cap)
            require_valid(terms)
            await self._api.require_access(visit.guild_id)
            if new_rate != overview.terms.rate:
                held = await self._admin.chips_in_wallets(visit.guild_id)
                rules = {settings.rules for settings in overview.layers}
                edges = [await self.services.coach.player_ev(each) for each in rules]
                is_generous = any(edge and edge > 0 for edge in edges)
                await visit.show(
                    opening_screen(words, overview, terms, held, is_generous=is_generous)
                )
                return
        if rate or daily_cap:
            await self._admin.set_terms(visit.caller, new_rate, cap)
        await self.show_state(visit)

    @click("exchange_open")
    @confirms
    async def open(self, visit: Visit, rate: int, daily_cap: int, shuffle: int) -> None:
        cap = None if daily_cap == SAME_CAP else daily_cap
        await self._admin.set_terms(visit.caller, rate, cap, shuffle=bool(shuffle))
        await self.show_state(visit)

    @click("exchange_shuffle")
    async def shuffle_every_round(self, visit: Visit) -> None:
        await self._admin.set_terms(visit.caller, shuffle=True)
        await self.show_state(visit)

    @click("settle")
    async def settle(self, visit: Visit, key: str, step: int, has_arrived: int) -> None:
        await self._admin.settle(visit.caller, key, step, has_arrived=bool(has_arrived))
        await visit.update(settled_screen(visit.words, key, has_arrived=bool(has_arrived)))

    @click("exchange_state")
    async def show_state(self, visit: Visit) -> None:
        await visit.display(state_screen(visit.words, await self._admin.overview(visit.guild_id)))


async def setup(bot: BlackjackBot) -> None:
    if bot.services.exchange:
        await bot.add_cog(RunExchange(bot.services, bot.services.exchange.api))
