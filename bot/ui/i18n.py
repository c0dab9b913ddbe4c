"""Every sentence comes from a catalog in `locales/`. Another language is one more file there.

An entry is a template such as `"{name:name} wins {net:chips}"`. The word after the colon names
the `_as_…` method below that writes the value. An entry that is a table of plural forms (`one`,
`other`, …) is chosen by its `count`. A command in backticks, written as members type it, can be
clicked once Discord has given the commands' ids.

A bare `{chips}` is the server's name for its chips, and `{Chips}` is that with a capital.
`{many_chips}` is the form that follows a 5, for a language that has one, as Russian does.
"""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import cache, lru_cache
from string import Formatter
from typing import Any, TypeAlias

from babel.numbers import format_decimal, format_percent, get_group_symbol

from bot.casino.bank.amounts import Amount, parse_amount
from bot.casino.bank.chip_name import ChipName, forms_of
from bot.casino.settings.layers import Settings
from bot.casino.titles import Title
from bot.game.chips import CHIP, to_decimal
from bot.refusal import Refusal
from bot.runtime.catalogs import FALLBACK, catalog, locale_of, nearest_language
from bot.ui import escape, mentions

_Template: TypeAlias = tuple[tuple[str, str | None, Callable[["Translator", Any], str] | None], ...]
"""Each part is a literal, then a fact and its writer. The chips' name needs no writer."""

CHIP_NAMES = ("chips", "Chips", "many_chips")


_mentions: dict[str, str] = {}


def use_mentions(by_typed_name: Mapping[str, str]) -> None:
    """Sets the commands' mentions for the whole process, which is one Discord application."""
    _mentions.clear()
    _mentions.update(by_typed_name)
    _template.cache_clear()


def with_mentions(entry: str) -> str:
    return mentions.linked(entry, _mentions)


@cache
def _source(language: str, key: str) -> str:
    """The language whose catalog has the entry, and whose plural rules therefore apply to it."""
    return language if catalog(language).keys() & {key, f"{key}.other"} else FALLBACK


@cache
def _template(language: str, key: str, plural_form: str) -> _Template:
    entries = catalog(language)
    for variant in (key, f"{key}.{plural_form}", f"{key}.other"):
        if variant in entries:
            return tuple(
                (literal, fact, _writer(fact, style))
                for literal, fact, style, _ in Formatter().parse(with_mentions(entries[variant]))
            )
    raise KeyError(key)


def _writer(fact: str | None, style: str | None) -> Callable[["Translator", Any], str] | None:
    return None if fact in CHIP_NAMES and not style else getattr(Translator, f"_as_{style or 'is'}")


@lru_cache(maxsize=4096)
def _number(language: str, hundredths: int) -> str:
    locale = locale_of(language)
    number = format_decimal(to_decimal(hundredths), locale=locale)
    # Not every member could type `1.000` back, so thousands get a space, as in the SI's style.
    return number.replace(".", "\u00a0") if get_group_symbol(locale) == "." else number


def _plural_form(language: str, count: int | Decimal) -> str:
    return str(locale_of(language).plural_form(count))


class Translator:
    """The nearest language to a locale of Discord's, and what a server calls its chips."""

    def __init__(self, locale: str, chip_name: str = "", chip_emoji: str = "") -> None:
        self.locale = locale
        """Decides how a typed number is read, even if it has no catalog."""
        self.language = nearest_language(locale)
        self._typed_chip_name = chip_name
        self._chip_emoji = chip_emoji
        self._forms = ChipName(*map(escape.plain, forms_of(chip_name or self("format.chip_name"))))
        name = self._forms.plural
        capital = name if name != name.lower() else name.capitalize()  # "iCoins" stays
        self._names = {"chips": name, "Chips": capital, "many_chips": self._forms.many}

    def __call__(self, key: str, /, **facts: Any) -> str:
        source = _source(self.language, key)
        form = _plural_form(source, facts["count"]) if "count" in facts else ""
        sentence = ""
        for literal, fact, write in _template(source, key, form):
            sentence += literal
            if fact:
                sentence += write(self, facts[fact]) if write else self._names[fact]
        return sentence

    def refusal(self, refusal: Refusal) -> str:
        return self(f"refusal.{refusal.reason}", **refusal.facts)

    def read_amount(self, typed: str) -> Amount:
        """What a member typed, which may be anything that this translator prints as an amount."""
        return parse_amount(typed, self.locale, self._typed_chip_name, self._chip_emoji)

    def listing(self, items: Iterable[str]) -> str:
        return self("format.comma").join(items)

    def name(self, name: str) -> str:
        return escape.plain(name) or self("format.nameless")

    def title(self, title: Title) -> str:
        key = "tournament.challenge_name" if title.is_challenge else "tournament.name"
        return self(key, number=title.number)

    def _as_is(self, value: object) -> str:
        return str(value)

    def _as_name(self, name: str) -> str:
        return self.name(name)

    def _as_quote(self, typed: object) -> str:
        return escape.quoted(str(typed))

    def _as_quotes(self, texts: Iterable[object]) -> str:
        return self.listing(map(self._as_quote, texts))

    def _as_number(self, number: int) -> str:
        return _number(self.language, number * CHIP)

    def _as_amount(self, hundredths: float) -> str:
        return _number(self.language, round(hundredths))

    def _as_signed(self, hundredths: float) -> str:
        sign = "+" if round(hundredths) > 0 else "−" if round(hundredths) else "±"
        return sign + self._as_amount(abs(hundredths))

    def _as_chips(self, hundredths: float) -> str:
        count = to_decimal(round(hundredths))
        if self._typed_chip_name:
            name = self._forms.after(_plural_form(self.language, count))
            chips = self("format.named_chips", amount=hundredths, name=name)
        else:
            chips = self("format.chips", count=count, amount=hundredths)
        return f"{self._chip_emoji} {chips}" if self._chip_emoji else chips

    def _as_percent(self, share: float) -> str:
        return format_percent(share, locale=locale_of(self.language))

    def _as_fine_percent(self, share: float) -> str:
        locale = locale_of(self.language)
        return format_percent(
            share, locale.percent_formats[None].pattern.replace("0", "0.00"), locale
        )

    def _as_countdown(self, moment: float) -> str:
        return f"<t:{int(moment)}:R>"

    def _as_date(self, moment: float) -> str:
        return f"<t:{int(moment)}:f>"

    def _as_weekday_date(self, moment: float) -> str:
        return f"<t:{int(moment)}:F>"

    def _as_channels(self, channel_ids: Iterable[int]) -> str:
        return self.listing(f"<#{channel_id}>" for channel_id in channel_ids)

    def _as_where(self, channel_id: int) -> str:
        return f"<#{channel_id}>" if channel_id else self("settings.whole_server")

    def _as_title(self, title: Title) -> str:
        return self.title(title)

    def _as_setting(self, name: str) -> str:
        return self(f"setting.{name}")

    def _as_move(self, action: str) -> str:
        return self(f"move.{action}")


@lru_cache(maxsize=1024)
def translator_for(locale: str, chip_name: str = "", chip_emoji: str = "") -> Translator:
    return Translator(locale, chip_name, chip_emoji)


def translator_with(locale: str, settings: Settings) -> Translator:
    """A translator that uses the name and emoji that these settings give the chips."""
    return translator_for(locale, settings.chip_name, settings.chip_emoji)
