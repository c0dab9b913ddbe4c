"""Storing what a server, category, channel or thread overrides. The only writer of `settings`."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from bot.casino.settings.layers import (
    KINDS,
    ORDERED_PAIRS,
    RULE_NAMES,
    SERVER_ONLY,
    Settings,
    layers_of,
)
from bot.game.rules import Rules
from bot.refusal import Refusal
from bot.runtime.caller import Place
from bot.store.base import Tx
from bot.store.guilds import register_guild

Changes: TypeAlias = Mapping[str, Any]


async def changes_by_place(tx: Tx, guild_id: int) -> dict[Place, Changes]:
    """Return each place's own settings. No place has its category, which only Discord knows."""
    rows = await tx.all(
        "SELECT channel_id, parent_id, changes FROM settings WHERE guild_id = ?"
        " ORDER BY channel_id",
        guild_id,
    )
    return {Place(guild_id, *ids): json.loads(changes) for *ids, changes in rows}


async def own_changes(tx: Tx, place: Place) -> dict[str, Any]:
    stored = await tx.value(
        "SELECT changes FROM settings WHERE guild_id = ? AND channel_id = ?", *place[:2]
    )
    changes: dict[str, Any] = json.loads(stored or "{}")
    return changes


async def store_changes(
    tx: Tx, place: Place, changes: Changes, categories: Mapping[int, int]
) -> None:
    """Replace a layer, unless that gives any channel settings that make no sense.

    `categories` has the category of each of the server's channels.
    """
    for name, value in changes.items():
        KINDS[name].check(name, value)
        if place.channel_id and name in SERVER_ONLY:
            raise Refusal("setting_server_only", setting=name)
    before = set(_inverted_pairs(await changes_by_place(tx, place.guild_id), categories))
    await _write(tx, place, changes)
    for inverted in _inverted_pairs(await changes_by_place(tx, place.guild_id), categories):
        if inverted not in before:
            where, name, least, most = inverted
            if name == "min_bet":
                raise Refusal("setting_bets_crossed", least=least, most=most, where=where)
            raise Refusal("setting_timers_crossed", where=where)


async def _write(tx: Tx, place: Place, changes: Changes) -> None:
    await register_guild(tx, place.guild_id)
    await tx.run(
        "INSERT INTO settings (guild_id, channel_id, parent_id, changes) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (guild_id, channel_id) DO UPDATE SET changes = excluded.changes",
        *place[:3],
        json.dumps(changes, sort_keys=True),
    )


def _inverted_pairs(
    layers: Mapping[Place, Changes], categories: Mapping[int, int]
) -> Iterator[tuple[int, str, int, int]]:
    """Yield the channel, first name and values of each `ORDERED_PAIRS` pair out of order."""
    defaults = Settings()
    for channel_id, merged in _merged(layers, categories):
        for pair in ORDERED_PAIRS:
            low, high = (merged.get(name, defaults.get(name)) for name in pair)
            if low > high:
                yield channel_id, pair[0], low, high


def _merged(
    layers: Mapping[Place, Changes], categories: Mapping[int, int]
) -> Iterator[tuple[int, Changes]]:
    """Yield each layer's id, and its changes together with those that it inherits."""
    by_id = {place.channel_id: own for place, own in layers.items()}
    for place in layers:
        category_id = categories.get(place.parent_id or place.channel_id, 0)
        ids = layers_of(place._replace(category_id=category_id))
        yield place.channel_id, {k: v for each in ids for k, v in by_id.get(each, {}).items()}


async def rules_by_channel(
    tx: Tx, guild_id: int, categories: Mapping[int, int]
) -> dict[int, Rules]:
    """Return the rules of the server, under 0, and of each place with settings of its own."""
    layers = {Place(guild_id): {}, **await changes_by_place(tx, guild_id)}
    return {
        channel_id: Rules.parse({name: merged[name] for name in RULE_NAMES if name in merged})
        for channel_id, merged in _merged(layers, categories)
    }


async def channels_named(tx: Tx) -> set[tuple[int, int]]:
    """Return the server's id and the channel's, for each channel that any settings name."""
    named = set()
    for guild_id, channel_id, parent_id, stored in await tx.all(
        "SELECT guild_id, channel_id, parent_id, changes FROM settings"
    ):
        own = json.loads(stored)
        ids = (parent_id or channel_id, own.get("log_channel"), *own.get("play_channels", ()))
        named |= {(guild_id, each) for each in ids if each}
    return named


async def forget_channel(tx: Tx, guild_id: int, channel_id: int) -> bool:
    """Remove a deleted channel from the settings. Return whether it was a channel for play."""
    await tx.run(
        "DELETE FROM settings WHERE guild_id = ? AND ? IN (channel_id, parent_id)",
        *(guild_id, channel_id),
    )
    before = await own_changes(tx, Place(guild_id))
    after = dict(before)
    if after.get("log_channel") == channel_id:
        del after["log_channel"]
    if was_for_play := channel_id in after.get("play_channels", ()):
        left = [each for each in after["play_channels"] if each != channel_id]
        after |= {"play_channels": left, "play_suspended": not left}
    if after != before:
        await _write(tx, Place(guild_id), after)
    return was_for_play
