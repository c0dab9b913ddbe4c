"""Opening a lobby: for a moderator, for a member's challenge, or on a date of the schedule."""

from typing import NamedTuple

from bot.casino.admin_log import log_action
from bot.casino.settings.layers import MAX_BET, load_settings
from bot.clock import DAY, HOUR
from bot.features.schedule.dates import require_ahead
from bot.features.schedule.entry import (
    MAX_TOURNAMENTS,
    Pause,
    Recurrence,
    Repeat,
    ScheduleEntry,
    ScheduleKind,
)
from bot.features.schedule.operations import caller_for, move_to_next_date, pause
from bot.features.schedule.storage import find_entry, schedule_of
from bot.features.tournaments import storage
from bot.features.tournaments.resets import require_no_reset_during
from bot.features.tournaments.tournament import Tournament
from bot.game.chips import CHIP, to_decimal
from bot.refusal import Refusal
from bot.runtime.caller import Caller, Place
from bot.store.base import Tx

APART_SECONDS = HOUR
"""Tournaments in one channel must start at least this far apart."""


class Terms(NamedTuple):
    fee: int
    rounds: int
    starts_in: int
    """Seconds from the opening of the lobby to the start."""
    added: int = 0
    required_role: int = 0
    mentioned_role: int = 0

    def check(self) -> None:
        for chips in (self.fee, self.added):
            if not 0 <= chips <= MAX_BET or chips % CHIP:
                raise Refusal("tournament_amount", typed=to_decimal(chips), most=MAX_BET)


async def new_tournament(tx: Tx, place: Place, language: str, terms: Terms, at: int) -> Tournament:
    """Build a tournament, without saving it."""
    settings = await load_settings(tx, place)
    settings.require_play(place)
    return Tournament(
        place,
        await storage.last_number(tx, place.guild_id) + 1,
        settings.language or language,
        terms.fee,
        terms.added,
        terms.rounds,
        at,
        required_role=terms.required_role,
        mentioned_role=terms.mentioned_role,
        settings=settings,
        prize_role=await storage.prize_role(tx, place.guild_id),
    )


async def require_room_for(tx: Tx, new: Tournament, now: int) -> None:
    for other in await storage.active_tournaments(tx, new.guild_id):
        is_near = abs(max(now, other.starts_at) - new.starts_at) < APART_SECONDS
        if is_near and other.place.channel_id == new.place.channel_id:
            raise Refusal("tournament_here", title=other.title, number=other.number)
    await require_no_reset_during(tx, new, now)


async def require_time_for(tx: Tx, challenge: Tournament) -> None:
    """Refuse a challenge that could still be running when a scheduled tournament starts."""
    round_seconds = challenge.settings.bet_seconds + challenge.settings.turn_seconds
    ends_at = challenge.starts_at + challenge.rounds * round_seconds
    for entry in await schedule_of(tx, challenge.guild_id):
        is_here = entry.place.channel_id == challenge.place.channel_id
        is_coming = entry.kind is ScheduleKind.TOURNAMENT and not entry.paused_for
        if is_here and is_coming and entry.next_at < ends_at:
            raise Refusal("challenge_before_event", at=entry.next_at)


def takes_the_hour(other: Tournament, place: Place, at: int) -> bool:
    """Whether one that has opened leaves no room for a start there. A challenge is waited for."""
    is_here = other.place.channel_id == place.channel_id and not other.is_challenge
    return is_here and abs(other.starts_at - at) < APART_SECONDS


async def require_own_date(tx: Tx, new: ScheduleEntry) -> None:
    """Refuse an entry whose date clashes with another's in the same channel.

    Otherwise one that was typed again, to change its fee, would run twice and be funded twice. Only
    next dates are compared, so a monthly entry may now and then meet a weekly one.
    """
    for opened in await storage.active_tournaments(tx, new.place.guild_id):
        nearest = next(new.recurrence.dates(after=opened.starts_at - APART_SECONDS), 0)
        if takes_the_hour(opened, new.place, nearest):
            raise Refusal("tournament_here", title=opened.title, number=opened.number)
    for other in await schedule_of(tx, new.place.guild_id):
        if other.kind is ScheduleKind.TOURNAMENT and other.place.channel_id == new.place.channel_id:
            for one, at in ((other, new.next_at), (new, other.next_at)):
                nearest = next(
                    one.recurrence.dates(after=max(at - APART_SECONDS, one.next_at - 1)), 0
                )
                if 0 < nearest < at + APART_SECONDS:
                    raise Refusal("schedule_clash", at=nearest if one is other else at)


async def log_opening(tx: Tx, opener: Caller, terms: Terms, now: int) -> None:
    here = opener.place.channel_id
    await log_action(tx, opener, now, "tournament", target_id=here, amount=terms.fee)
    if terms.added:
        funder = opener._replace(request=f"{opener.request}:added")
        await log_action(tx, funder, now, "funded_tournament", target_id=here, amount=terms.added)


async def new_schedule_entry(
    tx: Tx, moderator: Caller, terms: Terms, when: Recurrence, now: int
) -> ScheduleEntry:
    """Build a schedule entry without saving it, or refuse with the reason."""
    place = moderator.place
    terms.check()
    require_ahead(when.first_at, now)
    if when.repeat is Repeat.DAILY and terms.starts_in > DAY:
        raise Refusal("lobby_outlasts_day")
    (await load_settings(tx, place)).require_play(place)
    scheduled = await schedule_of(tx, place.guild_id)
    if sum(each.kind is ScheduleKind.TOURNAMENT for each in scheduled) >= MAX_TOURNAMENTS:
        raise Refusal("schedule_full", most=MAX_TOURNAMENTS)
    what = (place, ScheduleKind.TOURNAMENT, moderator.language, when, terms._asdict())
    entry = ScheduleEntry(*what, next_at=when.first_at, lead_seconds=terms.starts_in)
    await require_no_reset_during(tx, entry, now)
    return entry


async def open_as_scheduled(tx: Tx, entry: ScheduleEntry, now: int) -> None:
    """Open a scheduled lobby, or skip it if its start passed while the bot was down."""
    if await find_entry(tx, entry.place.guild_id, entry.id) != entry:
        return
    the_bot, terms, at = caller_for(entry), Terms(**entry.terms), entry.next_at
    if at <= now:
        await move_to_next_date(tx, entry, now)
        here = entry.place.channel_id
        await log_action(tx, the_bot, now, "tournament_skipped", target_id=here, amount=at)
        return
    try:
        tournament = await new_tournament(tx, entry.place, entry.language, terms, at)
    except Refusal:
        await pause(tx, entry, Pause.PLAY_CLOSED, now)
        return
    tournament.schedule_entry_id = entry.id
    await move_to_next_date(tx, entry, now)
    await log_opening(tx, the_bot, terms, now)
    await storage.save_tournament(tx, tournament)
