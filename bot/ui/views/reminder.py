"""The ping for a lone player whom somebody has begun to wait for."""

from bot.casino.tables.table import Table
from bot.ui.components import button, row, text
from bot.ui.screen import Screen
from bot.ui.views.table import table_words
from bot.ui.views.table_ids import table_custom_id


def reminder_screen(table: Table) -> Screen:
    """There is no countdown, since the message is never edited."""
    tr, mention = table_words(table), f"<@{table.players[0].user_id}>"
    return Screen(
        text(tr("table.hurried", mention=mention, seconds=table.settings.turn_seconds)),
        row(button(tr("button.my_table"), table_custom_id(table.slot, "refresh"))),
    )
