"""What other services do to the schedule, inside their own transactions."""

from collections.abc import Iterable, Sequence

from bot.casino.admin_log import log_action
from bot.casino.announcements import announce
from bot.features.schedule.entry import EMPTY_TIMES_TO_PAUSE, Pause, ScheduleEntry, ScheduleKind
from bot.features.schedule.storage import delete_entry, find_entry, save_entry, schedule_of
from bot.refusal import Refusal
from bot.runtime.caller import Caller, the_bot
from bot.store.base import Tx

_OUT_OF_REACH = (Pause.NO_CHANNEL, Pause.NO_PERMISSION)


def caller_for(entry: ScheduleEntry) -> Caller:
    """Return the bot as a caller, for logging this entry's work. Call it before `save_entry`."""
    request = f"event:{entry.id}:{entry.version}"
    return the_bot(entry.place.guild_id, request, entry.language)._replace(place=entry.place)


async def announce_entries(
    tx: Tx, entries: Sequence[ScheduleEntry], now: float, replaced: Iterable[ScheduleEntry] = ()
) -> None:
    """Tell a channel, in one message, what has just been scheduled in it.

    Each of `replaced` gave way to the entry of its kind. If it was in another channel, that
    channel is told where it went.
    """
    earlier, place = {each.kind: each for each in replaced}, entries[0].place
    events, moved = [], []
    for new in entries:
        old = earlier.get(new.kind)
        if new.is_like(old):
            continue
        is_here = old is not None and old.place.channel_id == place.channel_id
        was_at = _date_dropped(old, new, now) if old and is_here else 0
        events.append((new.kind, new.next_at, new.recurrence.repeat, new.terms, was_at))
        if old and not is_here:
            moved.append((old, new))
    if events:
        await announce(tx, place, "scheduled", entries[0].language, now, events=events)
    await _announce_changes(tx, moved, now)


async def stop(tx: Tx, entry: ScheduleEntry, now: float) -> None:
    """Take an entry off the schedule before its date, and tell its channel."""
    await delete_entry(tx, entry)
    await _announce_changes(tx, [(entry, None)], now)


async def _announce_changes(
    tx: Tx, changes: Sequence[tuple[ScheduleEntry, ScheduleEntry | None]], now: float
) -> None:
    """Post one message in each channel that loses entries, unless the bot cannot post there."""
    reachable = [each for each in changes if each[0].paused_for not in _OUT_OF_REACH]
    for old in {old.place.channel_id: old for old, _ in reachable}.values():
        events = [
            (
                *(was.kind, was.recurrence.repeat, _date_dropped(was, new, now)),
                new and (new.next_at, new.place.channel_id),
            )
            for was, new in reachable
            if was.place.channel_id == old.place.channel_id
        ]
        await announce(tx, old.place, "rescheduled", old.language, now, events=events)


def _date_dropped(old: ScheduleEntry, new: ScheduleEntry | None, now: float) -> int:
    """The date that members should no longer wait for, or 0."""
    is_kept = new is not None and new.next_at == old.next_at
    return old.next_at if old.next_at > now and not is_kept else 0


async def move_to_next_date(tx: Tx, entry: ScheduleEntry, now: float) -> None:
    """Move an entry to its next date, or delete it if there is none.

    Call it in the transaction that does the entry's work, so that the work is done only once.
    """
    if await find_entry(tx, entry.place.guild_id, entry.id) != entry:
        raise Refusal("schedule_changed")
    if next_at := next(entry.recurrence.dates(after=max(now, entry.next_at)), 0):
        entry.next_at = next_at
        await save_entry(tx, entry)
    else:
        await delete_entry(tx, entry)


async def pause(tx: Tx, entry: ScheduleEntry, reason: Pause, now: float) -> None:
    act = "tournament_rests" if reason is Pause.NOBODY_ENTERED else f"{entry.kind}_paused"
    where = entry.place.channel_id
    await log_action(tx, caller_for(entry), now, act, target_id=where, note=reason.value)
    entry.paused_for = reason
    await save_entry(tx, entry)


async def unpause(tx: Tx, caller: Caller, entry: ScheduleEntry, now: float) -> None:
    """Resume an entry from its next date. Dates that passed meanwhile are skipped."""
    next_at = next(entry.recurrence.dates(after=max(now, entry.next_at - 1)), 0)
    if not next_at:
        raise Refusal("date_past", at=entry.next_at)
    entry.next_at, entry.paused_for, entry.times_empty = next_at, Pause.NONE, 0
    await save_entry(tx, entry)
    act, where = f"{entry.kind}_resumed", entry.place.channel_id
    await log_action(tx, caller, now, act, target_id=where, amount=next_at)


async def pause_in(
    tx: Tx, guild_id: int, channel_id: int | None, reason: Pause, now: float
) -> None:
    """Pause the entries of a server, or of a channel and its threads, where posting fails.

    A season with a single date is not paused, since it can end without an announcement.
    """
    for entry in await schedule_of(tx, guild_id):
        is_here = channel_id in (None, *entry.place.channel_and_parent)
        needs_channel = entry.kind is ScheduleKind.TOURNAMENT or entry.recurrence.repeat
        if is_here and needs_channel and not entry.waits_for_admin:
            await pause(tx, entry, reason, now)


async def count_entrants(tx: Tx, guild_id: int, entry_id: int, entrants: int, now: float) -> None:
    """Call at the start of a scheduled tournament. Too many empty lobbies pause the entry."""
    if (entry := await find_entry(tx, guild_id, entry_id)) and not entry.paused_for:
        entry.times_empty = 0 if entrants else entry.times_empty + 1
        if entry.times_empty >= EMPTY_TIMES_TO_PAUSE:
            await pause(tx, entry, Pause.NOBODY_ENTERED, now)
        else:
            await save_entry(tx, entry)
