"""Runs each server's events when they are due, and lets moderators stop and resume them."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from bot.casino.admin_log import log_action
from bot.casino.settings.layers import load_settings
from bot.features.schedule import storage
from bot.features.schedule.entry import Kind, Pause, ScheduleEntry
from bot.refusal import Refusal
from bot.runtime.caller import Caller
from bot.runtime.keyed_loop import KeyedLoop
from bot.runtime.shards import Shards
from bot.store.base import Tx
from bot.store.commits import Commit
from bot.store.service import Service, reads, writes


@dataclass
class Schedule(Service):
    shards: Shards
    runners: Mapping[Kind, Callable[[ScheduleEntry], Awaitable[None]]]
    """Each does what is due, and moves its event on or pauses it in the same transaction."""

    def __post_init__(self) -> None:
        self._loop = KeyedLoop(self.clock, "The schedule of server {}", self._run_next)

    async def resume(self) -> None:
        scheduled = await self.db.read(storage.guilds_with_events, slow=True)
        for guild_id in filter(self.shards.own, scheduled):
            self._loop.wake(guild_id)

    async def close(self) -> None:
        await self._loop.close()

    def on_commit(self, commit: Commit) -> None:
        if commit.of(storage.ScheduleChanged):
            self._loop.wake(commit.guild_id)

    @reads
    async def events(self, tx: Tx, guild_id: int) -> list[ScheduleEntry]:
        return await storage.events_of(tx, guild_id)

    @reads
    async def find(self, tx: Tx, moderator: Caller, event_id: int) -> ScheduleEntry:
        return await _require(tx, moderator, event_id)

    @writes
    async def stop(self, tx: Tx, moderator: Caller, event_id: int) -> None:
        event = await _require(tx, moderator, event_id)
        await storage.delete_event(tx, event)
        act = "season_no_date" if event.kind is Kind.SEASON else "tournament_stopped"
        await log_action(tx, moderator, self.clock.now(), act, target_id=event.place.channel_id)

    @writes
    async def unpause(self, tx: Tx, moderator: Caller, event_id: int) -> None:
        """From its next date. Those that passed meanwhile are not made up."""
        now, event = self.clock.now(), await _require(tx, moderator, event_id)
        if not event.paused_for:
            raise Refusal("already_done")
        if event.kind is Kind.TOURNAMENT:
            (await load_settings(tx, event.place)).require_play(event.place)
        next_at = next(event.recurrence.dates(after=max(now, event.next_at - 1)), 0)
        if not next_at:
            raise Refusal("date_past", at=event.next_at)
        event.next_at, event.paused_for, event.times_empty = next_at, Pause.NONE, 0
        await storage.save_event(tx, event)
        act, where = f"{event.kind}_resumed", event.place.channel_id
        await log_action(tx, moderator, now, act, target_id=where, amount=next_at)

    async def _run_next(self, guild_id: int) -> float | None:
        event = next((each for each in await self.events(guild_id) if not each.paused_for), None)
        if event is None:
            return None
        if (seconds := event.due_at - self.clock.now()) > 0:
            return seconds
        # Whether this changes the event or finds it changed, that commit wakes the loop again.
        try:
            await self.runners[event.kind](event)
        except Refusal as refusal:
            if refusal.reason != "schedule_changed":
                raise
        return None


def may_change(moderator: Caller, event: ScheduleEntry) -> bool:
    """What only an admin can schedule, only an admin can stop or resume."""
    is_admins = event.kind is Kind.SEASON or event.terms["added"] or event.terms["mentioned_role"]
    return moderator.manages_server or not is_admins


async def _require(tx: Tx, moderator: Caller, event_id: int) -> ScheduleEntry:
    if not (event := await storage.find_event(tx, moderator.guild_id, event_id)):
        raise Refusal("schedule_changed")
    if not may_change(moderator, event):
        raise Refusal("admins_only")
    return event
