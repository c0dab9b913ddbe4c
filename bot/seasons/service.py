"""Ends seasons: now, or on the dates that admins have set."""

import logging
from dataclasses import dataclass
from functools import partial

from bot.admin_log import log_action
from bot.base_service import Service, writes
from bot.boards import season_plans
from bot.boards.leaderboard import Leaderboard, current_season
from bot.boards.season_plans import SeasonPlan
from bot.caller import Caller
from bot.clock import HOUR
from bot.jobs.job import Batch, Job
from bot.jobs.runner import Jobs
from bot.refusal import Refusal
from bot.seasons.dates import require_ahead
from bot.seasons.ending import begin_season_end
from bot.shards import Shards
from bot.store.base import StoreError, Tx

log = logging.getLogger(__name__)

RETRY_SECONDS = 10
LONGEST_SLEEP = HOUR
"""A timer does not notice that the system's clock was set, so the dates are read again."""


@dataclass
class Seasons(Service):
    """Each act names the season that its admin was shown, so an old button touches no other."""

    jobs: Jobs
    leaderboard: Leaderboard
    shards: Shards

    def start(self) -> None:
        self.scheduler.later("find", 0, self.keep_trying, "Finding seasons' ends", self._find_plans)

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

        try:
            await self.db.write(admin.guild_id, work)
        finally:
            self._look_in(0, admin.guild_id)  # also if the commit is in doubt
        return plan

    @writes
    async def cancel_plan(self, tx: Tx, admin: Caller, at: int) -> None:
        now = self.clock.now()
        plan = await season_plans.find_plan(tx, admin.guild_id)
        if plan is None or plan.ends_at != at:
            raise Refusal("season_date_changed")
        await log_action(tx, admin, now, "season_no_date")
        await season_plans.erase_plan(tx, admin.guild_id)

    async def _find_plans(self) -> None:
        for guild_id in filter(
            self.shards.own, await self.db.read(season_plans.guilds_with_plans, slow=True)
        ):
            self._look_in(0, guild_id)

    def _look_in(self, seconds: float, guild_id: int) -> None:
        self.scheduler.later(guild_id, min(seconds, LONGEST_SLEEP), self._end_if_due, guild_id)

    async def _end_if_due(self, guild_id: int) -> None:
        try:
            plan = await self.planned(guild_id)
            if plan and plan.ends_at <= self.clock.now():
                await self.leaderboard.check_leaders(guild_id)
                await self.jobs.run(guild_id, partial(_begin_as_planned, plan))
            elif plan and not self.scheduler.is_waiting(guild_id):  # or it has changed since
                self._look_in(plan.ends_at - self.clock.now(), guild_id)
        except BaseException as error:
            self._look_in(RETRY_SECONDS, guild_id)
            if not isinstance(error, StoreError | Refusal):
                raise
            log.warning("The end of server %d's season must wait. %s", guild_id, error)


def _plan(admin: Caller, season: int, at: int, keep_wallets: bool) -> SeasonPlan:
    return SeasonPlan(season, at, keep_wallets, admin.place.channel_id, admin.language)


async def _begin_as_planned(plan: SeasonPlan, batch: Batch) -> Job:
    if await season_plans.find_plan(batch.tx, batch.guild_id) != plan:
        raise Refusal("season_date_changed")
    return await begin_season_end(plan, batch)


async def _require_season(tx: Tx, guild_id: int, season: int) -> None:
    if await current_season(tx, guild_id) != season:
        raise Refusal("already_done")
