"""What a result says, and offers, to a player who has too little left to bet."""

from bot.refusal import Refusal
from bot.tables.table import Player, Table
from bot.ui.components import Component, Style, button, custom_id, row, text
from bot.ui.i18n import Words
from bot.ui.screen import Screen
from bot.ui.views.table_ids import table_custom_id

SHORT_REFUSALS = (
    *("broke", "broke_until", "broke_while_in_play", "broke_for_this_table"),
    *("too_few_to_bet", "bet_above_wallet", "not_enough_chips"),
)
"""Those of a table that more chips would mend."""


def is_short(table: Table, player: Player) -> bool:
    return player.user_id > 0 and player.balance < table.settings.min_bet


def short_line(words: Words, player: Player, now: float) -> str:
    if player.claim_at is not None and player.claim_at > now:
        return words("table.claim_later", at=player.claim_at)
    return words("table.out_of_chips")


def short_buttons(words: Words, table: Table, player: Player, now: float) -> list[Component]:
    exchange = [_exchange_button(words)] if player.may_exchange else []
    if player.claim_at is None or player.claim_at > now:
        return exchange
    claim = button(words("button.claim"), table_custom_id(table.slot, "refill"), Style.GREEN)
    return [claim, *exchange]


def exchange_offer(words: Words, refusal: Refusal) -> Screen:
    return Screen(text(words.refusal(refusal)), row(_exchange_button(words)))


def _exchange_button(words: Words) -> Component:
    return button(words("exchange.offer"), custom_id("exchange"), Style.BLUE)
