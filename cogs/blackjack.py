"""Betting and playing."""

from collections.abc import Awaitable
from typing import TypeVar

from bot.bank.amounts import Amount, parse_amount
from bot.client import BlackjackBot
from bot.cog import Cog, click, command
from bot.game.hand import Action
from bot.refusal import Refusal
from bot.tables.betting import Seating
from bot.tables.table import Table
from bot.ui.views.controls import bet_form, insurance_form
from bot.ui.views.rules import rules_screen
from bot.ui.views.table import table_words
from bot.ui.visit import Visit

T = TypeVar("T")


class Blackjack(Cog):
    group = "blackjack"

    @command("bet")
    async def bet(self, visit: Visit, amount: str) -> None:
        await self._bet(visit, parse_amount(amount))

    @command("table")
    async def table(self, visit: Visit) -> None:
        _require_access(visit)
        table, opened = await self.services.tables.open(visit.caller)
        await self.services.presenter.post(visit, table, retire=not opened)

    @command("leave")
    async def leave(self, visit: Visit) -> None:
        await self._leave(visit)

    @command("rules")
    async def rules(self, visit: Visit) -> None:
        settings = await self.settings_in_play(visit)
        player_ev = await self.player_ev(settings.rules)
        await visit.show(rules_screen(visit.words_under(settings), settings, player_ev))

    @click("move")
    async def move(self, visit: Visit, number: int, step: int, action: Action) -> None:
        await self._play(visit, self.services.tables.move(visit.caller, number, step, action))

    @click("ace")
    async def answer_ace(self, visit: Visit, number: int, action: Action) -> None:
        await self._play(visit, self.services.tables.move(visit.caller, number, None, action))

    @click("insure_other")
    async def ask_insurance(self, visit: Visit, number: int) -> None:
        most = await self._or_catch_up(visit, self.services.tables.insurable(visit.caller, number))
        await visit.ask(insurance_form(visit.words, number, most))

    @click("insured")
    async def insure(self, visit: Visit, number: int) -> None:
        amount = parse_amount(visit.entered["amount"])
        move = self.services.tables.move(visit.caller, number, None, Action.INSURE, amount)
        await self._play(visit, move)

    @click("deal")
    async def deal(self, visit: Visit, number: int) -> None:
        await self._play(visit, self.services.tables.deal(visit.caller, number))

    @click("again")
    async def bet_again(self, visit: Visit, number: int) -> None:
        await self._bet(visit, None, after_round=number)

    @click("join")
    async def ask_bet(self, visit: Visit) -> None:
        await visit.ask(bet_form(visit.words))

    @click("joined")
    async def join(self, visit: Visit) -> None:
        await self._bet(visit, parse_amount(visit.entered["amount"]))

    @click("leave")
    async def leave_by_button(self, visit: Visit) -> None:
        await self._leave(visit)

    async def _bet(
        self, visit: Visit, amount: Amount | None, after_round: int | None = None
    ) -> None:
        _require_access(visit)
        presenter = self.services.presenter
        in_place = await presenter.is_current(visit.place, visit.message_id)
        table, seating = await self._or_catch_up(
            visit,
            self.services.tables.bet(
                visit.caller, amount, in_place=in_place, after_round=after_round
            ),
        )
        if seating is Seating.STILL_PLAYING and in_place:
            presenter.catch_up(visit, table)
            raise Refusal("still_playing")
        if seating is Seating.STILL_PLAYING:
            note = table_words(table)("table.still_playing", name=visit.caller.member.name)
            await presenter.post(visit, table, retire=True, note=note)
        elif in_place and seating is not Seating.QUEUED:
            await presenter.redraw_clicked(visit, table)
        elif seating is Seating.OPENED:
            await presenter.post(visit, table, retire=False)
        else:
            presenter.refresh(table, visit)
            await visit.say(_receipt(visit, table, seating))

    async def _leave(self, visit: Visit) -> None:
        table, returned = await self.services.tables.leave(visit.caller)
        self.services.presenter.refresh(table, visit)
        words = visit.words_under(table.settings)
        await visit.say(words("notice.withdrawn" if returned else "notice.left", amount=returned))

    async def _play(self, visit: Visit, move: Awaitable[Table]) -> None:
        table = await self._or_catch_up(visit, move)
        await self.services.presenter.redraw_clicked(visit, table)

    async def _or_catch_up(self, visit: Visit, request: Awaitable[T]) -> T:
        """A click on a table that shows an old state is refused, and brings it up to date."""
        try:
            return await request
        except Refusal as refusal:
            if refusal.reason == "stale" and (
                table := await self.services.tables.find(visit.place)
            ):
                self.services.presenter.catch_up(visit, table)
            raise


def _require_access(visit: Visit) -> None:
    """Answers need no permission, but a timeout is shown through the channel."""
    in_thread = bool(visit.place.parent_id)
    visit.require("view_channel", "send_messages_in_threads" if in_thread else "send_messages")


def _receipt(visit: Visit, table: Table, seating: Seating) -> str:
    words = visit.words_under(table.settings)
    if waiting := table.bet_of(visit.user_id):
        return words(
            "notice.queued" if seating is Seating.QUEUED else "notice.seated", bet=waiting.bet
        )
    bet = next(player.bet for player in table.players if player.user_id == visit.user_id)
    return words("notice.dealt", bet=bet)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Blackjack(bot.services))
