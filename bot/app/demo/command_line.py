"""Reads a slash command that was typed or pasted as plain text, as Discord's message box does."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import discord
from discord import AppCommandOptionType as OptionType
from discord.app_commands import AppCommand, AppCommandGroup, Argument

_MENTIONED = (OptionType.user, OptionType.role, OptionType.channel, OptionType.mentionable)


class Unreadable(Exception):
    """The line names a command, but this option of it is missing or has no such value."""

    def __init__(self, option: Argument) -> None:
        self.option = option


class Command(NamedTuple):
    """A command that can be typed: its groups, and then itself."""

    parts: tuple[AppCommand | AppCommandGroup, ...]

    @property
    def path(self) -> list[str]:
        return [part.name for part in self.parts]

    @property
    def options(self) -> list[Argument]:
        return [option for option in self.parts[-1].options if isinstance(option, Argument)]

    def name_in(self, locale: discord.Locale) -> str:
        return " ".join(name_in(part, locale) for part in self.parts)


def name_in(named: AppCommand | AppCommandGroup | Argument, locale: discord.Locale) -> str:
    return named.name_localizations.get(locale, named.name)


def typeable(
    commands: Sequence[AppCommand | AppCommandGroup], *above: AppCommand | AppCommandGroup
) -> Iterator[Command]:
    for command in commands:
        if below := [option for option in command.options if isinstance(option, AppCommandGroup)]:
            yield from typeable(below, *above, command)
        else:
            yield Command((*above, command))


def find_command(line: str, commands: Sequence[Command]) -> tuple[Command, str] | None:
    """The command that the line starts with, in any language, and the rest of the line."""
    for command in commands:
        name = r"\s+".join(f"(?:{_any_name(part)})" for part in command.parts)
        if found := re.fullmatch(rf"(?is)[/／]{name}(\s.*)?", line.strip().strip("`")):
            return command, found[1] or ""
    return None


def read_options(command: Command, text: str, ids: Mapping[str, int]) -> dict[str, Any]:
    """`name:value` pairs, after any bare values in the options' order.

    `ids` has the server's members, roles and channels by their names in lower case.
    """
    options = command.options
    if not options:
        return {}
    labels = "|".join(f"({_any_name(option)})" for option in options)
    marks = list(re.finditer(rf"(?i)(?<!\S)(?:{labels})[:：]", text))
    ends = [*(mark.start() for mark in marks), len(text)]
    typed = {
        options[(mark.lastindex or 0) - 1].name: text[mark.end() : end].strip()
        for mark, end in zip(marks, ends[1:], strict=True)
    }
    unnamed = [option.name for option in options if not typed.get(option.name)]
    typed.update(zip(unnamed, text[: ends[0]].strip().split(None, len(unnamed) - 1), strict=False))

    for option in options:
        if option.required and not typed.get(option.name):
            raise Unreadable(option)
    return {o.name: _value(o, typed[o.name], ids) for o in options if typed.get(o.name)}


def _value(option: Argument, text: str, ids: Mapping[str, int]) -> str | bool:
    """As SimCord's page would send it."""
    known: Mapping[str, str | bool]
    if option.type in _MENTIONED:
        known = {mark + name: str(id) for name, id in ids.items() for mark in ("", "@", "#")}
    elif option.type is OptionType.boolean:
        known = {"true": True, "false": False}
    elif option.choices:
        known = {
            str(name).lower(): str(choice.value)
            for choice in option.choices
            for name in (choice.value, choice.name, *choice.name_localizations.values())
        }
    else:
        return text
    if text.lower() not in known:
        raise Unreadable(option)
    return known[text.lower()]


def _any_name(named: AppCommand | AppCommandGroup | Argument) -> str:
    return "|".join(map(re.escape, (named.name, *named.name_localizations.values())))
