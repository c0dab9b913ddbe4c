"""`/casino tournament`, `/blackjack challenge` and `tournaments`, and a lobby's buttons."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress

import discord
from discord.app_commands import Range

from bot.client import BlackjackBot
from bot.clock import DAY, MINUTE
from bot.cog import Cog, Date, ModeratorCog, RepeatOption, click, command, confirms, is_moderator
from bot.game.chips import CHIP
from bot.refusal import Refusal
from bot.schedule.dates import read_date
from bot.schedule.event import Recurrence, Repeat
from bot.tournaments.service import Terms, require_may_cancel
from bot.tournaments.tournament import MAX_ROUNDS, Tournament
from bot.ui.components import custom_id, text
from bot.ui.i18n import LANGUAGES, Words, words_for
from bot.ui.screen import Screen
from bot.ui.views.confirm import confirmation
from bot.ui.views.schedule import plan_tournament_screen, planned_tournament_text
from bot.ui.views.tournament import archive_screen, lobby_screen, standings_screen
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
        starts: Date = "",
        repeat: RepeatOption | None = None,
        mention: discord.Role | None = None,
        requires: discord.Role | None = None,
    ) -> None:
        visit.require_to_post()
        words, tournaments = await self.words_here(visit), self.services.tournaments
        required = requires.id if requires and not requires.is_default() else 0
        terms = Terms(_read_fee(words, fee), rounds, minutes * MINUTE, _read_fee(words, added))
        terms = terms._replace(required_role=required, mentioned_role=mention.id if mention else 0)
        _require_rank_for(visit, terms)
        if mention:
            _require_mentionable(visit, mention)
        if starts or repeat:
            now, zone = self.services.clock.now(), await self.time_zone(visit)
            at = int(now) + terms.starts_in
            if starts:
                at = await asyncio.to_thread(read_date, starts, now, zone, needs_time=True)
            when = Recurrence(at, Repeat(repeat or ""), zone)
            event = await tournaments.preview(visit.caller, terms, when)
            await visit.show(plan_tournament_screen(words, event))
            return
        tournament = await tournaments.create(visit.caller, terms)
        if mention:  # `Lobbies` posts it, as it does one from the schedule
            await visit.say(words("notice.see_below"))
        else:
            await self.services.delivery.lobbies.publish(visit, tournament)

    @click("plan")
    @confirms
    async def plan(
        self,
        visit: Visit,
        fee: int,
        rounds: int,
        minutes: int,
        added: int,
        required_role: int,
        mentioned_role: int,
        at: int,
        repeat: Repeat,
    ) -> None:
        terms = Terms(fee * CHIP, rounds, minutes * MINUTE, added * CHIP)
        terms = terms._replace(required_role=required_role, mentioned_role=mentioned_role)
        _require_rank_for(visit, terms)
        when = Recurrence(at, repeat, await self.time_zone(visit))
        # The question names the request, so that a second tap schedules nothing.
        moderator = visit.caller._replace(request=f"plan:{visit.message_id}")
        event = await self.services.tournaments.plan(moderator, terms, when)
        await visit.conclude(planned_tournament_text(await self.words_here(visit), event))


class Tournaments(Cog):
    group = "blackjack"

    @command("challenge")
    async def challenge(self, visit: Visit, fee: str, rounds: Range[int, 1, MAX_ROUNDS]) -> None:
        visit.require_to_post()
        chips = _read_fee(await self.words_here(visit), fee)
        tournament = await self.services.tournaments.challenge(visit.caller, chips, rounds)
        await self.services.delivery.lobbies.publish(visit, tournament)
        await self._give_receipt(visit, tournament)

    @command("tournaments")
    async def tournaments(self, visit: Visit, number: Range[int, 1, 10**9] | None = None) -> None:
        await visit.show(await self._private_copy(visit, number))

    @click("tournaments")
    async def turn_to(self, visit: Visit, page: int) -> None:
        await visit.update(await self._private_copy(visit, page + 1))

    @click("enter")
    async def enter(self, visit: Visit, number: int) -> None:
        change = self.services.tournaments.enter(visit.caller, number, visit.caller.roles)
        await self._give_receipt(visit, await self._change(visit, number, change))

    async def _give_receipt(self, visit: Visit, tournament: Tournament) -> None:
        """Its token brings the entrant their hand at the start."""
        words, fee = visit.words_under(tournament.settings), tournament.fee
        key = "notice.entered" if fee else "notice.entered_free"
        if receipt := await visit.show(Screen(text(words(key, fee=fee, at=tournament.starts_at)))):
            self.services.delivery.presenter.hands.promise(visit, receipt)

    @click("withdraw")
    async def withdraw(self, visit: Visit, number: int) -> None:
        change = self.services.tournaments.withdraw(visit.caller, number)
        tournament = await self._change(visit, number, change)
        words, fee = visit.words_under(tournament.settings), tournament.fee
        await visit.say(
            words("notice.entry_refunded" if fee else "notice.entry_withdrawn", fee=fee)
        )

    @click("start")
    async def start(self, visit: Visit, number: int) -> None:
        moderates = await is_moderator(self.services, visit)
        change = self.services.tournaments.start(visit.caller, number, is_moderator=moderates)
        await self._change(visit, number, change)

    @click("call_off")
    async def ask_to_cancel(self, visit: Visit, number: int) -> None:
        moderates = await is_moderator(self.services, visit)
        tournament, _ = await self.services.tournaments.find(visit.guild_id, number)
        with self.services.delivery.lobbies.mending(visit, number):
            require_may_cancel(visit.caller, tournament, is_moderator=moderates)
        words, confirm = visit.words, custom_id("called_off", number)
        question = words("tournament.cancel_question", number=number)
        await visit.show(confirmation(words, question, words("button.call_off"), confirm))

    @click("called_off")
    @confirms
    async def cancel(self, visit: Visit, number: int) -> None:
        moderates = await is_moderator(self.services, visit)
        await self.services.tournaments.cancel(visit.caller, number, is_moderator=moderates)
        await visit.conclude(visit.words("tournament.called_off"))

    async def _change(self, visit: Visit, number: int, change: Awaitable[Tournament]) -> Tournament:
        """Whichever copy of the lobby was clicked shows the change."""
        tournament = await self.services.delivery.lobbies.answer(visit, number, change)
        if visit.message_id != tournament.message_id:
            is_private = visit.is_on_private_message
            shown = await self._private_copy(visit, number) if is_private else None
            await visit.update(shown or lobby_screen(tournament))
        return tournament

    async def _private_copy(self, visit: Visit, number: int | None) -> Screen:
        tournament, last = await self.services.tournaments.find(visit.guild_id, number)
        words = visit.words_under(tournament.settings)
        return archive_screen(words, tournament, last, visit.user_id)

    @click("my_table")
    async def my_table(self, visit: Visit, number: int) -> None:
        with self.services.delivery.lobbies.mending(visit, number):
            table = await self.services.tournaments.table_of(visit.caller, number)
        await self.services.delivery.presenter.show_hand(visit, table)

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


def _read_fee(words: Words, typed: str) -> int:
    if typed.strip().lower() in (words_for(each)("tournament.no_fee") for each in LANGUAGES):
        return 0
    with suppress(Refusal):  # its advice is for a bet, which can be `half` or `all`
        if isinstance(amount := words.read_amount(typed), int):
            return amount
    raise Refusal("tournament_needs_number", typed=typed)


def _require_rank_for(visit: Visit, terms: Terms) -> None:
    if terms.added and not visit.caller.manages_server:
        raise Refusal("admins_add_to_pool")
    if terms.mentioned_role and not visit.caller.manages_server:
        raise Refusal("admins_mention")


def _require_mentionable(visit: Visit, role: discord.Role) -> None:
    if role.is_default():
        raise Refusal("mention_everyone")
    if not (role.mentionable or visit.interaction.app_permissions.mention_everyone):
        raise Refusal("role_not_mentionable", role=role.id)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(RunTournaments(bot.services))
    await bot.add_cog(Tournaments(bot.services))
