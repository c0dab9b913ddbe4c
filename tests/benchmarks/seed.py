"""A large database whose books balance: real rounds, copied under other members' ids."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.casino.tables.table import COMPANY_SECONDS
from bot.game.round import Phase
from bot.runtime.caller import Member, Place
from tests.standin.server import guild_id
from tests.support.casino import Casino

PLACE = Place(guild_id(0), 800_000_000_000_000_001)
FIRST_MEMBER = 700_000_000_000_000_001
MEMBERS_PLAYED = 100
ROUNDS_EACH = 10


async def seed(file: Path, wallets: int) -> None:
    """One server, with `ROUNDS_EACH` rounds for every wallet."""
    async with Casino(str(file)) as casino:
        for number in range(MEMBERS_PLAYED):
            for _ in range(ROUNDS_EACH):
                await play_round(casino, Member(FIRST_MEMBER + number, f"Player {number}"))
            await casino.clock.advance(COMPANY_SECONDS + 1)
        await casino.tables.wind_up(PLACE.guild_id)
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -500000")
        _multiply(connection, wallets // MEMBERS_PLAYED)


async def play_round(casino: Casino, member: Member) -> None:
    table = await casino.bet(member, 1 + member.id % 37, PLACE)
    while state := table.open_round:
        table = await casino.click(
            member, "decline" if state.phase is Phase.ACE else "stand", table
        )


def _multiply(connection: sqlite3.Connection, times: int) -> None:
    rounds = MEMBERS_PLAYED * ROUNDS_EACH
    connection.execute("CREATE TEMP TABLE copies (copy INTEGER PRIMARY KEY)")
    connection.executemany("INSERT INTO copies VALUES (?)", zip(range(1, times)))
    for table in ("wallets", "ledger", "rounds", "seats", "stats", "records", "shoes"):
        connection.execute(f"CREATE TEMP TABLE played AS SELECT * FROM {table}")
        steps = dict.fromkeys(("round_id", "first_round", "reviewed_to"), rounds)
        steps["user_id"] = MEMBERS_PLAYED
        steps["id"] = connection.execute("SELECT COUNT(*) FROM played").fetchone()[0]
        names = [row[1] for row in connection.execute("PRAGMA table_info(played)")]
        columns = (f"{name} + copy * {steps[name]}" if name in steps else name for name in names)
        connection.execute(
            f"INSERT INTO {table} SELECT {', '.join(columns)} FROM copies CROSS JOIN played"
        )
        connection.execute("DROP TABLE played")


def add_regular(file: Path, rounds: int) -> int:
    """Give one member that many rounds, by repeating theirs. Gives the member's id."""
    with closing(sqlite3.connect(file)) as connection, connection:
        run, times = connection.execute, rounds // ROUNDS_EACH
        # Not one who has played in an earlier measure, and may have left a round open.
        member, net = run(
            """SELECT user_id, net FROM stats JOIN wallets USING (guild_id, user_id)
            WHERE guild_id = ? AND rounds = ? AND held = 0 ORDER BY net DESC, user_id""",
            [PLACE.guild_id, ROUNDS_EACH],
        ).fetchone()
        last = run("SELECT MAX(id) FROM rounds").fetchone()[0]
        first = run("SELECT MIN(round_id) FROM seats WHERE user_id = ?", [member]).fetchone()[0]
        run("CREATE TEMP TABLE copies (copy INTEGER PRIMARY KEY)")
        connection.executemany("INSERT INTO copies VALUES (?)", zip(range(1, times)))
        shift = f"{last - first} + copy * {ROUNDS_EACH}"
        theirs = f"guild_id = {PLACE.guild_id} AND user_id = {member}"
        for table, where, changes in (
            (
                "rounds",
                f"id IN (SELECT round_id FROM seats WHERE {theirs})",
                {"id": f"id + {shift}"},
            ),
            ("seats", theirs, {"round_id": f"round_id + {shift}"}),
            (
                "ledger",
                f"{theirs} AND kind <> 'start'",
                {"id": "NULL", "key": "copy || ':' || key"},
            ),
        ):
            run(f"CREATE TEMP TABLE played AS SELECT * FROM {table} WHERE {where}")
            names = [row[1] for row in run("PRAGMA table_info(played)")]
            columns = ", ".join(changes.get(name, name) for name in names)
            run(f"INSERT INTO {table} SELECT {columns} FROM copies CROSS JOIN played")
            run("DROP TABLE played")
        run(f"UPDATE wallets SET balance = balance + {net * (times - 1)} WHERE {theirs}")
        run(f"UPDATE records SET rounds = rounds * {times}, net = net * {times} WHERE {theirs}")
    return member
