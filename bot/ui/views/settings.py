"""Settings as words and as form fields, and reading what was entered."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from bot.casino.bank.amounts import MAX_TYPED
from bot.casino.settings import kinds
from bot.casino.settings.layers import GROUPS, KINDS, RULE_NAMES
from bot.features.admin.configuration import Layer
from bot.game.chips import CHIP, to_decimal
from bot.game.rules import PRESETS
from bot.runtime.catalogs import FALLBACK, LANGUAGES, catalog, nearest_language, vocabulary
from bot.ui import components, escape
from bot.ui.components import MAX_CHOICES, Component, custom_id, menu
from bot.ui.i18n import Translator
from bot.ui.screen import Modal
from bot.ui.views.zone_picker import TYPED, read_zone, zone_fields


def value_of(tr: Translator, name: str, value: Any) -> str:
    match KINDS[name]:
        case kinds.Threshold() | kinds.Role() | kinds.Channel() if not value:
            return tr("value.none")
        case kinds.Role():
            return f"<@&{value}>"
        case kinds.Channel():
            return f"<#{value}>"
        case kinds.Chips():
            return tr("value.chips", amount=value)
        case kinds.Number(unit="percent"):
            return f"{_as_percent(value)}%"
        case kinds.Number(unit="days"):
            return tr("value.days", count=value)
        case kinds.Number():
            return tr("value.seconds", seconds=value)
        case kinds.Language():
            return (
                vocabulary(nearest_language(value)).get("language", value)
                if value
                else tr("value.players")
            )
        case kinds.Channels():
            return tr("value.channels", channels=value) if value else tr("value.all_channels")
        case kinds.Emoji():
            return value or tr("value.default")
        case kinds.Text(limit):
            return escape.plain(value, limit) or tr("value.default")
    if isinstance(value, bool):
        return tr("value.yes" if value else "value.no")
    return tr(f"value.{value}") if str(value).isalpha() else str(value)


def changes_in_words(tr: Translator, changes: Mapping[str, Any]) -> list[str]:
    """Rules that amount to a preset go by its name."""
    presets = (
        name for name, rules in PRESETS.items() if rules.as_dict().items() <= changes.items()
    )
    told = [tr(f"preset.{name}") for name in presets]
    return told + [
        tr("books.change", setting=name, value=value_of(tr, name, value))
        for name, value in changes.items()
        if not (told and name in RULE_NAMES)
    ]


def _as_percent(share: float) -> str:
    return f"{(Decimal(str(share)) * 100).normalize():f}"


def settings_form(tr: Translator, layer: Layer, group: str, now: float) -> Modal:
    fields: list[Component] = []
    for name in GROUPS[group]:
        value = layer.settings.get(name)
        is_zone = isinstance(KINDS[name], kinds.TimeZone)
        fields += zone_fields(tr, value, now) if is_zone else [_field(tr, name, value)]
    submit = custom_id("edited", *layer.place.channel_and_parent)
    return Modal(tr(f"settings.group.{group}"), submit, *fields)


def _field(tr: Translator, name: str, value: Any) -> Component:
    match _kind_in_form(name):
        case kinds.Choice(options):
            # With more languages than a menu holds, an admin can still pick their own.
            likely = sorted(options, key=lambda option: option not in ("", value, tr.language))
            shown = (option for option in options if option in likely[:MAX_CHOICES])
            labels = {kinds.code_of(option): value_of(tr, name, option) for option in shown}
            control, hint = menu(name, labels, chosen=kinds.code_of(value)), ""
        case kinds.Text(limit):
            control = components.text_box(name, value, limit=limit, required=False)
            hint = tr("settings.may_be_empty")
        case kinds.Chips(least, most):
            control = components.text_box(name, f"{to_decimal(value):f}", limit=MAX_TYPED)
            unit = "threshold" if isinstance(KINDS[name], kinds.Threshold) else "chips"
            hint = tr(f"settings.range_{unit}", least=least // CHIP, most=most // CHIP)
        case kinds.Number(least, most, unit):
            typed = _as_percent(value) if unit == "percent" else str(value)
            control = components.text_box(name, typed, limit=MAX_TYPED)
            hint = tr(f"settings.range_{unit}", least=least, most=most)
    if f"setting_hint.{name}" in catalog(FALLBACK):
        hint = tr(f"setting_hint.{name}")
    return components.labelled(tr(f"setting.{name}"), control, hint)


def _kind_in_form(name: str) -> kinds.Kind:
    return (
        kinds.Choice(("", *LANGUAGES)) if isinstance(KINDS[name], kinds.Language) else KINDS[name]
    )


def read_form(tr: Translator, entered: Mapping[str, str]) -> dict[str, Any]:
    def read(name: str) -> Any:
        kind, typed = _kind_in_form(name), entered[name].strip()
        if isinstance(kind, kinds.Chips | kinds.Number):
            return kind.read(name, typed, tr.read_amount)
        return kind.read(name, typed)

    known = (name for names in GROUPS.values() for name in names if name in entered)
    changes = {name: read(name) for name in known if name != TYPED}
    return changes | {"time_zone": zone} if (zone := read_zone(tr, entered)) else changes
