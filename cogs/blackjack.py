"""Betting and playing: `/blackjack bet`, `/bj`, and the buttons of every table."""

from collections.abc import Awaitable
from typing import TypeVar

from bot.casino.bank.amounts import Amount, Percent
from bot.casino.tables.betting import Bet, Seating, Shown, bet_size
from bot.casino.tables.dealer import Step
from bot.casino.tables.table import SHARED
from bot.client import BlackjackBot
from bot.client.cog import TableCog, click, command
from bot.game.hand import Action
from bot.game.rules import MAX_SEATS
from bot.refusal import Refusal
from bot.ui.components import custom_id
from bot.ui.context import Context
from bot.ui.views.bet_forms import bet_form, insurance_form
from bot.ui.views.bet_suggestions import bet_suggestions
from bot.ui.views.rules import rules_screen
from bot.ui.views.table import table_words
from bot.ui.views.table_ids import table_custom_id, unpack_steps

T = TypeVar("T")


class _BettingCog(TableCog):
    async def place_bet(self, ctx: Context, bet: Bet, *, clicked: bool = False) -> None:
        """`clicked` is for a bet made on a message of the table that it is meant for."""
        ctx.require_to_post()
        presenter = self.services.live.presenter
        if clicked:
            bet = bet._replace(in_place=await presenter.is_newest(ctx))
        table, seating = await self.services.tables.bet(ctx.caller, bet)
        clicked = bet.in_place and table.slot == bet.slot

        note = ""
        tr = ctx.tr if table.is_private or not table.display.has_moved else table_words(table)
        if seating is Seating.STILL_PLAYING:
            note = tr("table.still_playing", name=ctx.caller.member.name)
            if clicked and not ctx.is_on_private_message:
                presenter.catch_up(ctx, table)
        elif seating is Seating.DEALT_INSTEAD:
            note = tr("table.seat_given_up")
        # A sealed bet is answered as a command is, since only the hand may show its amount.
        clicked &= seating not in (Seating.QUEUED, Seating.STILL_PLAYING, Seating.SEALED)
        await presenter.answer(ctx, table, clicked=clicked, is_bet=True, note=note)

    async def suggest_bet(
        self, ctx: Context, typed: str, slot: int | None = None
    ) -> dict[str, str]:
        ctx.require_to_post()
        bankroll = await self.services.tables.bankroll(ctx.caller, slot)
        settings = bankroll.settings
        if settings.solo == "off" and not bankroll.placed:
            shared = await self.services.tables.find(ctx.place, SHARED)
            if shared and len(shared.bets) >= settings.seats:
                return {}
        if settings.solo == "off" and slot:
            return {}
        return bet_suggestions(ctx.translator_with(settings), bankroll, typed)

    async def suggest_solo_bet(self, ctx: Context, typed: str) -> dict[str, str]:
        return await self.suggest_bet(ctx, typed, ctx.user_id)


class Shortcut(_BettingCog):
    @command("bj", amount=_BettingCog.suggest_bet)
    async def bet(self, ctx: Context, amount: str) -> None:
        await self.place_bet(ctx, Bet(await self.read_amount(ctx, amount)))


class Blackjack(_BettingCog):
    group = "blackjack"

    @command("bet", amount=_BettingCog.suggest_bet)
    async def bet(self, ctx: Context, amount: str) -> None:
        await self.place_bet(ctx, Bet(await self.read_amount(ctx, amount)))

    @command("solo", amount=_BettingCog.suggest_solo_bet)
    async def solo(self, ctx: Context, amount: str) -> None:
        await self.place_bet(ctx, Bet(await self.read_amount(ctx, amount), ctx.user_id))

    @command("table")
    async def table(self, ctx: Context) -> None:
        ctx.require_to_post()
        table = await self.services.tables.open(ctx.caller)
        presenter = self.services.live.presenter
        if table.tournament:
            await presenter.show_hand(ctx, table)
            return
        is_left_above = not (table.display.has_moved or table.has_stake(ctx.user_id))
        link = presenter.link_to(table) if is_left_above else None
        note = ctx.tr("table.just_posted", link=link) if link else ""
        await presenter.answer(ctx, table, clicked=False, note=note)

    @command("leave")
    async def leave(self, ctx: Context) -> None:
        await self.leave_by_button(ctx)

    @command("rules")
    async def rules(self, ctx: Context) -> None:
        settings = await self.settings_in_play(ctx)
        player_ev = await self.services.coach.player_ev(settings.rules)
        await ctx.send_private(rules_screen(ctx.translator_with(settings), settings, player_ev))

    # Moves

    @click("move")
    async def move(self, ctx: Context, number: int, step: int, action: Action) -> None:
        await self._move(ctx, number, step, action)

    @click("play")
    async def move_beside_others(self, ctx: Context, number: int, action: Action) -> None:
        await self._move(ctx, number, unpack_steps(ctx.first_component_id), action)

    @click("own_move")
    async def move_on_hand(self, ctx: Context, number: int, step: int, action: Action) -> None:
        await self._move(ctx, number, (step,) * MAX_SEATS, action)  # whichever seat is theirs

    @click("ace")
    async def answer_ace(self, ctx: Context, number: int, action: Action) -> None:
        await self._move(ctx, number, None, action)

    @click("insure_other")
    async def ask_insurance(self, ctx: Context, number: int) -> None:
        insurable = self.services.tables.insurable(ctx.caller, number, ctx.table_slot)
        most = await self._or_catch_up(ctx, insurable)
        submit = table_custom_id(ctx.table_slot, "insured", number)
        await ctx.send_modal(insurance_form(ctx.tr, most, submit))

    @click("insured")
    async def insure(self, ctx: Context, number: int) -> None:
        if isinstance(amount := await self._entered(ctx), Percent):
            raise Refusal("amount_needs_number")
        await self._move(ctx, number, None, Action.INSURE, amount)

    async def _move(
        self, ctx: Context, number: int, step: Step, action: Action, amount: Amount | None = None
    ) -> None:
        tables, slot = self.services.tables, ctx.table_slot
        move = tables.move(ctx.caller, number, step, action, amount, slot=slot)
        table = await self._or_catch_up(ctx, move)
        await self.services.live.presenter.answer(ctx, table, clicked=True)

    # Bets

    @click("again")
    async def bet_again(self, ctx: Context, number: int) -> None:
        await self._bet_or_ask(ctx, Bet(Shown.LAST_BET, SHARED, number), custom_id("joined"))

    @click("rebet")
    async def bet_named_amount(self, ctx: Context, number: int, user_id: int, amount: int) -> None:
        if user_id == ctx.user_id:
            await self.place_bet(ctx, Bet(amount, ctx.table_slot, number), clicked=True)
        else:
            await self.ask_bet(ctx)

    @click("solo")
    async def play_solo(self, ctx: Context, number: int) -> None:
        bet = Bet(Shown.LAST_BET, ctx.user_id, number)
        await self._bet_or_ask(ctx, bet, custom_id("bet_at", ctx.user_id))

    @click("solo_instead")
    async def take_bet_solo(self, ctx: Context, amount: int) -> None:
        await self.place_bet(ctx, Bet(amount, ctx.user_id, was_waiting=True))

    @click("join", "change")
    async def ask_bet(self, ctx: Context) -> None:
        await self._ask(ctx, table_custom_id(ctx.table_slot, "joined"))

    @click("rejoin")
    async def ask_bet_for_shared_table(self, ctx: Context) -> None:
        await self._ask(ctx, custom_id("bet_at", SHARED))

    @click("joined")
    async def bet_here(self, ctx: Context) -> None:
        bet = Bet(await self._entered(ctx), ctx.table_slot)
        await self.place_bet(ctx, bet, clicked=True)

    @click("bet_at")
    async def bet_at_other_table(self, ctx: Context, slot: int) -> None:
        slot = SHARED if slot == SHARED else ctx.user_id
        await self.place_bet(ctx, Bet(await self._entered(ctx), slot))

    @click("seal")
    async def ask_sealed_bet(self, ctx: Context) -> None:
        tables, slot = self.services.tables, ctx.table_slot
        bankroll = await tables.bankroll(ctx.caller, slot)
        own = await tables.current(ctx.caller)
        submit = table_custom_id(slot, "sealed", own.number if own else 0)
        await ctx.send_modal(bet_form(ctx.tr, bankroll, submit))

    @click("sealed")
    async def seal_bet(self, ctx: Context, number: int) -> None:
        bet = Bet(await self._entered(ctx), ctx.table_slot, number)
        await self.place_bet(ctx, bet, clicked=True)

    async def _bet_or_ask(self, ctx: Context, bet: Bet, submit: str) -> None:
        try:
            await self.place_bet(ctx, bet, clicked=bet.slot == SHARED)
        except Refusal as refusal:
            if refusal.reason != "no_amount_shown":
                raise
            await self._ask(ctx, submit)

    async def _entered(self, ctx: Context) -> Amount:
        return await self.read_amount(ctx, ctx.entered["amount"])

    async def _ask(self, ctx: Context, submit: str) -> None:
        if await self.services.tables.open_hand(ctx.caller):
            raise Refusal("hand_open")
        bankroll = await self.services.tables.bankroll(ctx.caller, SHARED)
        bet_size(bankroll.settings.min_bet, *bankroll)  # no form for one who can make no bet
        form = bet_form(ctx.tr, bankroll, submit)
        if bankroll.settings.solo != "off" and await self.services.tables.is_sent_solo(ctx.caller):
            form.title = ctx.tr("form.bet_solo")
        await ctx.send_modal(form)

    # The betting window

    @click("deal")
    async def deal(self, ctx: Context, number: int) -> None:
        request = self.services.tables.deal(ctx.caller, number)
        table = await self._or_catch_up(ctx, request, showed_round=False)
        await self.services.live.presenter.answer(ctx, table, clicked=True)

    @click("deal_now")
    async def deal_from_hand(self, ctx: Context, number: int) -> None:
        table = await self.services.tables.deal(ctx.caller, number)
        await self.services.live.presenter.answer(ctx, table, clicked=False)

    @click("leave")
    async def leave_by_button(self, ctx: Context) -> None:
        table, returned = await self.services.tables.leave(ctx.caller)
        tr = ctx.translator_with(table.settings)
        if table.is_playing(ctx.user_id):
            said = tr("notice.leaving")
        else:
            said = tr("notice.withdrawn" if returned else "notice.left", amount=returned)
        await self.tell(ctx, table, said)

    async def _or_catch_up(
        self, ctx: Context, request: Awaitable[T], *, showed_round: bool = True
    ) -> T:
        """A click on a table that shows an old state is refused, and brings it up to date."""
        try:
            return await request
        except Refusal as refusal:
            if refusal.reason != "stale":
                raise
            if table := await self.services.tables.find(ctx.place, ctx.table_slot):
                if not ctx.is_on_private_message:  # a hand is redrawn with its refusal
                    presenter = self.services.live.presenter
                    presenter.catch_up(ctx, table, showed_round=showed_round)
            else:
                settings = await self.services.cashier.settings(ctx.place)
                await ctx.edit_to_text(ctx.public_translator(settings)("table.closed"))
            raise


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Blackjack(bot.services))
    await bot.add_cog(Shortcut(bot.services))
