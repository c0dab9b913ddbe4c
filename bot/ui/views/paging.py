"""Previous and Next."""

from bot.ui.components import Component, button, custom_id, row
from bot.ui.i18n import Translator


def pager(tr: Translator, page: int, has_more: bool, *click: object) -> Component | None:
    """`click` is the handler's name and its arguments, which the page's number follows."""
    if not (page or has_more):
        return None
    handler, *arguments = click

    def turn(label: str, to: int, enabled: bool) -> Component:
        return button(tr(label), custom_id(str(handler), *arguments, to), enabled=enabled)

    return row(turn("button.previous", page - 1, page > 0), turn("button.next", page + 1, has_more))
