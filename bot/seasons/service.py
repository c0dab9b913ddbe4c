"""Ends seasons: now, or on the dates that admins have set."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.admin_log import log_action
from bot.base_service import Service, writes
from bot.boards import season_plans
from bot.boards.leaderboard import Leaderboard, current_season
from bot.boards.season_plans import SeasonPlan
from bot.caller import Caller
from bot.commits import Commit
from bot.jobs.job import Batch, Job
from bot.jobs.runner import Jobs
from bot.keyed_loop import KeyedLoop
from bot.refusal import Refusal
from bot.seasons.dates import require_ahead
from bot.seasons.ending import begin_season_end
from bot.shards import Shards
from bot.store.base import Tx


@dataclass
class Seasons(Service):
    """Each act names the season that its admin was shown, so an old button touches no other."""

    jobs: Jobs
    leaderboard: Leaderboard
    shards: Shards

    def __post_init__(self) -> None:
        self._loop = KeyedLoop(self.clock, "The end of server {}'s season", self._end_if_due)

    async def resume(self) -> None:
        planned = await self.db.read(season_plans.guilds_with_plans, slow=True)
        for guild_id in filter(self.shards.own, planned):
            self._loop.wake(guild_id)

    async def close(self) -> None:
        await self._loop.close()

    def follow_up(self, commit: Commit) -> None:
        for (plan,) in commit.of(season_plans.PlanSaved):
            self._loop.wake_in(commit.guild_id, plan.ends_at - self.clock.now())

    async def current(self, guild_id: int) -> int:
        return await self.db.read(lambda tx: current_season(tx, guild_id))

    async def planned(self, guild_id: int) -> SeasonPlan | None:
        return await self.db.read(lambda tx: season_plans.find_plan(tx, guild_id))

    async def end(self, admin: Caller, season: int, *, keep_wallets: bool = False) -> None:
        async def begin(batch: Batch) -> Job:
            await _require_season(batch.tx, admin.guild_id, season)
            act = "season_boards" if keep_wallets else "season"
            await log_action(batch.tx, admin, batch.now, act, amount=season + 1)
            return await begin_season_end(_plan(admin, season, batch.now, keep_wallets), batch)

        await self.leaderboard.check_leaders(admin.guild_id)
        await self.jobs.run(admin.guild_id, begin)

    async def plan(self, admin: Caller, season: int, at: int, *, keep_wallets: bool) -> SeasonPlan:
        """Set the season's end date, in place of any earlier one."""
        now, plan = self.clock.now(), _plan(admin, season, at, keep_wallets)
        require_ahead(at, now)

        async def work(tx: Tx) -> None:
            await _require_season(tx, admin.guild_id, season)
            act = "season_boards_date" if keep_wallets else "season_date"
            await log_action(tx, admin, now, act, amount=at)
            await season_plans.save_plan(tx, admin.guild_id, plan)

        await self.db.write(admin.guild_id, work)
        return plan

    @writes
    async def cancel_plan(self, tx: Tx, admin: Caller, at: int) -> None:
        now = self.clock.now()
        plan = await season_plans.find_plan(tx, admin.guild_id)
        if plan is None or plan.ends_at != at:
            raise Refusal("season_date_changed")
        await log_action(tx, admin, now, "season_no_date")
        await season_plans.erase_plan(tx, admin.guild_id)

    async def _end_if_due(self, guild_id: int) -> float | None:
        plan = await self.planned(guild_id)
        if plan is None:
            return None
        if (seconds := plan.ends_at - self.clock.now()) > 0:
            return seconds
        await self.leaderboard.check_leaders(guild_id)
        with suppress(Refusal):  # its date has just been changed, which wakes this again
            await self.jobs.run(guild_id, partial(_begin_as_planned, plan))
        return None


def _plan(admin: Caller, season: int, at: int, keep_wallets: bool) -> SeasonPlan:
    return SeasonPlan(season, at, keep_wallets, admin.place.channel_id, admin.language)


async def _begin_as_planned(plan: SeasonPlan, batch: Batch) -> Job:
    if await season_plans.find_plan(batch.tx, batch.guild_id) != plan:
        raise Refusal("season_date_changed")
    return await begin_season_end(plan, batch)


async def _require_season(tx: Tx, guild_id: int, season: int) -> None:
    if await current_season(tx, guild_id) != season:
        raise Refusal("already_done")
