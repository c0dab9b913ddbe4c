import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.cli.support import FILE, play_an_evening, refusal, run
from tests.support.casino import ANN, BOB, CAT, GUILD, OTHER_GUILD

HEADER = "user_id,balance\n"


def sheet(*rows: tuple[int, object]) -> str:
    Path("balances.csv").write_text(HEADER + "".join(f"{user},{chips}\n" for user, chips in rows))
    return "balances.csv"


def exported(*options: str, guild: int = GUILD, url: str | None = None) -> str:
    result = run("export", "--guild", guild, *options, url=url)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_exports_are_what_replay_and_verify_read(database_url):
    play_an_evening(database_url)
    assert exported(url=database_url) == f"{HEADER}{ANN.id},1010\n{BOB.id},990\n"

    rounds = exported("--rounds", url=database_url)
    stored, replayed = json.loads(rounds), json.loads(run("replay", "-", stdin=rounds).stdout)
    assert (stored["players"], stored["net"], replayed["net"]) == ([str(ANN.id)], [10], [10])

    verified = run("verify", "-", stdin=exported("--shoes", url=database_url))
    assert verified.stderr == "Shoes checked: 1. All hold.\n"  # not the one that Bob is playing


def test_an_export_of_an_unknown_server_is_empty_and_says_so():
    play_an_evening()
    result = run("export", "--guild", OTHER_GUILD)
    assert result.stdout == HEADER
    assert f"Nothing is stored for server {OTHER_GUILD}" in result.stderr


def test_an_export_is_of_one_kind_and_one_real_id():
    assert "not both" in refusal("export", "--guild", GUILD, "--rounds", "--shoes")
    assert run("export", "--guild", 2**63).exit_code == 2


def test_import_sets_the_named_wallets_once(database_url):
    play_an_evening(database_url)
    command = ("import", sheet((ANN.id, 7.5), (CAT.id, 2000)), "--guild", GUILD)

    first, second = run(*command, url=database_url), run(*command, url=database_url)

    assert first.stdout == "Format: csv. Members: 2. Chips: 2,007.5.\nWallets changed: 2.\n"
    assert "100%" in first.stderr
    assert second.stdout.endswith("Wallets changed: 0.\n")
    assert exported(url=database_url) == f"{HEADER}{ANN.id},7.5\n{BOB.id},990\n{CAT.id},2000\n"
    assert run("audit", url=database_url).exit_code == 0


def test_ids_that_look_rounded_survive_an_export_and_an_import():
    text = f"{HEADER}'700000000000000000,5\n'700000000000001000,6\n"
    run("import", "-", "--guild", GUILD, stdin=text)
    assert exported() == text


def test_a_dry_run_needs_no_database():
    result = run("import", sheet((ANN.id, 5)), "--guild", GUILD, "--dry-run")
    assert (result.exit_code, result.stdout) == (0, "Format: csv. Members: 1. Chips: 5.\n")
    assert not Path("data").exists()


def test_a_bad_row_stops_the_whole_import_and_names_the_way_out():
    said = refusal("import", sheet((ANN.id, 5), (BOB.id, -77)), "--guild", GUILD)
    assert all(part in said for part in ("3", "-77", "--clamp", "--skip"))
    assert not Path("data").exists()


@pytest.mark.parametrize(
    ("option", "label", "bob"),
    [("--clamp", "Clamped:", f"{BOB.id},0\n"), ("--skip", "Skipped:", "")],
)
def test_clamp_and_skip_list_the_rows_that_they_touch(option, label, bob):
    result = run("import", sheet((ANN.id, 5), (BOB.id, -77)), "--guild", GUILD, option)
    assert label in result.stderr
    assert exported() == f"{HEADER}{ANN.id},5\n{bob}"


def test_import_leaves_another_programs_database_alone():
    Path(FILE).parent.mkdir()
    with closing(sqlite3.connect(FILE)) as other:
        other.execute("CREATE TABLE recipes (name)")
    assert "other program" in refusal("import", sheet((ANN.id, 5)), "--guild", GUILD)


def test_the_preview_names_the_fields_and_shows_members_before_and_after(database_url):
    play_an_evening(database_url)
    text = f"user_id,cash,bank,xp\n{ANN.id},50,2000,3\n{CAT.id},40,0,1"

    said = run("import", "-", "--guild", GUILD, "--dry-run", stdin=text, url=database_url).stderr

    assert "Balance: `cash` + `bank`\nNumbers not counted: `xp`" in said
    assert f"{ANN.id} {ANN.name}: 1,010 → 2,050\n{CAT.id}: no wallet → 40" in said


def test_flags_pick_the_fields_that_cannot_be_told():
    Path("x.csv").write_text(f"guild_id,kiu,Mono,Trezoro\n{OTHER_GUILD},{ANN.id},50,200")
    command = ("import", "x.csv", "--guild", GUILD)
    money = ("--money-field", "Mono", "--money-field", "Trezoro")

    assert "--money-field" in refusal(*command)
    assert "--every-server" in refusal(*command, *money)
    run(*command, *money, "--every-server")

    assert exported() == f"{HEADER}{ANN.id},250\n"


def test_a_field_that_might_be_money_is_asked_about(monkeypatch):
    Path("x.csv").write_text(f"user_id,coins,banko\n{ANN.id},50,200")
    command = ("import", "x.csv", "--guild", GUILD)
    assert "`coins`, `banko`" in refusal(*command)
    assert not Path("data").exists()

    monkeypatch.setattr("bot.cli.importing.is_at_terminal", lambda: True)
    assert run(*command, stdin="").exit_code == 1
    assert not Path("data").exists()
    assert "2. banko  200" in run(*command, stdin="3\n1, 2\n").stderr

    assert exported() == f"{HEADER}{ANN.id},250\n"


def test_the_decimal_mark_is_asked_for_or_given(monkeypatch):
    command = ("import", sheet((ANN.id, 12500), (BOB.id, "40.000")), "--guild", GUILD)
    assert "--decimal-mark" in refusal(*command, "--skip")
    assert "point or a comma" in refusal(*command, "--decimal-mark", "dot")
    assert "Chips: 52,500." in run(*command, "--decimal-mark", ",").stdout

    monkeypatch.setattr("bot.cli.importing.is_at_terminal", lambda: True)
    assert "Decimals: 40\n" in run(*command, stdin="1\n").stderr
    assert exported() == f"{HEADER}{ANN.id},12500\n{BOB.id},40\n"


def test_an_id_that_looks_rounded_is_imported_once_it_is_vouched_for():
    Path("x.csv").write_text(f"id,coins\n700000000000001000,5\n{ANN.id},6")
    assert "--trust-ids" in refusal("import", "x.csv", "--guild", GUILD)
    assert "Members: 2." in run("import", "x.csv", "--guild", GUILD, "--trust-ids").stdout


def test_skip_is_not_advised_for_a_file_that_was_not_understood():
    assert "--skip" not in refusal(
        "import", sheet((ANN.id, "a"), (BOB.id, "b"), (CAT.id, 5)), "--guild", GUILD
    )


def test_a_file_whose_rows_are_all_skipped_imports_nothing():
    said = refusal("import", sheet((ANN.id, -5)), "--guild", GUILD, "--skip")
    assert "nothing to import" in said
    assert not Path("data").exists()
