import sqlite3
from contextlib import closing, suppress

from tests.process.support import problems_in
from tests.standin.player import Player
from tests.standin.server import until

MEMBERS = 10_000
FIRST = 700_000_000_000_000_000


def count(file: str, table: str) -> int | None:
    """None until the database is set up."""
    uri = f"file:{file}?mode=ro"
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(uri, uri=True)) as connection:
        return connection.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0]
    return None


async def test_an_import_killed_in_its_middle_is_finished_by_the_next_start(
    discord, start, file, tmp_path
):
    guild_id, lines = discord.guild_ids[0], (f"{FIRST + n},77\n" for n in range(MEMBERS))
    (tmp_path / "balances.csv").write_text("".join(["user_id,balance\n", *lines]))
    importing = start("import", "balances.csv", "--guild", guild_id)
    await until(lambda: count(file, "wallets"), every=0.005)
    importing.kill()
    assert count(file, "wallets") < MEMBERS

    bot = await start().connected()
    last = Player(discord, guild_id, user_id=FIRST + MEMBERS - 1)
    early = (await last.slash("balance")).message.text
    await bot.until(lambda: count(file, "jobs") == 0)

    assert "importing balances" in early or "77 chips" in early
    assert count(file, "wallets") == MEMBERS
    assert await problems_in(file) == []
