import pytest

from bot.store import schema
from bot.store.migrations import find_steps
from tests.store.support import next_release, open_with, table_names, visit

NOVELTIES = """-- A comment; with a semicolon, and a question?
CREATE TABLE novelties (id SERIAL_KEY, guild_id BIGINT, note TEXT);
INSERT INTO novelties (guild_id, note) VALUES (7, 'one;
two?'); -- The end."""
SHOUT = """
async def migrate(tx):
    note = await tx.value("SELECT note FROM novelties")
    await tx.run("UPDATE novelties SET note = ?", note.upper())
"""


def test_steps_are_matched_by_name_and_sorted(tmp_path):
    steps = ["0001_first.sql", "0002_a.py", "0002_b.sql"]
    strays = [".DS_Store", "._0001_first.sql", "0002_b.sql~", "0002_b copy.sql", "__init__.py"]
    for name in (*strays, *reversed(steps)):
        (tmp_path / name).touch()

    assert [step.name for step in find_steps(tmp_path)] == steps


async def test_a_new_format_runs_its_steps_whole_and_keeps_the_data(database_url, tmp_path):
    await visit(database_url, lambda tx: tx.run("INSERT INTO guilds (guild_id) VALUES (7)"))
    newer = next_release(tmp_path, NOVELTIES, SHOUT)

    def look(tx):
        return tx.one("SELECT guild_id, note FROM guilds JOIN novelties USING (guild_id)")

    assert await visit(database_url, look, newer) == (7, "ONE;\nTWO?")
    assert "novelties" in await visit(database_url, schema.guild_tables, newer)


async def test_every_table_but_two_is_erased_and_copied_with_its_server(casino):
    others = {*await casino.db.read(table_names)} - {*await casino.db.read(schema.guild_tables)}

    assert others == {"blackjack_meta", "owners"}


async def test_a_migration_that_fails_half_way_changes_nothing(database_url, tmp_path):
    before = await visit(database_url, table_names)

    with pytest.raises(Exception, match="nowhere"):
        await open_with(database_url, next_release(tmp_path, NOVELTIES, "DROP TABLE nowhere"))

    assert await visit(database_url, table_names) == before
