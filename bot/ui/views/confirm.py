"""Asking before something that cannot be undone."""

from bot.ui.components import Accent, Style, button, custom_id, row, text
from bot.ui.i18n import Translator
from bot.ui.screen import Screen, panel


def confirmation(tr: Translator, question: str, label: str, click: str, back: str = "") -> Screen:
    """The handler of `click` is marked `@confirms`, so that Cancel knows of it.

    `back` is Cancel's own click, for a question that has taken the place of a page.
    """
    cancel = button(tr("button.cancel"), back or custom_id("cancel"))
    return panel(Accent.RED, text(question), row(button(label, click, Style.RED), cancel))
