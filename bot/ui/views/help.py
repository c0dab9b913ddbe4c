"""The commands to begin with, and the list of all, on as many pages as it needs."""

from collections.abc import Iterable

from bot.ui.commands import Leaf, is_ours, key_of, typed_name
from bot.ui.components import (
    MAX_TEXT,
    Accent,
    Style,
    button,
    custom_id,
    length,
    row,
    separator,
    text,
)
from bot.ui.i18n import Translator, with_mentions
from bot.ui.screen import Screen, panel
from bot.ui.views.paging import pager

_SECTIONS = ("blackjack", "chips", "others", "privacy", "casino")
_FIRST = ("blackjack bet", "blackjack rules", "daily", "balance", "leaderboard")
_SHORT_FOR = {"bj": "blackjack"}


def first_help_screen(tr: Translator, commands: Iterable[Leaf]) -> Screen:
    ours = {command.qualified_name: command for command in commands if is_ours(command)}
    lines = [_line(tr, ours[name], "\n-# ") for name in _FIRST if name in ours]
    return panel(
        Accent.FELT,
        text(tr("help.first")),
        separator(),
        text(*lines),
        separator(),
        text(tr("help.set_up")) if "casino settings" in ours else None,
        text(tr("rules.no_value")),
        row(button(tr("help.all"), custom_id("help", 0), Style.BLUE)),
    )


def help_screen(tr: Translator, commands: Iterable[Leaf], page: int) -> Screen:
    footer = tr("rules.no_value")
    pages = _pages(_sections(tr, commands), MAX_TEXT - length(footer))
    page = max(0, min(page, len(pages) - 1))
    turner = pager(tr, page, page + 1 < len(pages), "help")
    back = row(button(tr("settings.back"), custom_id("help_first")))
    return panel(Accent.FELT, *map(text, pages[page]), text(footer), turner, back)


def _line(tr: Translator, command: Leaf, gap: str = " ") -> str:
    about = tr(f"{key_of(command)}.about") if is_ours(command) else command.description
    return f"{with_mentions(f'`{typed_name(command, tr.language)}`')}{gap}{about}"


def _sections(tr: Translator, commands: Iterable[Leaf]) -> dict[str, list[str]]:
    """Each heading's lines. A command of ours with no section of its own is about chips."""
    lines: dict[str, list[str]] = {name: [] for name in _SECTIONS}
    for command in commands:
        root = (command.root_parent or command).name
        section = _SHORT_FOR.get(root, root) if is_ours(command) else "others"
        lines.get(section, lines["chips"]).append(_line(tr, command))
    return {tr(f"help.{name}"): section for name, section in lines.items() if section}


def _pages(sections: dict[str, list[str]], room: int) -> list[list[str]]:
    """A section stays whole if a page can hold it, and otherwise goes on under its heading."""
    blocks: list[str] = []
    for heading, lines in sections.items():
        blocks.append(heading)
        for line in lines:
            if length(f"{blocks[-1]}\n{line}") > room:
                blocks.append(heading)
            blocks[-1] += f"\n{line}"
    pages: list[list[str]] = [[]]
    for block in blocks:
        if sum(map(length, [*pages[-1], block])) > room:
            pages.append([])
        pages[-1].append(block)
    return pages
