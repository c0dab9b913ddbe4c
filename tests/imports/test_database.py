"""JSON inside SQLite, and tables that are not wanted."""

import gc
import sys

import pytest

from tests.imports.support import ANN, BOTH, GUILD, KEN, read, reasons, refusal, sqlite

HERS, HIS = """'{"cash": 50, "bank": 200}'""", """'{"cash": 40}'"""
PLAIN = f"CREATE TABLE u (user_id, balance); INSERT INTO u VALUES ({ANN}, 250), ({KEN}, 40);"


def table(columns, *rows):
    return f"CREATE TABLE t ({columns}); INSERT INTO t VALUES ({'), ('.join(rows)});"


@pytest.mark.parametrize(
    "script",
    [
        table("user_id, data", f"{ANN}, {HERS}", f"{KEN}, {HIS}"),
        table("guild_id, user_id, data", f"{GUILD}, {ANN}, {HERS}", f"{GUILD}, {KEN}, {HIS}"),
        table("key, value", f"'{ANN}{GUILD}', {HERS}", f"'{KEN}{GUILD}', {HIS}"),
        table("key, value", f"'cash_{ANN}', '50'", f"'bank_{ANN}', 200", f"'cash_{KEN}', '40'"),
        table("key, value", f"""'balances', '{{"{ANN}": 250, "{KEN}": 40}}'""", "'prefix', '!'"),
        table("prefix, guild, cash", f"""'!', {GUILD}, '{{"{ANN}": 250, "{KEN}": 40}}'"""),
        table("id, cash, bank", f"'{GUILD}-{ANN}', 50, 200", f"'{GUILD}-{KEN}', 40, 0"),
        table("user_id, balance, bag", f"""{ANN}, 250, '{{"hat": 2}}'""", f"""{KEN}, 40, '{{"'"""),
    ],
    ids=range(8),
)
def test_json_and_keys_inside_a_database(script):
    balances = read(sqlite(script))
    assert (balances.source, balances.by_user) == ("sqlite", BOTH)


def test_a_row_of_broken_json_is_refused_rather_than_lost():
    script = table("key, value", f"'{GUILD}-{ANN}', {HERS}", f"""'{GUILD}-{KEN}', '{{"cash'""")
    assert refusal(sqlite(script)) == ("import_bad_balance", {"row": 2, "user": KEN, "value": ""})


def test_too_much_json_is_refused_unless_a_plain_table_has_the_balances(monkeypatch):
    monkeypatch.setattr("bot.imports.storedjson.MAX_JSON_VALUES", 2)
    script = table("user_id, data", f"{ANN}, {HERS}")
    assert refusal(sqlite(script))[0] == "import_too_complex"

    balances = read(sqlite(script + PLAIN))
    assert (balances.by_user, reasons(balances.warnings)) == (BOTH, ["import_json_left_out"])


def test_a_long_table_that_is_left_half_read_prints_nothing(monkeypatch):
    printed = []
    monkeypatch.setattr(sys, "unraisablehook", printed.append)

    assert read(sqlite(PLAIN + table("line", *["'x'"] * 600))).by_user == BOTH

    gc.collect()
    assert printed == []
