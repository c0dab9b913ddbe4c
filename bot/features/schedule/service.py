"""Runs each server's schedule entries when due, and lets moderators stop and resume them."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from bot.casino.admin_log import log_action
from bot.casino.history.rounds import RoundKept
from bot.casino.settings.layers import load_settings
from bot.features.schedule import operations, storage
from bot.features.schedule.entry import Pause, ScheduleEntry, ScheduleKind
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
    runners: Mapping[ScheduleKind, Callable[[ScheduleEntry], Awaitable[None]]]
    """Each does an entry's work, and in the same transaction moves its date or pauses it."""

    def __post_init__(self) -> None:
        self._loop = KeyedLoop(self.clock, "The schedule of server {}", self._run_next)
        self._has_played: dict[int, bool] = {}
        """For each server with a tournament that is paused until somebody plays."""

    async def resume(self) -> None:
        scheduled = await self.db.read(storage.guilds_with_schedule, slow=True)
        for guild_id in filter(self.shards.own, scheduled):
            self._loop.wake(guild_id)

    async def close(self) -> None:
        await self._loop.close()

    def on_commit(self, commit: Commit) -> None:
        if commit.guild_id in self._has_played and commit.of(RoundKept):
            self._has_played[commit.guild_id] = True
            self._loop.wake(commit.guild_id)
        if commit.of(storage.ScheduleChanged):
            self._loop.wake(commit.guild_id)

    @reads
    async def entries(self, tx: Tx, guild_id: int) -> list[ScheduleEntry]:
        return await storage.schedule_of(tx, guild_id)

    @reads
    async def find(self, tx: Tx, moderator: Caller, entry_id: int) -> ScheduleEntry:
        return await _require(tx, moderator, entry_id)

    @writes
    async def stop(self, tx: Tx, moderator: Caller, entry_id: int) -> None:
        entry = await _require(tx, moderator, entry_id)
        await operations.stop(tx, entry, self.clock.now())
        act = "season_no_date" if entry.kind is ScheduleKind.SEASON else "tournament_unscheduled"
        now, where, repeat = self.clock.now(), entry.place.channel_id, entry.recurrence.repeat.value
        at = entry.next_at if entry.kind is ScheduleKind.TOURNAMENT else 0
        await log_action(tx, moderator, now, act, target_id=where, amount=at, note=repeat)

    @writes
    async def unpause(self, tx: Tx, moderator: Caller, entry_id: int) -> None:
        entry = await _require(tx, moderator, entry_id)
        if not entry.paused_for:
            raise Refusal("already_done")
        if entry.kind is ScheduleKind.TOURNAMENT:
            (await load_settings(tx, entry.place)).require_play(entry.place)
        await operations.unpause(tx, moderator, entry, self.clock.now())

    async def _end_rests(self, tx: Tx, guild_id: int) -> None:
        for entry in await storage.schedule_of(tx, guild_id):
            if entry.paused_for is Pause.NOBODY_ENTERED:
                await operations.unpause(tx, operations.caller_for(entry), entry, self.clock.now())

    async def _run_next(self, guild_id: int) -> float | None:
        if self._has_played.get(guild_id):
            await self.db.write(guild_id, lambda tx: self._end_rests(tx, guild_id))
            del self._has_played[guild_id]
        entries = await self.entries(guild_id)
        if any(each.paused_for is Pause.NOBODY_ENTERED for each in entries):
            self._has_played.setdefault(guild_id, False)
        else:
            self._has_played.pop(guild_id, None)
        entry = next((each for each in entries if not each.paused_for), None)
        if entry is None:
            return None
        if (seconds := entry.due_at - self.clock.now()) > 0:
            return seconds
        # Whether this changes the entry or finds it changed, that commit wakes the loop again.
        try:
            await self.runners[entry.kind](entry)
        except Refusal as refusal:
            if refusal.reason != "schedule_changed":
                raise
        return None


def may_change(moderator: Caller, entry: ScheduleEntry) -> bool:
    """What only an admin can schedule, only an admin can stop or resume."""
    is_admins = (
        entry.kind is ScheduleKind.SEASON or entry.terms["added"] or entry.terms["mentioned_role"]
    )
    return moderator.manages_server or not is_admins


async def _require(tx: Tx, moderator: Caller, entry_id: int) -> ScheduleEntry:
    if not (entry := await storage.find_entry(tx, moderator.guild_id, entry_id)):
        raise Refusal("schedule_changed")
    if not may_change(moderator, entry):
        raise Refusal("admins_only")
    return entry
