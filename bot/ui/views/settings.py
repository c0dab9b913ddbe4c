"""The settings panel, its forms, and reading what was entered in them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from bot.bank.amounts import MAX_TYPED, parse_amount
from bot.caller import Place
from bot.community.admin import Layer
from bot.game.chips import to_decimal
from bot.game.rules import CHOICES, MAX_PENETRATION, MAX_SEATS, PRESETS
from bot.refusal import Refusal
from bot.settings.layers import CHIP_RANGES, MAX_CHIP_NAME, NUMBER_RANGES, Settings
from bot.ui import components, escape
from bot.ui.components import Accent, Component, Style, button, custom_id, menu, row, text
from bot.ui.i18n import LANGUAGES, Words, words_for
from bot.ui.screen import Form, Screen
from bot.ui.views.rules import edge_line

GROUPS = {
    "dealer": ("decks", "penetration", "hole_card", "peek_on_ten", "dealer_hits_soft_17"),
    "moves": ("double_on", "double_after_split", "split_by", "max_hands", "resplit_aces"),
    "payouts": ("blackjack_pays", "surrender", "insurance", "even_money"),
    "table": ("min_bet", "max_bet", "seats", "language", "play"),
    "pace": ("bet_seconds", "turn_seconds", "solo_seconds", "hints"),
    "chips": ("starting_chips", "daily_chips", "chip_name", "chip_emoji", "gifts"),
}
"""One form each, and a form holds five fields."""

_MENUS: dict[str, tuple[object, ...]] = {
    **CHOICES,
    **dict.fromkeys(("play", "hints", "gifts"), (True, False)),
    "seats": tuple(range(1, MAX_SEATS + 1)),
    "language": ("", *LANGUAGES),
}
_FREE_TEXT = {"chip_name": MAX_CHIP_NAME, "chip_emoji": 64}


def value_of(words: Words, name: str, value: Any) -> str:
    if isinstance(value, bool):
        return words("value.yes" if value else "value.no")
    if name in CHIP_RANGES:
        return words("value.chips", amount=value)
    if name.endswith("_seconds"):
        return words("value.seconds", seconds=value)
    if name == "penetration":
        return f"{_as_percent(value)}%"
    if name == "language":
        return words_for(value)("language") if value else words("value.first_player")
    if name == "play_channels":
        return words("value.channels", channels=value) if value else words("value.all_channels")
    if name in _FREE_TEXT:
        return (value if name == "chip_emoji" else escape.plain(value)) or words("value.default")
    return words(f"value.{value}") if value in ("any", "value", "rank") else str(value)


def _as_percent(share: float) -> str:
    return f"{(Decimal(str(share)) * 100).normalize():f}"


def settings_screen(words: Words, layer: Layer, here: Place, player_ev: float | None) -> Screen:
    """`here` is the channel that the panel was opened in."""
    place, settings = layer.place, layer.settings
    at = place[1:]
    preset = next((name for name, rules in PRESETS.items() if rules == settings.rules), None)
    presets = {name: words(f"preset.{name}") for name in PRESETS}
    # Not a menu: Discord sends nothing when the same option is picked twice running.
    groups = [
        button(words(f"settings.group.{group}"), custom_id("edit", *at, group), Style.BLUE)
        for group in GROUPS
    ]
    if place.channel_id:
        other_scope = button(words("settings.to_server"), custom_id("settings", 0, 0))
        channels = None
    else:
        other_scope = button(words("settings.to_channel"), custom_id("settings", *here[1:]))
        prompt, chosen = words("settings.pick_channels"), settings.play_channels
        channels = row(components.channel_menu(custom_id("play_channels"), prompt, chosen))
    reset = words("settings.inherit" if place.channel_id else "settings.reset")
    is_generous = player_ev is not None and player_ev > 0
    return Screen(
        components.container(
            Accent.RED if is_generous else Accent.BLUE,
            text(words("settings.title", where=place.channel_id), *_summary(words, layer)),
            components.separator(),
            text(
                edge_line(words, player_ev),
                words("settings.generous") if is_generous else None,
                words("settings.channel_note" if place.channel_id else "settings.server_note"),
            ),
            row(*groups[:3]),
            row(*groups[3:]),
            row(
                menu(
                    custom_id("preset", *at),
                    presets,
                    chosen=preset,
                    prompt=words("settings.pick_preset"),
                )
            ),
            channels,
            row(
                other_scope,
                button(reset, custom_id("reset", *at), Style.RED, enabled=bool(layer.overridden)),
            ),
        )
    )


def _summary(words: Words, layer: Layer) -> Iterator[str]:
    def entry(name: str) -> str:
        value = value_of(words, name, layer.settings.get(name))
        is_own = layer.place.channel_id and name in layer.overridden
        return words("settings.own" if is_own else "settings.entry", setting=name, value=value)

    for group, names in GROUPS.items():
        yield f"### {words(f'settings.group.{group}')}"
        yield from map(entry, names)
        if group == "table":
            yield entry("play_channels")


def settings_form(words: Words, layer: Layer, group: str) -> Form:
    fields = (_field(words, name, layer.settings) for name in GROUPS[group])
    submit = custom_id("edited", *layer.place[1:])
    return Form(words(f"settings.group.{group}"), submit, *fields)


def _field(words: Words, name: str, settings: Settings) -> Component:
    value, hint = settings.get(name), ""
    if name in _MENUS:
        labels = {_code(choice): value_of(words, name, choice) for choice in _MENUS[name]}
        control = menu(name, labels, chosen=_code(value))
    elif name in _FREE_TEXT:
        control = components.text_box(name, value, limit=_FREE_TEXT[name], required=False)
        hint = words("settings.may_be_empty")
    else:
        if name in CHIP_RANGES:
            least, most = (int(to_decimal(limit)) for limit in CHIP_RANGES[name])
            typed = f"{to_decimal(value):f}"
        else:
            least, most = _range(name)
            typed = _as_percent(value) if name == "penetration" else str(value)
        control = components.text_box(name, typed, limit=MAX_TYPED)
        unit = "seconds" if name in NUMBER_RANGES else "chips" if name in CHIP_RANGES else "percent"
        hint = words(f"settings.range_{unit}", least=least, most=most)
    return components.labelled(words(f"setting.{name}"), control, hint)


def _code(choice: object) -> str:
    return str(choice).lower() or "none"


def _range(name: str) -> tuple[int, int]:
    return NUMBER_RANGES.get(name, (0, round(100 * MAX_PENETRATION)))


def read_form(entered: Mapping[str, str]) -> dict[str, Any]:
    known = {name for names in GROUPS.values() for name in names}
    return {name: _read(name, typed.strip()) for name, typed in entered.items() if name in known}


def _read(name: str, typed: str) -> Any:
    if name in _MENUS:
        choices = {_code(choice): choice for choice in _MENUS[name]}
        if typed not in choices:
            raise Refusal("stale")
        return choices[typed]
    if name in _FREE_TEXT:
        return typed
    if name in CHIP_RANGES:
        if not isinstance(amount := parse_amount(typed), int):
            least, most = CHIP_RANGES[name]
            raise Refusal("setting_chips", setting=name, least=least, most=most)
        return amount
    digits = re.fullmatch(r"([0-9]{1,9}) ?[%s秒]?", unicodedata.normalize("NFKC", typed))
    if digits is None:
        least, most = _range(name)
        raise Refusal("setting_range", setting=name, least=least, most=most)
    return int(digits[1]) / 100 if name == "penetration" else int(digits[1])
