"""`/casino tournament`, the buttons of its lobby, and `/blackjack tournaments`."""

from discord.app_commands import Range

from bot.bank.amounts import Amount
from bot.client import BlackjackBot
from bot.clock import DAY, MINUTE
from bot.cog import Cog, ModeratorCog, click, command, confirms
from bot.refusal import Refusal
from bot.tournaments.service import Terms, require_may_cancel
from bot.tournaments.tournament import MAX_ROUNDS
from bot.ui.components import custom_id
from bot.ui.screen import Screen
from bot.ui.views.bet_forms import seat_receipt
from bot.ui.views.confirm import confirmation
from bot.ui.views.tournament import archive_screen, standings_screen
from bot.ui.visit import Visit

DEFAULT_MINUTES = 10
MAX_MINUTES = 7 * DAY // MINUTE


class RunTournaments(ModeratorCog):
    @command("tournament")
    async def tournament(
        self,
        visit: Visit,
        fee: str,
        rounds: Range[int, 1, MAX_ROUNDS],
        minutes: Range[int, 1, MAX_MINUTES] = DEFAULT_MINUTES,
        added: str = "0",
    ) -> None:
        visit.require_to_post()
        words = await self.words_here(visit)
        fee_chips, added_chips = (_number(words.read_amount(typed)) for typed in (fee, added))
        if added_chips and not visit.interaction.permissions.manage_guild:
            raise Refusal("admins_add_to_pool")
        terms = Terms(fee_chips, rounds, minutes * MINUTE, added_chips)
        tournament = await self.services.tournaments.create(visit.caller, terms)
        await self.services.delivery.lobbies.publish(visit, tournament)

    @click("start")
    async def start(self, visit: Visit, number: int) -> None:
        change = self.services.tournaments.start(visit.caller, number)
        tournament = await self.services.delivery.lobbies.answer(visit, number, change)
        if visit.message_id != tournament.message_id:
            await visit.update(archive_screen(await self.words_here(visit), tournament, number))

    @click("call_off")
    async def ask_to_cancel(self, visit: Visit, number: int) -> None:
        tournament, _ = await self.services.tournaments.find(visit.guild_id, number)
        with self.services.delivery.lobbies.mending(visit, number):
            require_may_cancel(visit.caller, tournament)
        words, confirm = visit.words, custom_id("called_off", number)
        question = words("tournament.cancel_question", number=number)
        await visit.show(confirmation(words, question, words("button.call_off"), confirm))

    @click("called_off")
    @confirms
    async def cancel(self, visit: Visit, number: int) -> None:
        await self.services.tournaments.cancel(visit.caller, number)
        await visit.conclude(visit.words("tournament.called_off"))


class Tournaments(Cog):
    group = "blackjack"

    @command("tournaments")
    async def tournaments(self, visit: Visit, number: Range[int, 1, 10**9] | None = None) -> None:
        tournament, last = await self.services.tournaments.find(visit.guild_id, number)
        await visit.show(archive_screen(visit.words_under(tournament.settings), tournament, last))

    @click("tournaments")
    async def turn_to(self, visit: Visit, page: int) -> None:
        tournament, last = await self.services.tournaments.find(visit.guild_id, page + 1)
        await visit.update(archive_screen(visit.words_under(tournament.settings), tournament, last))

    @click("enter")
    async def enter(self, visit: Visit, number: int) -> None:
        change = self.services.tournaments.enter(visit.caller, number)
        tournament = await self.services.delivery.lobbies.answer(visit, number, change)
        words, fee = visit.words_under(tournament.settings), tournament.fee
        key = "notice.entered" if fee else "notice.entered_free"
        await visit.say(words(key, fee=fee, at=tournament.starts_at))

    @click("withdraw")
    async def withdraw(self, visit: Visit, number: int) -> None:
        change = self.services.tournaments.withdraw(visit.caller, number)
        tournament = await self.services.delivery.lobbies.answer(visit, number, change)
        words, fee = visit.words_under(tournament.settings), tournament.fee
        await visit.say(
            words("notice.entry_refunded" if fee else "notice.entry_withdrawn", fee=fee)
        )

    @click("my_table")
    async def my_table(self, visit: Visit, number: int) -> None:
        with self.services.delivery.lobbies.mending(visit, number):
            table = await self.services.tournaments.table_of(visit.caller, number)
        link = self.services.delivery.presenter.link_to(table)
        await visit.show(seat_receipt(visit.words, table, visit.user_id, link))

    @click("standings")
    async def standings(self, visit: Visit, number: int) -> None:
        await visit.show(await self._standings(visit, number, 0))

    @click("standings_page")
    async def turn_standings(self, visit: Visit, number: int, page: int) -> None:
        await visit.update(await self._standings(visit, number, page))

    async def _standings(self, visit: Visit, number: int, page: int) -> Screen:
        tournament, _ = await self.services.tournaments.find(visit.guild_id, number)
        words = visit.words_under(tournament.settings)
        return standings_screen(words, tournament, visit.user_id, page)


def _number(amount: Amount) -> int:
    if not isinstance(amount, int):
        raise Refusal("tournament_needs_number")
    return amount


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(RunTournaments(bot.services))
    await bot.add_cog(Tournaments(bot.services))
