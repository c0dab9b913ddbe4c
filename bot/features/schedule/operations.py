"""What other services do to the schedule, inside their own transactions."""

from bot.casino.admin_log import log_action
from bot.features.schedule.entry import EMPTY_TIMES_TO_PAUSE, Kind, Pause, ScheduleEntry
from bot.features.schedule.storage import delete_event, events_of, find_event, save_event
from bot.refusal import Refusal
from bot.runtime.caller import Caller, the_bot
from bot.store.base import Tx


def caller_for(event: ScheduleEntry) -> Caller:
    """For the log of what the bot does about an event. Call it before saving the event."""
    request = f"event:{event.id}:{event.version}"
    return the_bot(event.place.guild_id, request, event.language)._replace(place=event.place)


async def move_on(tx: Tx, event: ScheduleEntry, now: float) -> None:
    """To its first date that is still ahead. It commits with the work, so that is done once."""
    if await find_event(tx, event.place.guild_id, event.id) != event:
        raise Refusal("schedule_changed")
    if next_at := next(event.recurrence.dates(after=max(now, event.next_at)), 0):
        event.next_at = next_at
        await save_event(tx, event)
    else:
        await delete_event(tx, event)


async def pause(tx: Tx, event: ScheduleEntry, reason: Pause, now: float) -> None:
    act, where = f"{event.kind}_paused", event.place.channel_id
    await log_action(tx, caller_for(event), now, act, target_id=where, note=reason.value)
    event.paused_for = reason
    await save_event(tx, event)


async def pause_in(
    tx: Tx, guild_id: int, channel_id: int | None, reason: Pause, now: float
) -> None:
    """Those of a whole server, or of a channel and its threads, where nothing can be posted.

    A season with a single date keeps it, since it can end unannounced.
    """
    for event in await events_of(tx, guild_id):
        is_here = channel_id in (None, *event.place.channel_and_parent)
        needs_channel = event.kind is Kind.TOURNAMENT or event.recurrence.repeat
        if is_here and needs_channel and not event.paused_for:
            await pause(tx, event, reason, now)


async def count_entrants(tx: Tx, guild_id: int, event_id: int, entrants: int, now: float) -> None:
    """Call when a lobby that the event opened reaches its start."""
    if (event := await find_event(tx, guild_id, event_id)) and not event.paused_for:
        event.times_empty = 0 if entrants else event.times_empty + 1
        if event.times_empty >= EMPTY_TIMES_TO_PAUSE:
            await pause(tx, event, Pause.NOBODY_ENTERED, now)
        else:
            await save_event(tx, event)
