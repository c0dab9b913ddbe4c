"""The settings panel, its forms, and reading what was entered in them."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from bot.bank.amounts import MAX_TYPED
from bot.caller import Place
from bot.community.configuration import Layer
from bot.game.chips import CHIP, to_decimal
from bot.game.rules import PRESETS
from bot.settings.kinds import (
    Channel,
    Channels,
    Chips,
    Choice,
    Emoji,
    Kind,
    Language,
    Number,
    Role,
    Text,
    Threshold,
    code_of,
)
from bot.settings.layers import GROUPS, KINDS, SERVER_ONLY
from bot.ui import components, escape
from bot.ui.components import Accent, Component, Style, button, custom_id, menu, row, text
from bot.ui.i18n import LANGUAGES, Words, words_for
from bot.ui.screen import Form, Screen
from bot.ui.views.rules import edge_line


def value_of(words: Words, name: str, value: Any) -> str:
    match KINDS[name]:
        case Threshold() | Role() | Channel() if not value:
            return words("value.none")
        case Role():
            return f"<@&{value}>"
        case Channel():
            return f"<#{value}>"
        case Chips():
            return words("value.chips", amount=value)
        case Number(unit="percent"):
            return f"{_as_percent(value)}%"
        case Number(unit="days"):
            return words("value.days", count=value)
        case Number():
            return words("value.seconds", seconds=value)
        case Language():
            return words_for(value)("language") if value else words("value.first_player")
        case Channels():
            return words("value.channels", channels=value) if value else words("value.all_channels")
        case Emoji():
            return value or words("value.default")
        case Text():
            return escape.plain(value) or words("value.default")
    if isinstance(value, bool):
        return words("value.yes" if value else "value.no")
    return words(f"value.{value}") if str(value).isalpha() else str(value)


def _as_percent(share: float) -> str:
    return f"{(Decimal(str(share)) * 100).normalize():f}"


def settings_screen(words: Words, layer: Layer, here: Place, player_ev: float | None) -> Screen:
    """`here` is the channel that the panel was opened in."""
    place, settings = layer.place, layer.settings
    at = place[1:3]
    preset = next((name for name, rules in PRESETS.items() if rules == settings.rules), None)
    presets = {name: words(f"preset.{name}") for name in PRESETS}
    # Not a menu: Discord sends nothing when the same option is picked twice running.
    groups = [
        button(words(f"settings.group.{group}"), custom_id("edit", *at, group), Style.BLUE)
        for group, names in GROUPS.items()
        if not (place.channel_id and SERVER_ONLY.issuperset(names))
    ]
    if place.channel_id:
        other_scope = button(words("settings.to_server"), custom_id("settings", 0, 0))
        channels = None
    else:
        other_scope = button(words("settings.to_channel"), custom_id("settings", *here[1:3]))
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
            row(*groups[:4]),
            row(*groups[4:]),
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
    fields = (_field(words, name, layer.settings.get(name)) for name in GROUPS[group])
    submit = custom_id("edited", *layer.place[1:3])
    return Form(words(f"settings.group.{group}"), submit, *fields)


def _field(words: Words, name: str, value: Any) -> Component:
    match _kind_in_form(name):
        case Choice(options):
            labels = {code_of(option): value_of(words, name, option) for option in options}
            control, hint = menu(name, labels, chosen=code_of(value)), ""
        case Text(limit):
            control = components.text_box(name, value, limit=limit, required=False)
            hint = words("settings.may_be_empty")
        case Chips(least, most):
            control = components.text_box(name, f"{to_decimal(value):f}", limit=MAX_TYPED)
            unit = "threshold" if isinstance(KINDS[name], Threshold) else "chips"
            hint = words(f"settings.range_{unit}", least=least // CHIP, most=most // CHIP)
        case Number(least, most, unit):
            typed = _as_percent(value) if unit == "percent" else str(value)
            control = components.text_box(name, typed, limit=MAX_TYPED)
            hint = words(f"settings.range_{unit}", least=least, most=most)
    return components.labelled(words(f"setting.{name}"), control, hint)


def _kind_in_form(name: str) -> Kind:
    return Choice(("", *LANGUAGES)) if isinstance(KINDS[name], Language) else KINDS[name]


def read_form(entered: Mapping[str, str]) -> dict[str, Any]:
    known = (name for names in GROUPS.values() for name in names if name in entered)
    return {name: _kind_in_form(name).read(name, entered[name].strip()) for name in known}
