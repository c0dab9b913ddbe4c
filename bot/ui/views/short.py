"""What a result says, and offers, to a player who has too little left to bet."""

from bot.tables.table import Player, Table
from bot.ui.components import Component, Style, button
from bot.ui.i18n import Words
from bot.ui.views.table_ids import table_custom_id


def is_short(table: Table, player: Player) -> bool:
    return player.user_id > 0 and player.balance < table.settings.min_bet


def short_line(words: Words, player: Player, now: float) -> str:
    if player.claim_at is not None and player.claim_at > now:
        return words("table.claim_later", at=player.claim_at)
    return words("table.out_of_chips")


def short_buttons(words: Words, table: Table, player: Player, now: float) -> list[Component]:
    if player.claim_at is None or player.claim_at > now:
        return []
    return [button(words("button.claim"), table_custom_id(table.slot, "refill"), Style.GREEN)]
