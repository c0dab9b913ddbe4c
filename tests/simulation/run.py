"""One seeded run: a crowd plays through faults, restarts and quiet nights."""

import asyncio
import hashlib
import logging
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from unittest.mock import patch

from cachetools import cached

from bot.casino.history.round_log import decode_round_log, encode_round_log
from bot.casino.tables.storage import saved_tables
from bot.clock import DAY, HOUR
from bot.events import Events
from bot.features.coach import solver_calls
from bot.features.schedule.storage import guilds_with_schedule
from bot.features.tournaments.storage import TournamentSaved
from bot.refusal import Refusal
from bot.runtime.caller import Caller
from bot.runtime.telemetry import Telemetry
from bot.store.base import Tx, Unavailable, Uncertain
from bot.ui.card_emoji import CardEmoji
from bot.ui.live.messages import LiveMessages
from bot.ui.pacing import CALLS_A_SECOND, Pacer
from tests.simulation.bought import BoughtChips
from tests.simulation.channels import Channels
from tests.simulation.crowd import Crowd, Deed
from tests.simulation.economy import check_economy
from tests.simulation.exchange import RoughSolver
from tests.simulation.gates import Gates
from tests.simulation.long_work import ROWS_PER_BATCH, unfinished
from tests.simulation.witness import BrokenPromise, Request, Witness, require
from tests.support.casino import Casino

REPEAT_RATE = 0.1
LONGEST_ROUND_SECONDS = 2 * HOUR
HANDS_CHECKED_AFTER = (20, 45, 120)
"""Seconds into a quiet night, while their tokens last."""
SOLO_KEY_DIGITS = 16
"""Where a solo round's ledger key has its first colon."""


@dataclass
class Figures:
    totals: Counter[str] = field(default_factory=Counter)
    accepted: Counter[str] = field(default_factory=Counter)
    refused: Counter[str] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    ledger: Counter[str] = field(default_factory=Counter)
    bought: Counter[str] = field(default_factory=Counter)
    """The ledger's entries that moved bought chips."""
    digest: str = ""
    """Of what the database holds at the end."""


class _Errors(logging.Handler):
    """Background tasks log what they raise, and so do the event loop and the drivers."""

    def __init__(self, found: list[BaseException]) -> None:
        super().__init__(logging.ERROR)
        self._found = found

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info and record.exc_info[1]
        self._found.append(error or BrokenPromise(f"logged: {record.getMessage()}"))


async def stop_repeating(tx: Tx) -> None:
    """So that a quiet night has an end. What has a single date is left to happen."""
    await tx.run("DELETE FROM schedule WHERE repeats <> '' OR paused_for <> ''")


class Simulation(Casino):
    def __init__(self, url: str, seed: int) -> None:
        super().__init__(url)
        self._figures = Figures()
        self._random = Random(seed)
        self._witness = Witness()
        self._bought = BoughtChips()
        self.channels = Channels(self.clock, self._random)
        self._crowd = Crowd(self, self._witness, self._random)
        self._under_way: set[asyncio.Task] = set()
        self._errors: list[BaseException] = []

    async def start(self, shards=None) -> None:
        await super().start(shards)
        self.house_edge.coach = RoughSolver()

    async def run(self, interactions: int, between_upsets: int = 500) -> Figures:
        totals, handler = self._figures.totals, _Errors(self._errors)
        logging.getLogger().addHandler(handler)
        # Every check audits all the rounds again, and solving each once saves half the time.
        once = cached({}, lambda log, seat: (encode_round_log(log), seat))(solver_calls.judge)
        (solving_once := patch.object(solver_calls, "judge", once)).start()
        try:
            await self._start()
            while totals["interactions"] < interactions:
                stretch = self._random.randint(1, 2 * between_upsets)
                await self._play_until(min(interactions, totals["interactions"] + stretch))
                await self._random.choice((self._crash, self._shut_down, self._quiet_night))()
                await self._check()
            await self._quiet_night()
            await self._check()
            await self.db.real.read(self._sum_up)
        finally:
            solving_once.stop()
            await self.stop()
            logging.getLogger().removeHandler(handler)
        return self._figures

    async def _connect(self, shards) -> Gates:
        return Gates(await super()._connect(shards), self._random, self._figures.faults)

    async def _start(self) -> None:
        await self.start()
        self.channels.is_cut_off = False
        pacer = Pacer(self.clock, CALLS_A_SECOND)
        self._live = LiveMessages(self.channels, self.features, CardEmoji(), pacer, Telemetry())
        self.commits.listen(Events(self._crowd.other_cog.hear).on_commit)
        self.jobs.rows_per_batch = self._random.choice(ROWS_PER_BATCH)
        await self.db.real.read(self._witness.before_start)
        await asyncio.gather(self.features.start(), self.db.let_all_through())
        self.clock.call_later(0, self.features.resume)
        self.clock.call_later(0, self._live.resume)

    async def stop(self) -> None:
        self.channels.cut_off()
        self.db.is_closed = True
        await self.db.cut_off()
        await super().stop()
        await self._live.close()

    def answer_with_hand(self, caller: Caller, table) -> None:
        """Beside the request, which is over once its commit is."""
        ctx, presenter = self.channels.ctx(caller), self._live.presenter
        presenter._scheduler.start(presenter._show_hand, ctx, table, "")

    def _hear(self, commit) -> None:
        self.channels.hear(commit)
        if not commit.is_uncertain:
            for table, _ in saved_tables(commit):
                self._witness.shown(table)
                self._bought.shown(table)
            for (tournament,) in commit.of(TournamentSaved):
                self._crowd.tournaments.shown(tournament)

    async def _play_until(self, interactions: int) -> None:
        random, totals = self._random, self._figures.totals
        while totals["interactions"] < interactions:
            for _ in range(random.randint(1, 3)):
                name, caller, deed = self._crowd.next_deed()
                self._begin(interactions, name, caller, deed)
            # Time passes while clicks wait at the gates, so deadlines overtake some of them.
            self._pass(random.choices((0.2, 1, 12, 400), (70, 28, 1.9, 0.1))[0] * random.random())
            await self.db.let_some_through()
            self._raise_errors()

    def _begin(self, most: int, name: str, caller: Caller, deed: Deed) -> None:
        """Once; or again, as the same request or as the second half of a double click."""
        totals, request = self._figures.totals, self._witness.new_request(caller.request)
        while totals["interactions"] < most:
            totals["interactions"] += 1
            task = asyncio.create_task(self._interact(name, caller, deed, request))
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)
            if self._random.random() >= REPEAT_RATE:
                return
            if self._random.random() < 0.5:
                caller = self.caller(caller.member, caller.place)
                request = self._witness.new_request(caller.request)

    async def _interact(self, name: str, caller: Caller, deed: Deed, request: Request) -> None:
        try:
            promised = await deed(caller)
        except Refusal as refusal:
            self._figures.refused[refusal.reason] += 1
        except (Uncertain, asyncio.CancelledError):
            request.may_have_landed = True
        except Unavailable:
            pass
        except Exception as error:
            self._errors.append(error)
        else:
            request.may_have_landed = True
            request.promised = promised or request.promised
            self._figures.accepted[name] += 1

    def _pass(self, seconds: float) -> None:
        until = self.clock.now() + seconds
        while self.clock.ring_next(until):
            pass

    async def _crash(self) -> None:
        self._figures.totals["crashes"] += 1
        if self._random.random() < 0.5:  # by chance alone, few crashes would meet a job
            self._begin(self._figures.totals["interactions"] + 1, *self._crowd.next_job())
            for _ in range(self._random.randint(1, 12)):
                await self.db.let_some_through()
        await self.db.cut_off()
        for task in self._under_way:  # it was waiting for a lock, and not at a gate
            task.cancel()
        if set(await self.db.real.read(unfinished)) - {"date"}:
            self._figures.totals["crashes in long work"] += 1
        await self._come_back()

    async def _shut_down(self) -> None:
        self._figures.totals["shutdowns"] += 1
        await self.db.let_all_through()
        await self._come_back()

    async def _come_back(self) -> None:
        await self.stop()
        require(not self.clock.timers_set, "memory: a timer outlived the bot")
        self._pass(self._random.choice((1, 60, DAY)))
        await self._start()

    async def _quiet_night(self) -> None:
        """Nobody clicks and nothing restarts, so only the bot's own timers can end the rounds."""
        self._figures.totals["quiet nights"] += 1
        await self.db.let_all_through()
        for guild_id in await self.db.real.read(guilds_with_schedule):
            await self.db.real.write(guild_id, stop_repeating)
        began = self.clock.now()
        for seconds in (*HANDS_CHECKED_AFTER, LONGEST_ROUND_SECONDS):
            while self.clock.ring_next(began + seconds):
                await self.db.let_all_through()
            self._figures.totals["hands checked"] += await self.db.real.read(
                lambda tx: self.channels.check_hands(tx, self._live.presenter)
            )
        self._raise_errors()
        left = await self.db.real.read(
            lambda tx: tx.all("SELECT channel_id, status FROM tables WHERE status <> 'closed'")
        )
        require(not left, f"endless: tables were left waiting: {left}")
        await self.db.real.read(self._crowd.tournaments.check_all_are_over)
        await self.db.real.read(self._crowd.exchange.check_all_are_over)
        await self.db.real.read(self._crowd.points.check_all_are_judged)
        left = await self.db.real.read(unfinished)
        require(not left, f"endless: long work was left undone: {left}")
        require(not len(self.table_timeouts), "memory: idle tables are still held")
        require(not len(self._live.presenter), "memory: idle messages are still held")
        # A role that is held for days has its server's two timers.
        with_roles = await self.db.real.read(
            lambda tx: tx.all("SELECT DISTINCT guild_id FROM role_grants WHERE due_at IS NOT NULL")
        )
        require(self.clock.timers_set <= 2 * len(with_roles), "memory: timers are left over")
        self._figures.totals["messages checked"] += await self.db.real.read(self.channels.check)
        require(not self._under_way, "endless: a click was never answered")
        self._pass(self._random.choice((0, DAY)))

    async def _check(self) -> None:
        self._raise_errors()
        await self.db.real.read(self._witness.check)
        await self.db.real.read(self._crowd.shop.check)
        await self.db.real.read(self._crowd.other_cog.check)
        await self.db.real.read(self._crowd.exchange.check)
        await self.db.real.read(self._bought.check)
        await self.db.real.read(self._crowd.long_work.check)
        await self.db.real.read(lambda tx: check_economy(tx, self.clock.now()))

    def _raise_errors(self) -> None:
        if self._errors:
            raise self._errors[0]

    async def _sum_up(self, tx: Tx) -> None:
        figures, digest = self._figures, hashlib.sha256()
        logs = [decode_round_log(text) for _, text in await self._witness.history.rounds(tx)]
        entries = await self._witness.history.entries(tx)
        figures.totals["rounds settled"] = len(logs)
        figures.totals["rounds with a timeout"] = sum(bool(log.timed_out) for log in logs)
        figures.totals["rounds told to a cog"] = self._crowd.other_cog.rounds_heard
        figures.totals["shared rounds"] = sum(len(log.record.bets) > 1 for log in logs)
        figures.totals["rounds at once"] = sum(log.round.at_once for log in logs)
        figures.totals["solo rounds"] = sum(
            kind == "settle" and key.find(":") == SOLO_KEY_DIGITS for key, _, kind, _ in entries
        )
        figures.totals["rounds pruned"] = len(logs) - await tx.value("SELECT COUNT(*) FROM rounds")
        figures.totals += await self._crowd.tournaments.check_results(tx)
        figures.bought = self._bought.moved_by
        figures.ledger.update(kind for _, _, kind, _ in entries)
        for table in ("ledger", "rounds", "shoes", "tables", "wallets", "admin_acts"):
            digest.update(repr(await tx.all(f"SELECT * FROM {table} ORDER BY 1, 2")).encode())
        figures.digest = digest.hexdigest()
