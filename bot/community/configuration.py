"""Reading and changing settings for an admin. Each change is logged in its own transaction."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.caller import Caller, Place
from bot.clock import Clock
from bot.community.admin_log import log_action
from bot.settings.layers import Settings, load_settings, own_changes, store_changes
from bot.store.base import Database, Tx


class Layer(NamedTuple):
    """The settings of a server or a channel, and which of them it sets itself."""

    place: Place
    settings: Settings
    overridden: frozenset[str]


async def _layer(tx: Tx, place: Place) -> Layer:
    return Layer(place, await load_settings(tx, place), frozenset(await own_changes(tx, place)))


class Configuration:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock

    async def layer(self, place: Place) -> Layer:
        return await self._db.read(lambda tx: _layer(tx, place))

    async def configure(
        self, admin: Caller, place: Place, changes: Mapping[str, Any] | None
    ) -> Layer:
        """Change some of a layer's settings; or, with None, go back to what it inherits."""
        now = self._clock.now()

        async def work(tx: Tx) -> Layer:
            if changes is None:
                await store_changes(tx, place, {})
                await log_action(tx, admin, now, "reset", channel_id=place.channel_id)
                return await _layer(tx, place)
            # A form sends every field back, and those left alone must stay inherited.
            before = await load_settings(tx, place)
            new = {name: value for name, value in changes.items() if before.get(name) != value}
            if new:
                await store_changes(tx, place, await own_changes(tx, place) | new)
                note = json.dumps(new, ensure_ascii=False)
                await log_action(tx, admin, now, "settings", channel_id=place.channel_id, note=note)
            return await _layer(tx, place)

        return await self._db.write(admin.guild_id, work)
