"""Betting and playing: `/blackjack bet`, `/bj`, and the buttons of every table."""

from collections.abc import Awaitable
from typing import TypeVar

from bot.bank.amounts import Amount, Percent
from bot.client import BlackjackBot
from bot.cog import TableCog, click, command
from bot.game.hand import Action
from bot.game.rules import MAX_SEATS
from bot.refusal import Refusal
from bot.tables.betting import Bet, Seating, Shown, bet_size
from bot.tables.dealer import Step
from bot.tables.table import SHARED
from bot.ui.components import custom_id
from bot.ui.views.bet_forms import bet_form, insurance_form
from bot.ui.views.bet_suggestions import bet_suggestions
from bot.ui.views.rules import rules_screen
from bot.ui.views.table import table_words
from bot.ui.views.table_ids import table_custom_id, unpack_steps
from bot.ui.visit import Visit

T = TypeVar("T")


class _BettingCog(TableCog):
    async def place_bet(self, visit: Visit, bet: Bet, *, clicked: bool = False) -> None:
        """`clicked` is for a bet made on a message of the table that it is meant for."""
        visit.require_to_post()
        presenter = self.services.delivery.presenter
        if clicked:
            bet = bet._replace(in_place=await presenter.is_newest(visit))
        table, seating = await self.services.tables.bet(visit.caller, bet)
        clicked = bet.in_place and table.slot == bet.slot

        note = ""
        words = visit.words if table.is_private or not table.has_moved else table_words(table)
        if seating is Seating.STILL_PLAYING:
            note = words("table.still_playing", name=visit.caller.member.name)
            if clicked and not visit.is_on_private_message:
                presenter.catch_up(visit, table)
        elif seating is Seating.DEALT_INSTEAD:
            note = words("table.seat_given_up")
        if seating is Seating.SEALED:  # only the hand may show the amount
            await presenter.show_hand(visit, table)
        else:
            clicked &= seating not in (Seating.QUEUED, Seating.STILL_PLAYING)
            await presenter.answer(visit, table, clicked=clicked, note=note)

    async def suggest_bet(
        self, visit: Visit, typed: str, slot: int | None = None
    ) -> dict[str, str]:
        visit.require_to_post()
        bankroll = await self.services.tables.bankroll(visit.caller, slot)
        settings = bankroll.settings
        if settings.solo == "off" and not bankroll.placed:
            shared = await self.services.tables.find(visit.place, SHARED)
            if shared and len(shared.bets) >= settings.seats:
                return {}
        if settings.solo == "off" and slot:
            return {}
        return bet_suggestions(visit.words_under(settings), bankroll, typed)

    async def suggest_solo_bet(self, visit: Visit, typed: str) -> dict[str, str]:
        return await self.suggest_bet(visit, typed, visit.user_id)


class Shortcut(_BettingCog):
    @command("bj", amount=_BettingCog.suggest_bet)
    async def bet(self, visit: Visit, amount: str) -> None:
        await self.place_bet(visit, Bet(await self.read_amount(visit, amount)))


class Blackjack(_BettingCog):
    group = "blackjack"

    @command("bet", amount=_BettingCog.suggest_bet)
    async def bet(self, visit: Visit, amount: str) -> None:
        await self.place_bet(visit, Bet(await self.read_amount(visit, amount)))

    @command("solo", amount=_BettingCog.suggest_solo_bet)
    async def solo(self, visit: Visit, amount: str) -> None:
        await self.place_bet(visit, Bet(await self.read_amount(visit, amount), visit.user_id))

    @command("table")
    async def table(self, visit: Visit) -> None:
        visit.require_to_post()
        table = await self.services.tables.open(visit.caller)
        presenter = self.services.delivery.presenter
        if table.tournament:
            await presenter.show_hand(visit, table)
        else:
            await presenter.answer(visit, table, clicked=False)

    @command("leave")
    async def leave(self, visit: Visit) -> None:
        await self.leave_by_button(visit)

    @command("rules")
    async def rules(self, visit: Visit) -> None:
        settings = await self.settings_in_play(visit)
        player_ev = await self.services.coach.player_ev(settings.rules)
        await visit.show(rules_screen(visit.words_under(settings), settings, player_ev))

    # Moves

    @click("move")
    async def move(self, visit: Visit, number: int, step: int, action: Action) -> None:
        await self._move(visit, number, step, action)

    @click("play")
    async def move_beside_others(self, visit: Visit, number: int, action: Action) -> None:
        await self._move(visit, number, unpack_steps(visit.first_component_id), action)

    @click("own_move")
    async def move_on_hand(self, visit: Visit, number: int, step: int, action: Action) -> None:
        await self._move(visit, number, (step,) * MAX_SEATS, action)  # whichever seat is theirs

    @click("ace")
    async def answer_ace(self, visit: Visit, number: int, action: Action) -> None:
        await self._move(visit, number, None, action)

    @click("insure_other")
    async def ask_insurance(self, visit: Visit, number: int) -> None:
        insurable = self.services.tables.insurable(visit.caller, number, visit.table_slot)
        most = await self._or_catch_up(visit, insurable)
        submit = table_custom_id(visit.table_slot, "insured", number)
        await visit.ask(insurance_form(visit.words, most, submit))

    @click("insured")
    async def insure(self, visit: Visit, number: int) -> None:
        if isinstance(amount := await self._entered(visit), Percent):
            raise Refusal("insurance_percent")
        await self._move(visit, number, None, Action.INSURE, amount)

    async def _move(
        self, visit: Visit, number: int, step: Step, action: Action, amount: Amount | None = None
    ) -> None:
        tables, slot = self.services.tables, visit.table_slot
        move = tables.move(visit.caller, number, step, action, amount, slot=slot)
        table = await self._or_catch_up(visit, move)
        await self.services.delivery.presenter.answer(visit, table, clicked=True)

    # Bets

    @click("again")
    async def bet_again(self, visit: Visit, number: int) -> None:
        await self._bet_or_ask(visit, Bet(Shown.LAST_BET, SHARED, number), custom_id("joined"))

    @click("rebet")
    async def bet_named_amount(self, visit: Visit, number: int, user_id: int, amount: int) -> None:
        if user_id == visit.user_id:
            await self.place_bet(visit, Bet(amount, visit.table_slot, number), clicked=True)
        else:
            await self.ask_bet(visit)

    @click("solo")
    async def play_solo(self, visit: Visit, number: int) -> None:
        bet = Bet(Shown.LAST_BET, visit.user_id, number)
        await self._bet_or_ask(visit, bet, custom_id("bet_at", visit.user_id))

    @click("solo_instead")
    async def take_bet_solo(self, visit: Visit, amount: int) -> None:
        await self.place_bet(visit, Bet(amount, visit.user_id, was_waiting=True))

    @click("join", "change")
    async def ask_bet(self, visit: Visit) -> None:
        await self._ask(visit, table_custom_id(visit.table_slot, "joined"))

    @click("rejoin")
    async def ask_bet_for_shared_table(self, visit: Visit) -> None:
        await self._ask(visit, custom_id("bet_at", SHARED))

    @click("joined")
    async def bet_here(self, visit: Visit) -> None:
        bet = Bet(await self._entered(visit), visit.table_slot)
        await self.place_bet(visit, bet, clicked=True)

    @click("bet_at")
    async def bet_at_other_table(self, visit: Visit, slot: int) -> None:
        slot = SHARED if slot == SHARED else visit.user_id
        await self.place_bet(visit, Bet(await self._entered(visit), slot))

    @click("seal")
    async def ask_sealed_bet(self, visit: Visit) -> None:
        tables, slot = self.services.tables, visit.table_slot
        bankroll = await tables.bankroll(visit.caller, slot)
        own = await tables.current(visit.caller)
        submit = table_custom_id(slot, "sealed", own.number if own else 0)
        await visit.ask(bet_form(visit.words, bankroll, submit))

    @click("sealed")
    async def seal_bet(self, visit: Visit, number: int) -> None:
        bet = Bet(await self._entered(visit), visit.table_slot, number)
        await self.place_bet(visit, bet, clicked=True)

    async def _bet_or_ask(self, visit: Visit, bet: Bet, submit: str) -> None:
        try:
            await self.place_bet(visit, bet, clicked=bet.slot == SHARED)
        except Refusal as refusal:
            if refusal.reason != "no_amount_shown":
                raise
            await self._ask(visit, submit)

    async def _entered(self, visit: Visit) -> Amount:
        return await self.read_amount(visit, visit.entered["amount"])

    async def _ask(self, visit: Visit, submit: str) -> None:
        if await self.services.tables.open_hand(visit.caller):
            raise Refusal("hand_open")
        bankroll = await self.services.tables.bankroll(visit.caller, SHARED)
        bet_size(bankroll.settings.min_bet, *bankroll)  # no form for one who can make no bet
        form = bet_form(visit.words, bankroll, submit)
        if bankroll.settings.solo != "off" and await self.services.tables.is_sent_solo(
            visit.caller
        ):
            form.title = visit.words("form.bet_solo")
        await visit.ask(form)

    # The betting window

    @click("deal")
    async def deal(self, visit: Visit, number: int) -> None:
        request = self.services.tables.deal(visit.caller, number)
        table = await self._or_catch_up(visit, request, showed_round=False)
        await self.services.delivery.presenter.answer(visit, table, clicked=True)

    @click("deal_now")
    async def deal_from_hand(self, visit: Visit, number: int) -> None:
        table = await self.services.tables.deal(visit.caller, number)
        await self.services.delivery.presenter.answer(visit, table, clicked=False)

    @click("leave")
    async def leave_by_button(self, visit: Visit) -> None:
        table, returned = await self.services.tables.leave(visit.caller)
        words = visit.words_under(table.settings)
        if table.is_playing(visit.user_id):
            said = words("notice.leaving")
        else:
            said = words("notice.withdrawn" if returned else "notice.left", amount=returned)
        await self.tell(visit, table, said)

    async def _or_catch_up(
        self, visit: Visit, request: Awaitable[T], *, showed_round: bool = True
    ) -> T:
        """A click on a table that shows an old state is refused, and brings it up to date."""
        try:
            return await request
        except Refusal as refusal:
            if refusal.reason != "stale":
                raise
            if table := await self.services.tables.find(visit.place, visit.table_slot):
                if not visit.is_on_private_message:  # a hand is redrawn with its refusal
                    presenter = self.services.delivery.presenter
                    presenter.catch_up(visit, table, showed_round=showed_round)
            else:
                settings = await self.services.cashier.settings(visit.place)
                await visit.conclude(visit.public_words(settings)("table.closed"))
            raise


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Blackjack(bot.services))
    await bot.add_cog(Shortcut(bot.services))
