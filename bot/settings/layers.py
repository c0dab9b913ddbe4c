"""A server's settings, which a channel and then a thread may override."""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Any

from bot.caller import Place
from bot.game.chips import CHIP, MAX_WALLET
from bot.game.rules import MAX_PENETRATION, MAX_SEATS, Rules
from bot.refusal import Refusal
from bot.store.base import Tx
from bot.store.schema import register_guild

MAX_BET = 10**9 * CHIP
MAX_CHIP_NAME = 16
RULE_NAMES = tuple(rule.name for rule in fields(Rules))

CHIP_RANGES = {
    "min_bet": (CHIP, MAX_BET),
    "max_bet": (CHIP, MAX_BET),
    "starting_chips": (0, MAX_WALLET),
    "daily_chips": (0, MAX_BET),
}
NUMBER_RANGES = {
    "seats": (1, MAX_SEATS),
    "bet_seconds": (5, 120),
    "turn_seconds": (10, 300),
    "solo_seconds": (10, 3600),
}


@dataclass(frozen=True, slots=True)
class Settings:
    """Stored tables leave out what is default, so changing a default needs a migration."""

    rules: Rules = field(default_factory=Rules)
    min_bet: int = CHIP
    max_bet: int = 100_000 * CHIP
    seats: int = MAX_SEATS
    bet_seconds: int = 15
    turn_seconds: int = 30
    solo_seconds: int = 300
    language: str = ""
    """If empty, each table keeps that of whoever first opened it."""
    starting_chips: int = 1000 * CHIP
    daily_chips: int = 500 * CHIP
    chip_name: str = ""
    chip_emoji: str = ""
    play: bool = True
    play_channels: tuple[int, ...] = ()
    """If any are named, play is allowed only in them and their threads."""
    gifts: bool = True
    hints: bool = True

    def get(self, name: str) -> Any:
        return getattr(self.rules if name in RULE_NAMES else self, name)

    def require_play(self, place: Place) -> None:
        if self.play_channels and {place.channel_id, place.parent_id}.isdisjoint(
            self.play_channels
        ):
            raise Refusal("play_elsewhere", channels=self.play_channels)
        if not self.play:
            raise Refusal("play_closed")


@lru_cache(maxsize=1024)
def _layered(*layers: str) -> Settings:
    changes = {name: value for layer in layers for name, value in json.loads(layer).items()}
    rules = Rules.parse({name: changes.pop(name) for name in RULE_NAMES if name in changes})
    return Settings(rules, play_channels=tuple(changes.pop("play_channels", ())), **changes)


async def load_settings(tx: Tx, place: Place) -> Settings:
    rows = await tx.all(
        "SELECT channel_id, changes FROM settings WHERE guild_id = ? AND channel_id IN (0, ?, ?)",
        *place,
    )
    rows = sorted(rows, key=lambda row: (row[0] != 0, row[0] == place.channel_id))
    return _layered(*(changes for _, changes in rows))


async def own_changes(tx: Tx, place: Place) -> dict[str, Any]:
    """What this very layer overrides."""
    stored = await tx.value(
        "SELECT changes FROM settings WHERE guild_id = ? AND channel_id = ?", *place[:2]
    )
    changes: dict[str, Any] = json.loads(stored or "{}")
    return changes


async def store_changes(tx: Tx, place: Place, changes: Mapping[str, Any]) -> None:
    """Replace a layer, unless that leaves any channel with settings that make no sense."""
    for name, value in changes.items():
        _check_value(name, value)
    await register_guild(tx, place.guild_id)
    await tx.run(
        "INSERT INTO settings (guild_id, channel_id, parent_id, changes) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (guild_id, channel_id) DO UPDATE SET changes = excluded.changes",
        *place,
        json.dumps(changes, sort_keys=True),
    )
    layers = await tx.all(
        "SELECT guild_id, channel_id, parent_id FROM settings WHERE guild_id = ?"
        " ORDER BY channel_id",
        place.guild_id,
    )
    for layer in layers:
        _check_together(await load_settings(tx, Place(*layer)), layer[1])


def _check_value(name: str, value: Any) -> None:
    if name in CHIP_RANGES:
        least, most = CHIP_RANGES[name]
        if not least <= value <= most or value % CHIP:
            raise Refusal("setting_chips", setting=name, least=least, most=most)
    elif name in NUMBER_RANGES:
        least, most = NUMBER_RANGES[name]
        if not least <= value <= most:
            raise Refusal("setting_range", setting=name, least=least, most=most)
    elif name == "penetration" and not 0 <= value <= MAX_PENETRATION:
        raise Refusal("setting_range", setting=name, least=0, most=round(100 * MAX_PENETRATION))
    elif name == "chip_name" and not (len(value) <= MAX_CHIP_NAME and value.isprintable()):
        raise Refusal("setting_chip_name", most=MAX_CHIP_NAME)
    elif name == "chip_emoji" and value and not _is_emoji(value):
        raise Refusal("setting_chip_emoji")


def _is_emoji(text: str) -> bool:
    if re.fullmatch(r"<a?:\w{2,32}:\d{15,20}>", text, re.ASCII):
        return True
    # Pictographs newer than this Python's Unicode tables are known by their block.
    return len(text) <= 10 and all(
        not char.isascii()
        and (
            char in "\u200d\ufe0f"
            or "\U0001f000" <= char <= "\U0001faff"
            or unicodedata.category(char) == "So"
        )
        for char in text
    )


def _check_together(settings: Settings, channel_id: int) -> None:
    if settings.min_bet > settings.max_bet:
        raise Refusal(
            "setting_bets_crossed", least=settings.min_bet, most=settings.max_bet, where=channel_id
        )
    if settings.turn_seconds > settings.solo_seconds:
        raise Refusal("setting_timers_crossed", where=channel_id)
