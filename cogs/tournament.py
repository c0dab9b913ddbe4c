"""`/casino tournament`, `/blackjack challenge` and `tournaments`, and a lobby's buttons."""

from collections.abc import Awaitable
from contextlib import suppress

import discord
from discord.app_commands import Range

from bot.casino.bank.notation import fold
from bot.casino.settings.layers import MAX_BET
from bot.client import BlackjackBot
from bot.client.cog import (
    Cog,
    Date,
    ModeratorCog,
    RepeatOption,
    click,
    command,
    confirms,
    is_moderator,
)
from bot.clock import DAY, MINUTE
from bot.features.schedule.dates import Moment
from bot.features.schedule.entry import Recurrence, Repeat
from bot.features.tournaments.opening import Terms
from bot.features.tournaments.service import require_may_cancel
from bot.features.tournaments.storage import TournamentKey
from bot.features.tournaments.tournament import MAX_ROUNDS, Tournament
from bot.game.chips import CHIP
from bot.refusal import Refusal
from bot.runtime.catalogs import LANGUAGES, vocabulary
from bot.ui.components import Component, custom_id, text
from bot.ui.context import Context
from bot.ui.i18n import Translator
from bot.ui.screen import Screen
from bot.ui.views.confirm import confirmation
from bot.ui.views.schedule import (
    coming_up,
    plan_tournament_screen,
    planned_tournament_text,
    recurrence_from,
)
from bot.ui.views.tournaments import archive_screen, lobby_screen, standings_screen

DEFAULT_MINUTES = 10
MAX_MINUTES = 7 * DAY // MINUTE


class RunTournaments(ModeratorCog):
    @command("tournament", starts=Cog.suggest_start)
    async def tournament(
        self,
        ctx: Context,
        fee: str,
        rounds: Range[int, 1, MAX_ROUNDS],
        minutes: Range[int, 1, MAX_MINUTES] = DEFAULT_MINUTES,
        added: str = "0",
        starts: Date = "",
        repeat: RepeatOption | None = None,
        mention: discord.Role | None = None,
        requires: discord.Role | None = None,
    ) -> None:
        ctx.require_to_post()
        tr, tournaments = await self.channel_translator(ctx), self.services.tournaments
        required = requires.id if requires and not requires.is_default() else 0
        terms = Terms(_read_fee(tr, fee), rounds, minutes * MINUTE, _read_fee(tr, added))
        terms = terms._replace(required_role=required, mentioned_role=mention.id if mention else 0)
        _require_rank_for(ctx, terms)
        if mention:
            _require_mentionable(ctx, mention)
        if starts or repeat:
            reader = await self.date_reader(ctx)
            start = Moment(reader.now + terms.starts_in, reader.zone)
            if starts:
                start = reader.read(starts, needs_time=True)
            when = Recurrence(start.at, Repeat(repeat or ""), start.zone, start.ends_day)
            entry = await tournaments.preview(ctx.caller, terms, when)
            await ctx.send_private(plan_tournament_screen(tr, entry, reader.zone))
            return
        tournament = await tournaments.create(ctx.caller, terms)
        if mention:  # `Lobbies` posts it, as it does one from the schedule
            await ctx.send_text(tr("notice.see_below"))
        else:
            await self.services.live.lobbies.publish(ctx, tournament)

    @click("plan")
    @confirms
    async def plan(
        self,
        ctx: Context,
        fee: int,
        rounds: int,
        minutes: int,
        added: int,
        required_role: int,
        mentioned_role: int,
        at: int,
        repeat: str,
    ) -> None:
        terms = Terms(fee * CHIP, rounds, minutes * MINUTE, added * CHIP)
        terms = terms._replace(required_role=required_role, mentioned_role=mentioned_role)
        _require_rank_for(ctx, terms)
        when = recurrence_from(at, repeat, await self.time_zone(ctx))
        # The question names the request, so that a second tap schedules nothing.
        moderator = ctx.caller._replace(request=f"plan:{ctx.message_id}")
        entry = await self.services.tournaments.plan(moderator, terms, when)
        await ctx.edit_to_text(planned_tournament_text(await self.channel_translator(ctx), entry))


class Tournaments(Cog):
    group = "blackjack"

    @command("challenge")
    async def challenge(self, ctx: Context, fee: str, rounds: Range[int, 1, MAX_ROUNDS]) -> None:
        ctx.require_to_post()
        chips = _read_fee(await self.channel_translator(ctx), fee)
        tournament = await self.services.tournaments.challenge(ctx.caller, chips, rounds)
        await self.services.live.lobbies.publish(ctx, tournament)
        await self._give_receipt(ctx, tournament)

    @command("tournaments")
    async def tournaments(self, ctx: Context, number: Range[int, 1, 10**9] | None = None) -> None:
        try:
            screen = await self._private_copy(ctx, number)
        except Refusal as refusal:
            if refusal.reason != "no_tournaments" or not (coming := await self._coming_up(ctx)):
                raise
            screen = Screen(coming)
        await ctx.send_private(screen)

    async def _coming_up(self, ctx: Context) -> Component | None:
        return coming_up(ctx.tr, await self.services.schedule.entries(ctx.guild_id))

    @click("tournaments")
    async def turn_to(self, ctx: Context, page: int) -> None:
        await ctx.edit_message(await self._private_copy(ctx, page + 1))

    @click("enter")
    async def enter(self, ctx: Context, number: int) -> None:
        """The click's own answer is the receipt, since a channel allows few follow-ups a minute.

        `Lobbies` shows the entry, in one edit for all who enter at once.
        """
        with self.services.live.lobbies.mending(ctx, number):
            tournament = await self.services.tournaments.enter(ctx.caller, number, ctx.caller.roles)
        if ctx.is_on_private_message and ctx.message_id:
            await ctx.edit_message(await self._private_copy(ctx, number))
            await self._keep_receipt(ctx, ctx.message_id, number)
        else:
            await self._give_receipt(ctx, tournament)

    async def _give_receipt(self, ctx: Context, tournament: Tournament) -> None:
        """Its token brings the entrant their hand at the start."""
        tr, fee = ctx.translator_with(tournament.settings), tournament.fee
        key = "notice.entered" if fee else "notice.entered_free"
        if receipt := await ctx.send_private(
            Screen(text(tr(key, fee=fee, at=tournament.starts_at)))
        ):
            await self._keep_receipt(ctx, receipt, tournament.number)

    async def _keep_receipt(self, ctx: Context, message_id: int, number: int) -> None:
        if latest := await self.services.tournaments.stored(TournamentKey(ctx.guild_id, number)):
            self.services.live.presenter.keep_receipt(ctx, message_id, latest)

    @click("withdraw")
    async def withdraw(self, ctx: Context, number: int) -> None:
        receipts = self.services.live.presenter.hands.receipts
        receipts.spare(TournamentKey(ctx.guild_id, number), ctx.user_id, ctx.message_id)
        with self.services.live.lobbies.mending(ctx, number):
            tournament = await self.services.tournaments.withdraw(ctx.caller, number)
        if ctx.is_on_private_message:
            await ctx.edit_message(await self._private_copy(ctx, number))
        tr, fee = ctx.translator_with(tournament.settings), tournament.fee
        await ctx.send_text(
            tr("notice.entry_refunded" if fee else "notice.entry_withdrawn", fee=fee)
        )

    @click("start")
    async def start(self, ctx: Context, number: int) -> None:
        moderates = await is_moderator(self.services, ctx)
        change = self.services.tournaments.start(ctx.caller, number, is_moderator=moderates)
        await self._change(ctx, number, change)

    @click("call_off")
    async def ask_to_cancel(self, ctx: Context, number: int) -> None:
        moderates = await is_moderator(self.services, ctx)
        tournament, _ = await self.services.tournaments.find(ctx.guild_id, number)
        with self.services.live.lobbies.mending(ctx, number):
            require_may_cancel(ctx.caller, tournament, is_moderator=moderates)
        tr, confirm = ctx.tr, custom_id("called_off", number)
        question = tr("tournament.cancel_question", title=tournament.title)
        await ctx.send_private(confirmation(tr, question, tr("button.call_off"), confirm))

    @click("called_off")
    @confirms
    async def cancel(self, ctx: Context, number: int) -> None:
        moderates = await is_moderator(self.services, ctx)
        ended = await self.services.tournaments.cancel(ctx.caller, number, is_moderator=moderates)
        await ctx.edit_to_text(ctx.tr("tournament.called_off", title=ended.title))

    async def _change(self, ctx: Context, number: int, change: Awaitable[Tournament]) -> Tournament:
        """Whichever copy of the lobby was clicked shows the change."""
        tournament = await self.services.live.lobbies.answer(ctx, number, change)
        if ctx.message_id != tournament.message_id:
            is_private = ctx.is_on_private_message
            shown = await self._private_copy(ctx, number) if is_private else None
            await ctx.edit_message(shown or lobby_screen(tournament))
        return tournament

    async def _private_copy(self, ctx: Context, number: int | None) -> Screen:
        tournament, last = await self.services.tournaments.find(ctx.guild_id, number)
        tr = ctx.translator_with(tournament.settings)
        archive = archive_screen(tr, tournament, last, ctx.user_id)
        coming = await self._coming_up(ctx) if tournament.number == last else None
        return Screen(*archive.to_components(), coming)

    @click("my_table")
    async def my_table(self, ctx: Context, number: int) -> None:
        with self.services.live.lobbies.mending(ctx, number):
            table = await self.services.tournaments.table_of(ctx.caller, number)
        await self.services.live.presenter.show_hand(ctx, table)

    @click("standings")
    async def standings(self, ctx: Context, number: int) -> None:
        await ctx.send_private(await self._standings(ctx, number, 0))

    @click("standings_page")
    async def turn_standings(self, ctx: Context, number: int, page: int) -> None:
        await ctx.edit_message(await self._standings(ctx, number, page))

    async def _standings(self, ctx: Context, number: int, page: int) -> Screen:
        tournament, _ = await self.services.tournaments.find(ctx.guild_id, number)
        tr = ctx.translator_with(tournament.settings)
        return standings_screen(tr, tournament, ctx.user_id, page)


def _read_fee(tr: Translator, typed: str) -> int:
    free = {fold(vocabulary(each).get("tournament.no_fee", "0")) for each in LANGUAGES}
    if fold(typed) in free:
        return 0
    with suppress(Refusal):  # its advice is for a bet, which can be `half` or `all`
        if isinstance(amount := tr.read_amount(typed), int):
            return amount
    raise Refusal("tournament_amount", typed=typed, most=MAX_BET)


def _require_rank_for(ctx: Context, terms: Terms) -> None:
    if (terms.added or terms.mentioned_role) and not ctx.caller.manages_server:
        raise Refusal("admins_option")


def _require_mentionable(ctx: Context, role: discord.Role) -> None:
    if role.is_default():
        raise Refusal("role_is_everyone")
    if not (role.mentionable or ctx.interaction.app_permissions.mention_everyone):
        raise Refusal("role_not_mentionable", role=role.id)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(RunTournaments(bot.services))
    await bot.add_cog(Tournaments(bot.services))
