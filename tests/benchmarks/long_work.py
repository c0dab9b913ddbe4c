"""How a table in one server fares while long work runs on a very large other one."""

import asyncio
import gzip
import json
import shutil
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import median

import psutil

from bot.clock import DAY, MINUTE
from bot.runtime.caller import Member
from bot.ui.i18n import translator_for
from tests.benchmarks.profiler import profiling
from tests.benchmarks.rig import Plan, Rig, Row, Slice, rig
from tests.benchmarks.seed import FIRST_MEMBER, PLACE, ROUNDS_EACH, add_regular, play_round
from tests.benchmarks.stored import databases
from tests.standin.messages import Message
from tests.standin.payloads import EVERY_PERMISSION
from tests.standin.player import Player
from tests.support.casino import Casino, problems_of

LONGEST_ANSWER_SECONDS = 0.25
DOWNLOAD_MEGABYTES = 30
GIVE_UP_SECONDS = 30 * MINUTE
BETWEEN_MOVES_SECONDS = 0.02


async def _until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(GIVE_UP_SECONDS):
        while not condition():
            await asyncio.sleep(0.05)


async def _beside_play(plan: Plan, bot: Rig, name: str, work: Awaitable[None]) -> Row:
    seat, played = bot.seats(2)[1], Slice()
    assert seat.player.guild_id != PLACE.guild_id
    started = time.perf_counter()
    with profiling(bot.process.pid, plan.profile):
        working = asyncio.ensure_future(work)
        while not working.done():
            await bot.move(seat, played)
            await asyncio.sleep(BETWEEN_MOVES_SECONDS)
        await working
    waits = played.moves + played.others
    return Row(
        f"the longest answer in another server during {name}",
        f"{max(waits):.3f} s; the median of {len(waits)} is {1000 * median(waits):.1f} ms, "
        f"and the work took {time.perf_counter() - started:.1f} s",
        f"at most {LONGEST_ANSWER_SECONDS} s",
        max(waits) <= LONGEST_ANSWER_SECONDS,
    )


def _files_of(player: Player) -> dict[str, bytes]:
    """A slow answer's file comes in a follow-up."""
    return {name: data for message in player.screen for name, data in message.files.items()}


async def _confirm(player: Player, question: Message, label: str, outcome: str) -> None:
    await player.press(question, label)
    await _until(lambda: outcome in player.discord.rest.messages[question.id].text)


async def long_work(plan: Plan) -> list[Row]:
    (wallets, seeded), _ = (await databases(plan)).items()
    file, rounds, tr = plan.folder / "long-work.db", plan.size(50_000), translator_for("en")
    shutil.copy(seeded, file)
    regular_id = add_regular(file, rounds)
    lines = (f"{FIRST_MEMBER + number},{1 + number % 5000}\n" for number in range(wallets))
    balances = "".join(["user_id,balance\n", *lines]).encode()

    async with rig(plan, DATABASE_URL=file) as bot:
        here = (bot.discord, PLACE.guild_id)
        regular = Player(*here, user_id=regular_id, patience=GIVE_UP_SECONDS)
        admin = Player(*here, permissions=EVERY_PERMISSION, patience=GIVE_UP_SECONDS)
        await bot.play(bot.seats(2)[1:], 1)
        # Not `bot.megabytes`, whose search for child processes would delay our own clicks.
        memory = psutil.Process(bot.process.pid).memory_info
        megabytes, files = [memory().rss / 1e6], {}

        async def download() -> None:
            asking = asyncio.create_task(regular.slash("privacy download"))
            await _until(lambda: megabytes.append(memory().rss / 1e6) or _files_of(regular))
            await asking
            files.update(_files_of(regular))

        async def delete() -> None:
            question = (await regular.slash("privacy delete")).message
            await _confirm(regular, question, "Delete", tr("privacy.deleted"))

        async def export() -> None:
            await admin.slash("casino export")
            await _until(lambda: _files_of(admin))

        async def import_file() -> None:
            preview = (await admin.slash("casino import", file=balances)).message
            done = tr("imports.done", members=wallets, changed=0).partition(".")[0]
            await _confirm(admin, preview, "Import", done)

        async def end_season() -> None:
            question = (await admin.slash("casino season", keep_wallets=False)).message
            await _confirm(admin, question, "Start season", "has begun")

        rows = [
            await _beside_play(plan, bot, name, work())
            for name, work in {
                f"a download of {rounds:,} rounds": download,
                "their deletion": delete,
                f"an export of {wallets:,} wallets": export,
                "their import": import_file,
                "their season": end_season,
            }.items()
        ]
    rows.append(_memory_row(megabytes, files, rounds))
    rows += await _upkeep(plan, file, wallets * ROUNDS_EACH)
    async with Casino(str(file)) as casino:
        assert await problems_of(casino.db) == []
    return rows


def _memory_row(megabytes: list[float], files: dict[str, bytes], rounds: int) -> Row:
    [(name, data)] = files.items()
    download = json.loads(gzip.decompress(data) if name.endswith(".gz") else data)
    assert len(download["rounds"]) == rounds
    grown = max(megabytes) - megabytes[0]
    return Row(
        "memory for that download",
        f"+{grown:.0f} MB, for a file of {len(data) / 1e6:.1f} MB",
        f"at most +{DOWNLOAD_MEGABYTES} MB",
        grown <= DOWNLOAD_MEGABYTES,
    )


async def _upkeep(plan: Plan, file: Path, rounds: int) -> list[Row]:
    """The bot does both by itself, a minute after it starts. Every seeded round is old."""
    async with rig(plan, DATABASE_URL=file, BACKUPS_KEPT=1, HISTORY_DAYS=1) as bot:
        await bot.play(bot.seats(2)[1:], 1)
        await _until(lambda: any((file.parent / "backups").glob("*")))
        return [
            await _beside_play(plan, bot, name, _until(lambda line=line: line in bot.process.log))
            for name, line in {
                "the daily backup": "Backed up to",
                f"the pruning of {rounds:,} rounds": "Pruned history",
            }.items()
        ]


async def levels_off(plan: Plan) -> list[Row]:
    """On the virtual clock. SQLite reuses the pages that pruning frees."""
    members, kept_days, sizes = plan.size(100), 7, {}
    async with Casino(str(plan.folder / "steady.db")) as casino:
        casino.housekeeping.history_days = kept_days
        casino.housekeeping.start()
        for day in range(1, 1 + 6 * kept_days):
            for number in range(members):
                member = Member(FIRST_MEMBER + number, f"Player {number}")
                await casino.cashier.daily(casino.caller(member, PLACE))
                for _ in range(ROUNDS_EACH):
                    await play_round(casino, member)
                await casino.clock.advance(DAY / members)
            [(sizes[day],)] = await casino.rows(
                "SELECT page_count * page_size / 1e6 FROM pragma_page_count, pragma_page_size"
            )
        assert await problems_of(casino.db) == []
    days = (kept_days, 2 * kept_days, 4 * kept_days, 6 * kept_days)
    return [
        Row(
            f"the file, at {members * ROUNDS_EACH:,} rounds a day and `HISTORY_DAYS={kept_days}`",
            ", ".join(f"{sizes[day]:.2f} MB on day {day}" for day in days),
            "within 5% over the last two weeks",
            sizes[days[-1]] <= 1.05 * sizes[days[-2]],
        )
    ]
