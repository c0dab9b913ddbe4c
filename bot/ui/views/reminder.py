"""Short public messages that ping a player."""

from bot.casino.tables.table import Table
from bot.ui.components import button, row, text
from bot.ui.screen import Screen
from bot.ui.views.table import table_words
from bot.ui.views.table_ids import table_custom_id


def dealt_screen(table: Table, user_ids: list[int]) -> Screen:
    mentions = " ".join(f"<@{user_id}>" for user_id in user_ids)
    return Screen(text(table_words(table)("table.dealt_to", mentions=mentions)))


def hurried_screen(table: Table) -> Screen:
    """For a lone player. There is no countdown, since the message is never edited."""
    tr, mention = table_words(table), f"<@{table.players[0].user_id}>"
    return Screen(
        text(tr("table.hurried", mention=mention, count=table.settings.turn_seconds)),
        row(button(tr("button.my_table"), table_custom_id(table.slot, "refresh"))),
    )
