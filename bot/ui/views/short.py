"""What a result says, and offers, to a player who has too little left to bet."""

from bot.casino.tables.table import Player, Table
from bot.refusal import Refusal
from bot.ui.components import Component, Style, button, custom_id, row, text
from bot.ui.i18n import Translator
from bot.ui.screen import Screen
from bot.ui.views.table_ids import table_custom_id

SHORT_REFUSALS = (
    *("broke", "broke_until", "broke_while_in_play", "broke_for_this_table"),
    *("too_few_to_bet", "bet_above_wallet", "not_enough_chips"),
)
"""Those of a table that more chips would mend."""


def is_short(table: Table, player: Player) -> bool:
    return player.user_id > 0 and player.balance < table.settings.min_bet


def short_line(tr: Translator, player: Player, now: float) -> str:
    if player.claim_at is not None and player.claim_at > now:
        return tr("table.claim_later", at=player.claim_at)
    return tr("table.out_of_chips")


def short_buttons(tr: Translator, table: Table, player: Player, now: float) -> list[Component]:
    exchange = [_exchange_button(tr)] if player.may_exchange else []
    if player.claim_at is None or player.claim_at > now:
        return exchange
    claim = button(tr("button.claim"), table_custom_id(table.slot, "refill"), Style.GREEN)
    return [claim, *exchange]


def exchange_offer(tr: Translator, refusal: Refusal) -> Screen:
    return Screen(text(tr.refusal(refusal)), row(_exchange_button(tr)))


def _exchange_button(tr: Translator) -> Component:
    return button(tr("exchange.offer"), custom_id("exchange"), Style.BLUE)
