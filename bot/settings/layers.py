"""A server's settings, which a channel and then a thread may override."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Annotated, Any, get_args

from bot.caller import Place
from bot.game.chips import CHIP, MAX_WALLET
from bot.game.rules import CHOICES, MAX_PENETRATION, MAX_SEATS, Rules
from bot.refusal import Refusal
from bot.settings.kinds import (
    Channel,
    Channels,
    Chips,
    Choice,
    Emoji,
    Kind,
    Language,
    Number,
    Picked,
    Role,
    Text,
    Threshold,
)
from bot.store.base import Tx
from bot.store.schema import register_guild

MAX_BET = 10**9 * CHIP
RULE_NAMES = tuple(rule.name for rule in fields(Rules))


@dataclass(frozen=True, slots=True)
class Settings:
    """Each field is annotated with its form on the panel, and its kind.

    Stored tables leave out what is default, so changing a default needs a migration.
    """

    rules: Rules = field(default_factory=Rules)
    min_bet: Annotated[int, "table", Chips(CHIP, MAX_BET)] = CHIP
    max_bet: Annotated[int, "table", Chips(CHIP, MAX_BET)] = 100_000 * CHIP
    seats: Annotated[int, "table", Choice(tuple(range(1, MAX_SEATS + 1)))] = MAX_SEATS
    bet_seconds: Annotated[int, "pace", Number(5, 120, "seconds")] = 15
    turn_seconds: Annotated[int, "pace", Number(10, 300, "seconds")] = 30
    solo_seconds: Annotated[int, "pace", Number(10, 3600, "seconds")] = 300
    language: Annotated[str, "table", Language()] = ""
    """If empty, each table keeps that of whoever first opened it."""
    starting_chips: Annotated[int, "chips", Chips(0, MAX_WALLET)] = 1000 * CHIP
    daily_chips: Annotated[int, "chips", Chips(0, MAX_BET)] = 500 * CHIP
    chip_name: Annotated[str, "chips", Text(16)] = ""
    chip_emoji: Annotated[str, "chips", Emoji(64)] = ""
    play: Annotated[bool, "table", Choice()] = True
    play_channels: Annotated[tuple[int, ...], "", Channels()] = ()
    """If any are named, play is allowed only in them and their threads."""
    gifts: Annotated[bool, "chips", Choice()] = True
    hints: Annotated[bool, "pace", Choice()] = True
    seat_order: Annotated[bool, "seating", Choice((False, True))] = False
    """Seats take turns, instead of all playing at once."""
    solo: Annotated[str, "seating", Choice(("offer", "auto", "off"))] = "offer"
    """With "auto", a bet is dealt solo at once whenever the channel's table is busy."""
    min_account_days: Annotated[int, "gifts", Number(0, 3650, "days")] = 7
    min_member_days: Annotated[int, "gifts", Number(0, 3650, "days")] = 0
    daily_gift_cap: Annotated[int, "gifts", Threshold(0, MAX_WALLET)] = 0
    log_gifts_from: Annotated[int, "gifts", Threshold(0, MAX_WALLET)] = 1000 * CHIP
    moderator_role: Annotated[int, "", Role()] = 0
    log_channel: Annotated[int, "", Channel()] = 0

    def get(self, name: str) -> Any:
        return getattr(self.rules if name in RULE_NAMES else self, name)

    def require_play(self, place: Place) -> None:
        if self.play_channels and {place.channel_id, place.parent_id}.isdisjoint(
            self.play_channels
        ):
            raise Refusal("play_elsewhere", channels=self.play_channels)
        if not self.play:
            raise Refusal("play_closed")


KINDS: dict[str, Kind] = {
    **{name: Choice(options) for name, options in CHOICES.items()},
    "penetration": Number(0, round(100 * MAX_PENETRATION), "percent"),
}
GROUPS = {
    "dealer": ["decks", "penetration", "hole_card", "peek_on_ten", "dealer_hits_soft_17"],
    "moves": ["double_on", "double_after_split", "split_by", "max_hands", "resplit_aces"],
    "payouts": ["blackjack_pays", "surrender", "insurance", "even_money"],
}
"""One form each, and a form holds five fields."""
for _field in fields(Settings)[1:]:
    _, _group, KINDS[_field.name] = get_args(_field.type)
    if _group:
        GROUPS.setdefault(_group, []).append(_field.name)
SERVER_ONLY = {*GROUPS["gifts"], *(name for name in KINDS if isinstance(KINDS[name], Picked))}


@lru_cache(maxsize=1024)
def _layered(*layers: str) -> Settings:
    changes = {name: value for layer in layers for name, value in json.loads(layer).items()}
    rules = Rules.parse({name: changes.pop(name) for name in RULE_NAMES if name in changes})
    return Settings(rules, play_channels=tuple(changes.pop("play_channels", ())), **changes)


async def load_settings(tx: Tx, place: Place) -> Settings:
    rows = await tx.all(
        "SELECT channel_id, changes FROM settings WHERE guild_id = ? AND channel_id IN (0,?,?,?)",
        *place,
    )
    widest_first = (0, place.category_id, place.parent_id, place.channel_id)
    rows = sorted(rows, key=lambda row: widest_first.index(row[0]))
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
        KINDS[name].check(name, value)
        if place.channel_id and name in SERVER_ONLY:
            raise Refusal("setting_server_only", setting=name)
    await register_guild(tx, place.guild_id)
    await tx.run(
        "INSERT INTO settings (guild_id, channel_id, parent_id, changes) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (guild_id, channel_id) DO UPDATE SET changes = excluded.changes",
        *place[:3],
        json.dumps(changes, sort_keys=True),
    )
    layers = await tx.all(
        "SELECT guild_id, channel_id, parent_id FROM settings WHERE guild_id = ?"
        " ORDER BY channel_id",
        place.guild_id,
    )
    for layer in layers:
        _check_together(await load_settings(tx, Place(*layer)), layer[1])


def _check_together(settings: Settings, channel_id: int) -> None:
    if settings.min_bet > settings.max_bet:
        raise Refusal(
            "setting_bets_crossed", least=settings.min_bet, most=settings.max_bet, where=channel_id
        )
    if settings.turn_seconds > settings.solo_seconds:
        raise Refusal("setting_timers_crossed", where=channel_id)
