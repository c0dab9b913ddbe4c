"""Keeps tournaments apart from scheduled resets of the wallets, which would call them off.

Whichever of the two is asked for second is refused.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import takewhile

from bot.casino.settings.layers import Settings, load_settings
from bot.clock import DAY
from bot.features.schedule.entry import ScheduleEntry, ScheduleKind
from bot.features.schedule.storage import schedule_of, season_end
from bot.features.tournaments.storage import active_tournaments
from bot.features.tournaments.tournament import Tournament
from bot.refusal import Refusal
from bot.store.base import Tx

TURNS_PER_ROUND = 3
"""How many full turns to allow for a round. Few take as long."""
COMPARED_SECONDS = 2 * 366 * DAY
"""How far repeats are compared: long enough for a monthly date to fall on every weekday."""


async def require_no_reset_during(tx: Tx, new: Tournament | ScheduleEntry, now: int) -> None:
    """Refuse a tournament, opened now or scheduled, that a scheduled reset would call off."""
    season = await season_end(tx, new.place.guild_id)
    resets = season and not season.terms["keeps_wallets"]
    if season and resets and (clash := await _first_clash(tx, season, new, now)):
        where = new.place.channel_id
        raise Refusal("reset_in_tournament", reset=clash[0], start=clash[1], where=where)


async def require_no_tournament_during(tx: Tx, reset: ScheduleEntry, now: int) -> None:
    """Refuse a reset that would call off a tournament. Paused ones count, since they come back."""
    guild_id = reset.place.guild_id
    scheduled = [e for e in await schedule_of(tx, guild_id) if e.kind is ScheduleKind.TOURNAMENT]
    others: list[Tournament | ScheduleEntry] = [*await active_tournaments(tx, guild_id), *scheduled]
    for other in others:
        if clash := await _first_clash(tx, reset, other, now):
            where = other.place.channel_id
            raise Refusal("reset_in_tournament", reset=clash[0], start=clash[1], where=where)


async def _first_clash(
    tx: Tx, reset: ScheduleEntry, tournament: Tournament | ScheduleEntry, now: int
) -> tuple[int, int] | None:
    """Return the first reset that falls in a lobby or its play, and that tournament's start."""
    settings = await load_settings(tx, tournament.place)
    starts: Iterable[int]
    if isinstance(tournament, Tournament):
        first = max(now, tournament.starts_at)
        starts, lobby_seconds, rounds = [first], first - now, tournament.rounds
        until = first
    else:
        until = max(reset.next_at, tournament.next_at) + COMPARED_SECONDS
        starts = _dates(tournament, until)
        lobby_seconds, rounds = tournament.lead_seconds, tournament.terms["rounds"]
    play_seconds = _play_seconds(rounds, settings)
    resets = list(_dates(reset, until + play_seconds))
    for start in starts:
        # A reset at the very moment that a lobby opens is run first, and does no harm.
        following = bisect_right(resets, start - lobby_seconds)
        if following < len(resets) and resets[following] <= start + play_seconds:
            return resets[following], start
    return None


def _dates(entry: ScheduleEntry, until: int) -> Iterator[int]:
    return takewhile(lambda at: at <= until, entry.recurrence.dates(after=entry.next_at - 1))


def _play_seconds(rounds: int, settings: Settings) -> int:
    return rounds * (settings.bet_seconds + TURNS_PER_ROUND * settings.turn_seconds)
