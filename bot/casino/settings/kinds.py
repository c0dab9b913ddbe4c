"""The kinds of setting. Each reads what was entered in a modal, and checks what is stored."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from bot.casino.bank.amounts import Amount, parse_amount
from bot.casino.bank.chip_name import forms_of
from bot.casino.bank.notation import fold
from bot.casino.settings.time_words import any_of, read_length, words
from bot.casino.settings.time_zones import find_zone, zone_names
from bot.game.chips import CHIP
from bot.refusal import Refusal
from bot.runtime.catalogs import FALLBACK, LANGUAGES

MAX_CHIP_NAME = 16


class Kind:
    def read(self, name: str, typed: str) -> Any:
        return typed

    def check(self, name: str, value: Any) -> None:
        """Refuse a value that the setting `name` cannot have."""


@dataclass(frozen=True)
class Choice(Kind):
    options: tuple[object, ...] = (True, False)

    def read(self, name: str, typed: str) -> object:
        for option in self.options:
            if code_of(option) == typed:
                return option
        raise Refusal("stale")

    def check(self, name: str, value: object) -> None:
        self.read(name, code_of(value))


def code_of(option: object) -> str:
    """Return an option's value for a select menu, where Discord allows no empty string."""
    return str(option).lower() or "none"


class Language(Kind):
    """The catalogs supply its options."""


class Channels(Kind):
    """Any number of ids."""


class Channel(Kind):
    """An id, or 0 for none."""


class Role(Kind):
    """An id, or 0 for none."""


@dataclass(frozen=True)
class Number(Kind):
    least: int
    most: int
    unit: str

    def read(self, name: str, typed: str, parse: Callable[[str], Amount] = parse_amount) -> float:
        """Read a whole number, grouped as in an amount, or a length of time such as `2w`."""
        signs = [word for language in LANGUAGES for word in words(language, self.unit)]
        sign = "%" if self.unit == "percent" else any_of(signs)
        if digits := re.fullmatch(rf"([\d,.' ]+){sign}?", fold(typed)):
            with suppress(Refusal):  # the refusal below names the setting
                if isinstance(amount := parse(digits[1].strip()), int) and not amount % CHIP:
                    return amount // CHIP / 100 if self.unit == "percent" else amount // CHIP
        elif self.unit != "percent" and (length := read_length(typed, self.unit)) is not None:
            return length
        raise self._refusal(name)

    def check(self, name: str, value: float) -> None:
        if not self.least <= (value * 100 if self.unit == "percent" else value) <= self.most:
            raise self._refusal(name)

    def _refusal(self, name: str) -> Refusal:
        return Refusal(
            "setting_range", setting=name, least=self.least * CHIP, most=self.most * CHIP
        )


@dataclass(frozen=True)
class Chips(Kind):
    least: int
    most: int

    def read(self, name: str, typed: str, parse: Callable[[str], Amount] = parse_amount) -> int:
        with suppress(Refusal):  # the refusal below names the setting
            if isinstance(amount := parse(typed), int):
                return amount
        raise self._refusal(name)

    def check(self, name: str, value: int) -> None:
        if not self.least <= value <= self.most or value % CHIP:
            raise self._refusal(name)

    def _refusal(self, name: str) -> Refusal:
        return Refusal("setting_range", setting=name, least=self.least, most=self.most)


class Threshold(Chips):
    """An amount of chips, where 0 turns the rule off."""


@dataclass(frozen=True)
class Text(Kind):
    limit: int

    def check(self, name: str, value: str) -> None:
        # Joiners are invisible, but are part of the spelling of Persian words and of some emoji.
        visible = re.sub(r"(?<=\S)[\u200c\u200d](?=\S)", "", without_emoji(value))
        if max(map(len, forms_of(value))) > MAX_CHIP_NAME or not visible.isprintable():
            raise Refusal("setting_chip_name", most=MAX_CHIP_NAME)


class TimeZone(Text):
    def read(self, name: str, typed: str, locale: str = FALLBACK) -> str:
        if zone := find_zone(typed or "UTC", locale):
            return zone
        raise Refusal("setting_time_zone", typed=typed)

    def check(self, name: str, value: str) -> None:
        if value not in zone_names().values():
            raise Refusal("setting_time_zone", typed=value)


class Emoji(Text):
    def check(self, name: str, value: str) -> None:
        is_custom = re.fullmatch(r"<a?:\w{2,32}:\d{15,20}>", value, re.ASCII)
        if not is_custom and (len(value) > 10 or not all(map(_is_symbol, without_emoji(value)))):
            raise Refusal("setting_chip_emoji")


def without_emoji(text: str) -> str:
    """Replace each emoji with a plain symbol, since many contain digits or invisible characters."""
    from emoji import emoji_list  # its tables take megabytes, and most runs never need them

    for found in emoji_list(text):
        text = text.replace(found["emoji"], "★", 1)
    return text


def _is_symbol(char: str) -> bool:
    # Pictographs newer than the library's list are known by their block.
    is_pictograph = "\U0001f000" <= char <= "\U0001faff" or unicodedata.category(char) == "So"
    return is_pictograph or char in "\u200d\ufe0f"
