"""Seasons, imports, deletions and pruning in many batches, and what must hold around them."""

from collections.abc import Awaitable, Callable
from random import Random

from bot.casino.jobs.pause import reading_for
from bot.clock import DAY, HOUR
from bot.features.schedule.entry import Recurrence, Repeat
from bot.features.seasons.ending import SeasonPlan
from bot.game.chips import CHIP
from bot.runtime.caller import Caller, Member
from bot.store.base import Tx
from tests.simulation.history import History
from tests.simulation.witness import require
from tests.support.casino import BOSS, Casino

ROWS_PER_BATCH = (4, 4, 20, 250)
"""Each start takes one. The small ones leave every job open to faults in its middle."""
STRANGERS = [Member(5000 + number, "") for number in range(40)]
"""They never play, and make some imports too long to be stored in one batch."""

Deed = Callable[[Caller], Awaitable[int | None]]

_SEASON = "(SELECT season FROM guilds WHERE guild_id = own.guild_id)"
_HALF_DONE = {
    "an import's balances are pending": "pending_balances WHERE user_id > 0",
    "an import that was not logged set wallets": """ledger AS own WHERE kind = 'import'
        AND key NOT IN (SELECT key FROM admin_acts WHERE guild_id = own.guild_id)""",
    "the season under way has standings": f"standings AS own WHERE season >= {_SEASON}",
    "the season under way has reset wallets": f"ledger AS own WHERE key = 'season:' || {_SEASON}",
}


class LongWorkDeeds:
    def __init__(
        self, casino: Casino, random: Random, members: list[Member], history: History
    ) -> None:
        self._history = history
        self._casino = casino
        self._random = random
        self._members = members
        self.jobs = {self._delete: 5, self._import: 3, self._season: 1, self._prune: 1}
        self.weights = {**self.jobs, self._plan_season: 0.5, self._look_in: 10}

    def _delete(self, _) -> Deed:
        return self._casino.privacy.delete

    def _import(self, _) -> Deed:
        random = self._random
        members = random.sample(self._members, 5) + random.choice(([], [], STRANGERS))
        balances = {member.id: random.randrange(3000 * CHIP) for member in members}

        async def deed(caller: Caller) -> None:
            await self._casino.balances.set_all(caller._replace(member=BOSS), balances)

        return deed

    def _season(self, _) -> Deed:
        keep = self._random.random() < 0.3

        async def deed(caller: Caller) -> None:
            seasons, admin = self._casino.seasons, caller._replace(member=BOSS)
            await seasons.end(admin, await seasons.current(caller.guild_id), keep_wallets=keep)

        return deed

    def _prune(self, _) -> Deed:
        before = self._history.prunable_before
        return lambda caller: self._casino.housekeeping.prune(caller.guild_id, before)

    def _plan_season(self, _) -> Deed:
        at = int(self._casino.clock.now()) + self._random.choice((10, 100, HOUR))
        when = Recurrence(at, self._random.choice((Repeat.NEVER, Repeat.DAILY)))
        plan = SeasonPlan(keeps_wallets=self._random.random() < 0.3)

        async def deed(caller: Caller) -> None:
            seasons, admin = self._casino.seasons, caller._replace(member=BOSS)
            await seasons.plan(admin, await seasons.current(caller.guild_id), when, plan)

        return deed

    def _look_in(self, _) -> Deed:
        """Any read or write that gets through must find its server whole."""
        is_read = self._random.random() < 0.5

        async def deed(caller: Caller) -> None:
            async def work(tx: Tx) -> str | None:
                sql = "SELECT kind FROM jobs WHERE guild_id = ? AND kind <> 'pruning'"
                return await tx.value(sql, caller.guild_id)

            gate = self._casino.gate
            with reading_for(caller.guild_id):
                kind = await (gate.read(work) if is_read else gate.write(caller.guild_id, work))
            require(not kind, f"half done: a member got in during a server's {kind}")

        return deed

    async def check(self, tx: Tx) -> None:
        """Call when nothing is under way. A server with a job is yet to be put right."""
        for sign, rows in _HALF_DONE.items():
            found = await tx.value(
                f"SELECT guild_id FROM {rows} AND guild_id NOT IN (SELECT guild_id FROM jobs)"
            )
            require(not found, f"half done: {sign} in server {found}")
        await self._history.allow_pruning(tx, int(self._casino.clock.now()) - DAY)


async def unfinished(tx: Tx) -> list[str]:
    rows = await tx.all("SELECT kind FROM jobs UNION ALL SELECT 'date' FROM schedule")
    return sorted(kind for (kind,) in rows)
