"""A server's settings, which a category, a channel and then a thread may override."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import lru_cache
from itertools import chain
from typing import Annotated, Any, get_args

from bot.casino.bank.chip_name import MAX_FORMS
from bot.casino.settings import kinds
from bot.game.chips import CHIP, MAX_WALLET
from bot.game.rules import CHOICES, MAX_PENETRATION, MAX_SEATS, Rules
from bot.refusal import Refusal
from bot.runtime.caller import Place
from bot.store.base import Tx

MAX_BET = 10**9 * CHIP
RULE_NAMES = tuple(rule.name for rule in fields(Rules))


@dataclass(frozen=True, slots=True)
class Settings:
    """Each field is annotated with its group, which is a modal in `/casino settings`, and its kind.

    Stored tables leave out default values, so changing a default needs a migration.
    """

    rules: Rules = field(default_factory=Rules)
    min_bet: Annotated[int, "table", kinds.Chips(CHIP, MAX_BET)] = CHIP
    max_bet: Annotated[int, "table", kinds.Chips(CHIP, MAX_BET)] = 100_000 * CHIP
    seats: Annotated[int, "table", kinds.Choice(tuple(range(1, MAX_SEATS + 1)))] = MAX_SEATS
    bet_seconds: Annotated[int, "pace", kinds.Number(5, 120, "seconds")] = 15
    turn_seconds: Annotated[int, "pace", kinds.Number(10, 300, "seconds")] = 30
    solo_seconds: Annotated[int, "pace", kinds.Number(10, 3600, "seconds")] = 300
    language: Annotated[str, "table", kinds.Language()] = ""
    """If empty, each table keeps the language of whoever first opened it."""
    starting_chips: Annotated[int, "chips", kinds.Chips(0, MAX_WALLET)] = 1000 * CHIP
    daily_chips: Annotated[int, "chips", kinds.Chips(0, MAX_BET)] = 500 * CHIP
    chip_name: Annotated[str, "chips", kinds.Text(MAX_FORMS * (kinds.MAX_CHIP_NAME + 1))] = ""
    chip_emoji: Annotated[str, "chips", kinds.Emoji(64)] = ""
    play: Annotated[bool, "table", kinds.Choice()] = True
    play_channels: Annotated[tuple[int, ...], "", kinds.Channels()] = ()
    """If any are named, play is allowed only in them and in what they contain."""
    play_suspended: Annotated[bool, "", kinds.Choice()] = False
    """The last of `play_channels` was deleted, which must not open play everywhere."""
    gifts: Annotated[bool, "chips", kinds.Choice()] = True
    hints: Annotated[bool, "pace", kinds.Choice()] = True
    seat_order: Annotated[bool, "seating", kinds.Choice((False, True))] = False
    """Seats take turns, instead of all playing at once."""
    solo: Annotated[str, "seating", kinds.Choice(("offer", "auto", "off"))] = "offer"
    """With "auto", a bet is dealt solo at once whenever the channel's table is busy."""
    public_solo: Annotated[bool, "seating", kinds.Choice((False, True))] = False
    min_account_days: Annotated[int, "gifts", kinds.Number(0, 3650, "days")] = 7
    min_member_days: Annotated[int, "gifts", kinds.Number(0, 3650, "days")] = 0
    daily_gift_cap: Annotated[int, "gifts", kinds.Threshold(0, MAX_WALLET)] = 0
    log_gifts_from: Annotated[int, "gifts", kinds.Threshold(0, MAX_WALLET)] = 1000 * CHIP
    time_zone: Annotated[str, "events", kinds.TimeZone(40)] = "UTC"
    challenges: Annotated[bool, "events", kinds.Choice()] = True
    moderator_role: Annotated[int, "", kinds.Role()] = 0
    log_channel: Annotated[int, "", kinds.Channel()] = 0

    def get(self, name: str) -> Any:
        return getattr(self.rules if name in RULE_NAMES else self, name)

    def require_play(self, place: Place) -> None:
        if self.play_suspended:
            raise Refusal("play_suspended")
        if self.play_channels and set(self.play_channels).isdisjoint(place[1:]):
            raise Refusal("play_elsewhere", channels=self.play_channels)
        if not self.play:
            raise Refusal("play_closed")


KINDS: dict[str, kinds.Kind] = {
    **{name: kinds.Choice(options) for name, options in CHOICES.items()},
    "penetration": kinds.Number(0, round(100 * MAX_PENETRATION), "percent"),
}
GROUPS = {
    "dealer": ["decks", "penetration", "hole_card", "peek_on_ten", "dealer_hits_soft_17"],
    "moves": ["double_on", "double_after_split", "split_by", "max_hands", "resplit_aces"],
    "payouts": ["blackjack_pays", "surrender", "insurance", "even_money"],
}
"""The settings in each modal. Discord allows five fields in one."""
for _field in fields(Settings)[1:]:
    _, _group, KINDS[_field.name] = get_args(_field.type)
    if _group:
        GROUPS.setdefault(_group, []).append(_field.name)
SERVER_ONLY = {*GROUPS["gifts"], *GROUPS["events"], *KINDS.keys() - chain(*GROUPS.values())}


ORDERED_PAIRS = (("min_bet", "max_bet"), ("turn_seconds", "solo_seconds"))
"""Pairs of settings in which the first may not be greater than the second."""

DEFAULT_SETTINGS = Settings()

EXCHANGE_LAYER = -1
"""Lies over every other layer while the server's exchange is open, so no shoe can be counted."""
_EXCHANGE_CHANGES = json.dumps({"penetration": 0})


def layers_of(place: Place) -> tuple[int, ...]:
    """The ids that a place takes its settings from, the widest first."""
    return (0, *filter(None, (place.category_id, place.parent_id, place.channel_id)))


@lru_cache(maxsize=1024)
def _layered(*layers: str) -> Settings:
    changes: dict[str, Any] = {}
    for layer in map(json.loads, layers):
        changes |= layer
        # Moving a channel to another category can invert a pair. The narrower layer then wins.
        for pair in ORDERED_PAIRS:
            low, high = (changes.get(name, DEFAULT_SETTINGS.get(name)) for name in pair)
            if low > high:
                changes |= dict.fromkeys(pair, low if pair[0] in layer else high)
    rules = Rules.parse({name: changes.pop(name) for name in RULE_NAMES if name in changes})
    return Settings(rules, play_channels=tuple(changes.pop("play_channels", ())), **changes)


async def load_layers(tx: Tx, place: Place) -> dict[int, str]:
    """Return the layers that apply to a place, as `settings_at` takes them."""
    rows = await tx.all(
        "SELECT channel_id, changes FROM settings WHERE guild_id = ? AND channel_id IN (0,?,?,?)"
        f" UNION ALL SELECT {EXCHANGE_LAYER}, '{_EXCHANGE_CHANGES}' FROM exchanges"
        " WHERE guild_id = ? AND rate > 0",
        *(*place, place.guild_id),
    )
    return {row[0]: row[1] for row in rows}


async def load_settings(tx: Tx, place: Place) -> Settings:
    return settings_at(place, await load_layers(tx, place))


def settings_at(place: Place, stored: Mapping[int, str]) -> Settings:
    """Merge a place's layers. `stored` maps each layer's id to the JSON of its changes."""
    if not stored:
        return DEFAULT_SETTINGS
    layers = (*layers_of(place), EXCHANGE_LAYER)
    return _layered(*(stored[layer] for layer in layers if layer in stored))
