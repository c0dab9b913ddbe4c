"""Reading and changing settings for an admin. Each change is logged in its own transaction."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.casino.admin_log import log_action
from bot.casino.announcements import announce
from bot.casino.settings.changes import (
    Changes,
    changes_by_place,
    channels_named,
    forget_channel,
    own_changes,
    store_changes,
)
from bot.casino.settings.layers import (
    EXCHANGE_LAYER,
    RULE_NAMES,
    Settings,
    load_layers,
    load_settings,
    settings_at,
)
from bot.features.exchange.house_edge import HouseEdge
from bot.refusal import Refusal
from bot.runtime.caller import Caller, Place, the_bot
from bot.store.base import Tx
from bot.store.service import Service


class Layer(NamedTuple):
    """The settings of a server or a channel, and which of them it sets itself."""

    place: Place
    settings: Settings
    overridden: frozenset[str]
    overrides: Mapping[int, Changes] = {}
    """What each of the server's categories, channels and threads sets."""
    has_exchange: bool = False
    """The exchange is open, so `settings` has a new shoe for every round, whatever was chosen."""


async def _layer(tx: Tx, place: Place) -> Layer:
    layers = await changes_by_place(tx, place.guild_id)
    by_id = {at.channel_id: own for at, own in layers.items() if own}
    overridden = frozenset(by_id.get(place.channel_id, ()))
    by_id.pop(0, None)
    stored = await load_layers(tx, place)
    return Layer(place, settings_at(place, stored), overridden, by_id, EXCHANGE_LAYER in stored)


@dataclass
class Configuration(Service):
    house_edge: HouseEdge

    async def layer(self, place: Place) -> Layer:
        return await self.db.read(lambda tx: _layer(tx, place))

    async def configure(
        self,
        admin: Caller,
        place: Place,
        changes: Changes | None,
        *,
        categories: Mapping[int, int] | None = None,
        pin: bool = False,
    ) -> Layer:
        """Change some of a layer's settings; or, with None, go back to what it inherits.

        A value equal to the inherited one stays inherited, unless `pin` is set. `categories` has
        the category of each of the server's channels.
        """
        known = categories or {}
        return await self.house_edge.write(
            admin.guild_id, known, lambda tx: self._configure(tx, admin, place, changes, known, pin)
        )

    async def _configure(
        self,
        tx: Tx,
        admin: Caller,
        place: Place,
        changes: Changes | None,
        categories: Mapping[int, int],
        pin: bool,
    ) -> Layer:
        stored = await load_layers(tx, place)
        has_exchange = stored.pop(EXCHANGE_LAYER, None) is not None
        now, before = self.clock.now(), settings_at(place, stored)
        log = partial(
            log_action, tx, admin, now, target_id=place.channel_id, also_in=before.log_channel
        )
        if changes is None:
            await store_changes(tx, place, {}, categories)
            await log("reset")
            return await _layer(tx, place)
        is_preset = changes.keys() >= set(RULE_NAMES)
        if has_exchange and changes.get("penetration") and not is_preset:
            raise Refusal("exchange_shuffles")
        own = await own_changes(tx, place)
        new = {
            name: value
            for name, value in changes.items()
            if before.get(name) != value or (pin and name not in own)
        }
        if new:
            await store_changes(tx, place, own | new, categories)
            # The log needs every rule to name a preset.
            note = json.dumps(dict(changes) if is_preset else new, ensure_ascii=False)
            await log("settings", note=note)
        return await _layer(tx, place)

    async def channels_named(self) -> set[tuple[int, int]]:
        return await self.db.read(channels_named, slow=True)

    async def channel_deleted(
        self, guild_id: int, channel_id: int, notices: int | None, language: str
    ) -> None:
        """Remove a deleted channel from the settings.

        If it was a channel for play, admins are told in the log channel, or else in `notices`.
        """
        now, bot = self.clock.now(), the_bot(guild_id, f"deleted:{channel_id}", language)

        async def work(tx: Tx) -> None:
            was_log = (await load_settings(tx, bot.place)).log_channel == channel_id
            was_for_play = await forget_channel(tx, guild_id, channel_id)
            if was_log:
                finder = bot._replace(request=f"{bot.request}:log")
                await log_action(tx, finder, now, "log_channel_deleted")
            if not was_for_play:
                return
            settings = await load_settings(tx, bot.place)
            act = "play_suspended" if settings.play_suspended else "play_channel_deleted"
            await log_action(tx, bot, now, act)
            if notices and not settings.log_channel:
                place, left = Place(guild_id, notices), settings.play_channels
                await announce(tx, place, "play_channel_deleted", language, now, left=left)

        await self.db.write(guild_id, work)
