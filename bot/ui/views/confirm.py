"""Asking before something that cannot be undone."""

from bot.ui.components import Accent, Style, button, custom_id, row, text
from bot.ui.i18n import Words
from bot.ui.screen import Screen, panel


def confirmation(words: Words, question: str, label: str, click: str) -> Screen:
    """The handler of `click` is marked `@confirms`, so that Cancel knows of it."""
    cancel = button(words("button.cancel"), custom_id("cancel"))
    return panel(Accent.RED, text(question), row(button(label, click, Style.RED), cancel))
