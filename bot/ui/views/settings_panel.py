"""The settings panel: an overview, and a page for each subject."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from discord import ChannelType

from bot.casino.announcements import Announcement
from bot.casino.settings.changes import Changes
from bot.casino.settings.layers import GROUPS, RULE_NAMES, SERVER_ONLY
from bot.features.admin.configuration import Layer
from bot.features.roles.offers import Purpose
from bot.features.roles.shop import Storefront
from bot.game.rules import PRESETS, Rules
from bot.runtime.caller import Place
from bot.ui import components
from bot.ui.components import Accent, Component, Style, button, custom_id, menu, row, text
from bot.ui.i18n import Translator
from bot.ui.screen import Screen, panel
from bot.ui.views.paging import pager
from bot.ui.views.rules import edge_line
from bot.ui.views.settings import changes_in_words, value_of
from bot.ui.views.welcome import set_up_button

FORM_PAGES = {
    "rules": ("dealer", "moves", "payouts"),
    "table": ("table", "seating", "pace"),
    "chips": ("chips", "gifts"),
    "events": ("events",),
}
"""The pages of forms, and the groups on each."""
PLACES_PER_PAGE = 8
_CHANGES_LISTED = 4

_LOG_CHANNELS = (ChannelType.text, ChannelType.news)
_PLAY_CHANNELS = (
    *_LOG_CHANNELS,
    *(ChannelType.voice, ChannelType.stage_voice, ChannelType.forum, ChannelType.media),
    ChannelType.category,
)
_THREADS = (ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread)


def page_with(setting: str) -> str:
    """The page whose forms have this setting, or else the overview, whose name is empty."""
    for page, groups in FORM_PAGES.items():
        if any(setting in GROUPS[group] for group in groups):
            return page
    return ""


def overview(
    tr: Translator,
    layer: Layer,
    here: Place,
    player_ev: float | None,
    shop: Storefront,
    notice: str | None = None,
) -> Screen:
    """`here` is the channel that the panel was opened in."""
    place, lines, pages = layer.place, list[str](), []
    at = place.channel_and_parent
    for page, *summary in _summaries(tr, layer, player_ev, shop):
        title = tr(f"settings.page.{page}")
        names = chain(*(GROUPS[group] for group in FORM_PAGES.get(page, ())))
        is_own = place.channel_id and layer.overridden.intersection(names)
        lines += [f"### {title}{' ✏️' if is_own else ''}", *summary]
        click = ("roles",) if page == "roles" else ("settings_page", *at, page, 0)
        pages.append(button(title, custom_id(*click), Style.BLUE))
    if place.channel_id:
        other_scope = button(tr("settings.to_server"), custom_id("settings", 0, 0))
    else:
        pages.append(set_up_button(tr, Style.GREEN))
        other_scope = button(
            tr("settings.to_channel"), custom_id("settings", *here.channel_and_parent)
        )
    reset = tr("settings.inherit" if place.channel_id else "settings.reset")
    return _panel(
        player_ev,
        text(tr("settings.title", where=place.channel_id), *lines),
        *((components.separator(), text(notice)) if notice else ()),
        *(row(*pages[first : first + 2]) for first in range(0, len(pages), 2)),
        row(
            other_scope,
            button(reset, custom_id("reset", *at), enabled=bool(layer.overridden)),
        ),
    )


def _summaries(
    tr: Translator, layer: Layer, player_ev: float | None, shop: Storefront
) -> Iterator[tuple[str, ...]]:
    """Each page, and the few lines that stand for it."""
    settings = layer.settings
    preset = _preset_of(layer)
    yield (
        "rules",
        tr(f"preset.{preset}") if preset else tr("settings.own_rules"),
        *_edge(tr, player_ev),
    )
    yield (
        "table",
        *([] if settings.play else [tr("settings.closed")]),
        tr("settings.bets", least=settings.min_bet, most=settings.max_bet),
        tr(
            "settings.seats_in_turn" if settings.seat_order else "settings.seats_at_once",
            count=settings.seats,
        ),
    )
    yield (
        "chips",
        tr("settings.free_chips", start=settings.starting_chips, daily=settings.daily_chips),
        _entry(tr, layer, "gifts"),
    )
    if not layer.place.channel_id:
        yield "channels", _where_to_play(tr, layer), *_overriding(tr, layer)
        yield "moderators", *(_entry(tr, layer, n) for n in ("moderator_role", "log_channel"))
        yield "events", *(_entry(tr, layer, name) for name in GROUPS["events"])
        yield "roles", *_roles_summary(tr, shop)


def _roles_summary(tr: Translator, shop: Storefront) -> Iterator[str]:
    for_sale = sum(offer.purpose is Purpose.SHOP for offer in shop.offers)
    yield tr("settings.roles", for_sale=for_sale, prizes=len(shop.offers) - for_sale)
    if shop.problems:
        yield tr("settings.roles_stuck")


def _overriding(tr: Translator, layer: Layer) -> Iterator[str]:
    if ids := list(layer.overrides):
        more = " …" if len(ids) > PLACES_PER_PAGE else ""
        yield tr("settings.overriding", channels=ids[:PLACES_PER_PAGE]) + more


def form_page(tr: Translator, layer: Layer, page: str, player_ev: float | None) -> Screen:
    at = layer.place.channel_and_parent
    lines, buttons = list[str](), []
    for group in FORM_PAGES[page]:
        if not (layer.place.channel_id and SERVER_ONLY.issuperset(GROUPS[group])):
            title = tr(f"settings.group.{group}")
            names = (name for name in GROUPS[group] if _applies(name, layer.settings.rules))
            lines += [f"### {title}", *(_entry(tr, layer, name) for name in names)]
            buttons.append(button(title, custom_id("edit", *at, group), Style.BLUE))
    groups = text(*lines), row(*buttons)
    if page != "rules":
        return _page(tr, layer, page, *groups, _note(tr, layer))
    # Discord sends nothing when the chosen option is picked again, so an inherited preset
    # is not shown as chosen: the channel could never pin it.
    is_own = not layer.place.channel_id or layer.overridden.issuperset(RULE_NAMES)
    presets = menu(
        custom_id("preset", *at),
        {name: tr(f"preset.{name}") for name in PRESETS},
        chosen=_preset_of(layer) if is_own else None,
        prompt=tr("settings.pick_preset"),
    )
    parts = text(*_edge(tr, player_ev)), row(presets), *groups, _note(tr, layer)
    return _page(tr, layer, page, *parts, player_ev=player_ev)


def _applies(name: str, rules: Rules) -> bool:
    """False for a rule that another makes idle, which would mislead if it were listed."""
    return {
        "peek_on_ten": rules.hole_card,
        "double_after_split": rules.max_hands > 1,
        "split_by": rules.max_hands > 1,
        "resplit_aces": rules.max_hands > 2,
    }.get(name, True)


def channels_page(tr: Translator, layer: Layer, number: int) -> Screen:
    settings, first = layer.settings, number * PLACES_PER_PAGE
    for_play = components.channel_menu(
        custom_id("play_channels"),
        tr("settings.pick_channels"),
        _PLAY_CHANNELS,
        settings.play_channels,
        most=components.MAX_CHOICES,
    )
    everywhere = button(tr("settings.play_everywhere"), custom_id("play_everywhere"))
    overrides = [
        f"<#{channel_id}>\n-# {_described(tr, own)}"
        for channel_id, own in islice(layer.overrides.items(), first, first + PLACES_PER_PAGE)
    ]
    any_place = components.channel_menu(
        custom_id("settings_for"), tr("settings.pick_place"), (*_PLAY_CHANNELS, *_THREADS)
    )
    has_more = len(layer.overrides) > first + PLACES_PER_PAGE
    return _page(
        tr,
        layer,
        "channels",
        text(_where_to_play(tr, layer)),
        row(for_play),
        row(everywhere) if settings.play_channels or settings.play_suspended else None,
        text(tr("settings.overrides"), *(overrides or [tr("settings.no_overrides")])),
        pager(tr, number, has_more, "settings_page", 0, 0, "channels"),
        row(any_place),
    )


def moderators_page(tr: Translator, layer: Layer) -> Screen:
    role, channel = layer.settings.moderator_role, layer.settings.log_channel
    roles = components.role_menu(custom_id("moderator_role"), tr("settings.pick_role"), [role])
    channels = components.channel_menu(
        custom_id("log_channel"), tr("settings.pick_channel"), _LOG_CHANNELS, [channel]
    )
    return _page(
        tr,
        layer,
        "moderators",
        text(_entry(tr, layer, "moderator_role"), tr("settings.about_moderators")),
        row(roles),
        text(_entry(tr, layer, "log_channel"), tr("settings.about_log")),
        row(channels),
    )


def channel_deleted_screen(tr: Translator, announcement: Announcement) -> Screen:
    left = announcement.facts["left"]
    told = tr("settings.channel_deleted" if left else "settings.last_deleted", channels=left)
    return Screen(text(told))


def back_row(tr: Translator, place: Place) -> Component:
    return row(button(tr("settings.back"), custom_id("settings", *place.channel_and_parent)))


def _page(
    tr: Translator,
    layer: Layer,
    page: str,
    *parts: Component | None,
    player_ev: float | None = None,
) -> Screen:
    where = layer.place.channel_id
    title = tr("settings.page_title", page=tr(f"settings.page.{page}"), where=where)
    return _panel(player_ev, text(title), *parts, back_row(tr, layer.place))


def _panel(player_ev: float | None, *parts: Component | None) -> Screen:
    is_generous = player_ev is not None and player_ev > 0
    return panel(Accent.RED if is_generous else Accent.BLUE, *parts)


def _entry(tr: Translator, layer: Layer, name: str) -> str:
    value = value_of(tr, name, layer.settings.get(name))
    is_own = layer.place.channel_id and name in layer.overridden
    return tr("settings.own" if is_own else "settings.entry", setting=name, value=value)


def _note(tr: Translator, layer: Layer) -> Component:
    return text(tr("settings.channel_note" if layer.place.channel_id else "settings.server_note"))


def _edge(tr: Translator, player_ev: float | None) -> Iterator[str]:
    yield edge_line(tr, player_ev)
    if player_ev is not None and player_ev > 0:
        yield tr("settings.generous")


def _preset_of(layer: Layer) -> str | None:
    for name, rules in PRESETS.items():
        if layer.settings.rules == (replace(rules, penetration=0) if layer.has_exchange else rules):
            return name
    return None


def _where_to_play(tr: Translator, layer: Layer) -> str:
    if layer.settings.play_suspended:
        return tr("settings.suspended")
    return _entry(tr, layer, "play_channels")


def _described(tr: Translator, own: Changes) -> str:
    told = changes_in_words(tr, own)
    return " · ".join(told[:_CHANGES_LISTED] + ["…"] * (len(told) > _CHANGES_LISTED))
