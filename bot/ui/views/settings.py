"""Settings as words and as form fields, and reading what was entered."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from bot.admin.configuration import Layer
from bot.bank.amounts import MAX_TYPED
from bot.game.chips import CHIP, to_decimal
from bot.game.rules import PRESETS
from bot.settings import kinds
from bot.settings.layers import GROUPS, KINDS, RULE_NAMES
from bot.ui import components, escape
from bot.ui.components import Component, custom_id, menu
from bot.ui.i18n import FALLBACK, LANGUAGES, Words, catalog, words_for
from bot.ui.screen import Form


def value_of(words: Words, name: str, value: Any) -> str:
    match KINDS[name]:
        case kinds.Threshold() | kinds.Role() | kinds.Channel() if not value:
            return words("value.none")
        case kinds.Role():
            return f"<@&{value}>"
        case kinds.Channel():
            return f"<#{value}>"
        case kinds.Chips():
            return words("value.chips", amount=value)
        case kinds.Number(unit="percent"):
            return f"{_as_percent(value)}%"
        case kinds.Number(unit="days"):
            return words("value.days", count=value)
        case kinds.Number():
            return words("value.seconds", seconds=value)
        case kinds.Language():
            return words_for(value)("language") if value else words("value.first_player")
        case kinds.Channels():
            return words("value.channels", channels=value) if value else words("value.all_channels")
        case kinds.Emoji():
            return value or words("value.default")
        case kinds.Text(limit):
            return escape.plain(value, limit) or words("value.default")
    if isinstance(value, bool):
        return words("value.yes" if value else "value.no")
    return words(f"value.{value}") if str(value).isalpha() else str(value)


def changes_in_words(words: Words, changes: Mapping[str, Any]) -> list[str]:
    """Rules that amount to a preset go by its name."""
    presets = (
        name for name, rules in PRESETS.items() if rules.as_dict().items() <= changes.items()
    )
    told = [words(f"preset.{name}") for name in presets]
    return told + [
        words("books.change", setting=name, value=value_of(words, name, value))
        for name, value in changes.items()
        if not (told and name in RULE_NAMES)
    ]


def _as_percent(share: float) -> str:
    return f"{(Decimal(str(share)) * 100).normalize():f}"


def settings_form(words: Words, layer: Layer, group: str) -> Form:
    fields = (_field(words, name, layer.settings.get(name)) for name in GROUPS[group])
    submit = custom_id("edited", *layer.place.channel_and_parent)
    return Form(words(f"settings.group.{group}"), submit, *fields)


def _field(words: Words, name: str, value: Any) -> Component:
    match _kind_in_form(name):
        case kinds.Choice(options):
            labels = {kinds.code_of(option): value_of(words, name, option) for option in options}
            control, hint = menu(name, labels, chosen=kinds.code_of(value)), ""
        case kinds.TimeZone(limit):
            control = components.text_box(name, value, limit=limit, required=False)
            hint = words("settings.time_zone_hint")
        case kinds.Text(limit):
            control = components.text_box(name, value, limit=limit, required=False)
            hint = words("settings.may_be_empty")
        case kinds.Chips(least, most):
            control = components.text_box(name, f"{to_decimal(value):f}", limit=MAX_TYPED)
            unit = "threshold" if isinstance(KINDS[name], kinds.Threshold) else "chips"
            hint = words(f"settings.range_{unit}", least=least // CHIP, most=most // CHIP)
        case kinds.Number(least, most, unit):
            typed = _as_percent(value) if unit == "percent" else str(value)
            control = components.text_box(name, typed, limit=MAX_TYPED)
            hint = words(f"settings.range_{unit}", least=least, most=most)
    if f"setting_hint.{name}" in catalog(FALLBACK):
        hint = words(f"setting_hint.{name}")
    return components.labelled(words(f"setting.{name}"), control, hint)


def _kind_in_form(name: str) -> kinds.Kind:
    return (
        kinds.Choice(("", *LANGUAGES)) if isinstance(KINDS[name], kinds.Language) else KINDS[name]
    )


def read_form(words: Words, entered: Mapping[str, str]) -> dict[str, Any]:
    def read(name: str) -> Any:
        kind, typed = _kind_in_form(name), entered[name].strip()
        if isinstance(kind, kinds.Chips | kinds.Number):
            return kind.read(name, typed, words.read_amount)
        return kind.read(name, typed)

    known = (name for names in GROUPS.values() for name in names if name in entered)
    return {name: read(name) for name in known}
