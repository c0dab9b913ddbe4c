"""Ends seasons: now, or on the dates that admins have set."""

from dataclasses import dataclass

from bot.casino.admin_log import log_action
from bot.casino.jobs.job import Batch, Job
from bot.casino.jobs.runner import Jobs
from bot.features.leaderboard.boards import Board, current_season
from bot.features.leaderboard.service import Leaderboard
from bot.features.points.service import Points
from bot.features.schedule.dates import require_ahead
from bot.features.schedule.entry import Recurrence, ScheduleEntry, ScheduleKind
from bot.features.schedule.operations import announce_entries, caller_for, move_to_next_date, stop
from bot.features.schedule.storage import add_entry, delete_entry, season_end
from bot.features.seasons.ending import SeasonPlan, begin_season_end
from bot.features.tournaments.resets import require_no_tournament_during
from bot.refusal import Refusal
from bot.runtime.caller import Caller
from bot.store.base import Tx
from bot.store.service import Service, reads, writes


@dataclass
class Seasons(Service):
    """Each action names the season that the admin saw, so an old button cannot end a newer one."""

    jobs: Jobs
    leaderboard: Leaderboard
    points: Points

    async def current(self, guild_id: int) -> int:
        return await self.db.read(lambda tx: current_season(tx, guild_id))

    @reads
    async def planned(self, tx: Tx, guild_id: int) -> ScheduleEntry | None:
        return await season_end(tx, guild_id)

    async def end(
        self, admin: Caller, season: int, *, keep_wallets: bool = True, prize: Board = Board.POINTS
    ) -> None:
        """End the season now. A single planned date is removed, and a repeating one stays."""

        async def begin(batch: Batch) -> Job:
            await _require_season(batch.tx, admin.guild_id, season)
            planned = await season_end(batch.tx, admin.guild_id)
            if planned and not planned.recurrence.repeat:
                if planned.place.channel_id == admin.place.channel_id:  # the results say it all
                    await delete_entry(batch.tx, planned)
                else:
                    await stop(batch.tx, planned, batch.now)
            return await begin_season_end(admin, season, SeasonPlan(keep_wallets, prize), batch)

        await self._settle_boards(admin.guild_id)
        await self.jobs.run(admin.guild_id, begin)

    async def end_as_scheduled(self, entry: ScheduleEntry) -> None:
        async def begin(batch: Batch) -> Job:
            the_bot = caller_for(entry)
            await move_to_next_date(batch.tx, entry, batch.now)
            season = await current_season(batch.tx, batch.guild_id)
            return await begin_season_end(the_bot, season, SeasonPlan.of(entry), batch)

        await self._settle_boards(entry.place.guild_id)
        await self.jobs.run(entry.place.guild_id, begin)

    async def _settle_boards(self, guild_id: int) -> None:
        """If the solver is down, the season ends on time with the points that the chart gave."""
        await self.points.judge_all(guild_id)
        await self.leaderboard.check_leaders(guild_id)

    @reads
    async def preview(
        self, tx: Tx, admin: Caller, when: Recurrence, plan: SeasonPlan
    ) -> ScheduleEntry:
        """Return or refuse what `plan` would, before the admin is asked to confirm it."""
        return await _new_entry(tx, admin, when, plan, self.clock.now())

    @writes
    async def plan(
        self, tx: Tx, admin: Caller, season: int, when: Recurrence, plan: SeasonPlan
    ) -> ScheduleEntry:
        """Set the season's end date, in place of any earlier one."""
        now = self.clock.now()
        entry = await _new_entry(tx, admin, when, plan, now)
        await _require_season(tx, admin.guild_id, season)
        act = "season_boards_date" if plan.keeps_wallets else "season_date"
        await log_action(tx, admin, now, act, amount=entry.next_at, note=when.repeat.value)
        if earlier := await season_end(tx, admin.guild_id):
            await delete_entry(tx, earlier)
        await add_entry(tx, entry)
        await announce_entries(tx, [entry], now, [earlier] if earlier else [])
        return entry

    @writes
    async def cancel_plan(self, tx: Tx, admin: Caller, at: int) -> None:
        planned = await season_end(tx, admin.guild_id)
        if planned is None or planned.next_at != at:
            raise Refusal("schedule_changed")
        await log_action(tx, admin, self.clock.now(), "season_no_date")
        await stop(tx, planned, self.clock.now())


async def _new_entry(
    tx: Tx, admin: Caller, when: Recurrence, plan: SeasonPlan, now: float
) -> ScheduleEntry:
    at, earlier = when.first_at, await season_end(tx, admin.guild_id)
    if earlier and earlier.recurrence == when:  # only the other options change
        at = next(when.dates(after=max(now, earlier.next_at - 1)), at)
    require_ahead(at, now)
    entry = ScheduleEntry(
        admin.place, ScheduleKind.SEASON, admin.language, when, plan._asdict(), at
    )
    if not plan.keeps_wallets:
        await require_no_tournament_during(tx, entry, int(now))
    return entry


async def _require_season(tx: Tx, guild_id: int, season: int) -> None:
    if await current_season(tx, guild_id) != season:
        raise Refusal("already_done")
