import shutil
from pathlib import Path
from unittest.mock import ANY

import pytest

from bot.store.sqlite_file import take_lock
from tests.cli.support import FILE, play_an_evening, refusal, run, tamper
from tests.support.casino import ANN, GUILD

TALLY = "Wallets: 2. Rounds: 1. Shoes: 1."
A_GIFT_FROM_NOWHERE = f"UPDATE wallets SET balance = balance + 100 WHERE user_id = {ANN.id}"
NOWHERE = "postgresql://me@127.0.0.1:1/unused"


def exports(url: str | None = None) -> list[str]:
    kinds = ((), ("--rounds",), ("--shoes",))
    return [run("export", "--guild", GUILD, *kind, url=url).stdout for kind in kinds]


def test_audit_passes_sound_books_and_names_what_is_wrong(database_url):
    play_an_evening(database_url)
    sound = run("audit", url=database_url)
    assert (sound.exit_code, sound.stdout) == (0, f"The books balance. {TALLY}\n")

    tamper(A_GIFT_FROM_NOWHERE, database_url)
    unsound = run("audit", url=database_url)
    assert unsound.exit_code == 1
    assert f"member {ANN.id} has 1011 in their wallet" in unsound.stdout


@pytest.mark.parametrize(
    "command", [["audit"], ["backup", "b.db"], ["export", "--guild", 1], ["copy-db", NOWHERE]]
)
def test_a_missing_database_is_reported_and_not_created(command):
    assert "There is no database at" in refusal(*command)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("command", [["audit"], ["backup", "b.db"], ["export", "--guild", 1]])
def test_a_damaged_database_is_reported_and_left_alone(command):
    Path("chips.db").write_text("not a database, but somebody's notes" * 10)
    assert "is damaged" in refusal(*command, url="chips.db")
    assert Path("chips.db").read_text().startswith("not a database")


@pytest.mark.parametrize("command", [["audit"], ["backup", "b.db"], ["copy-db", NOWHERE]])
def test_a_path_that_the_system_refuses_is_one_sentence(command):
    assert "cannot be reached (File name too long)" in refusal(*command, url="x" * 300)


def test_a_bad_setting_is_one_sentence():
    assert refusal("audit", url="mysql://db/x") == (
        "DATABASE_URL must be a file's path, or postgresql://user:password@host/name.\n"
    )


def test_restore_brings_back_a_backup_and_keeps_what_it_replaced():
    play_an_evening()
    before = exports()
    assert run("backup", "safe/monday.db").exit_code == 0
    tamper(A_GIFT_FROM_NOWHERE)

    restored = run("restore", "safe/monday.db")

    assert restored.exit_code == 0
    assert "Carried over from it: deletions 0," in restored.stderr
    assert exports() == [before[0].replace(",990", ",1000"), *before[1:2], ANY]  # Bob's open stake
    assert run("audit").exit_code == 0
    (replaced,) = Path("data").glob("blackjack.db.replaced-*[0-9]")
    assert f"{ANN.id},1011" in exports(str(replaced))[0]


@pytest.mark.parametrize("fate", ["lost", "damaged", "replaced"])
def test_restore_says_when_it_can_carry_nothing_over(fate):
    play_an_evening()
    assert run("backup", "monday.db").exit_code == 0
    shutil.rmtree("data")
    if fate != "lost":
        play_an_evening()
    if fate == "damaged":
        Path(FILE).write_text("ruined" * 100)

    restored = run("restore", "monday.db")

    assert restored.exit_code == 0
    assert "Nothing was carried over" in restored.stderr
    assert run("audit").exit_code == 0


def test_backup_goes_into_a_folder_and_never_over_a_file():
    play_an_evening()
    made = run("backup", ".").stdout.strip()
    assert TALLY in run("audit", url=made).stdout
    assert "never overwrites" in refusal("backup", made)
    assert "never overwrites" in refusal("backup", FILE)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "There is no file"), (b"", "is empty"), (b"user_id,balance\n" * 99, "is damaged")],
)
def test_restore_refuses_what_is_no_backup(content, cause):
    play_an_evening()
    if content is not None:
        Path("old.db").write_bytes(content)
    assert cause in refusal("restore", "old.db")
    assert TALLY in run("audit").stdout


def test_on_postgres_backup_and_restore_point_to_its_own_tools():
    assert "pg_dump" in refusal("backup", "b.db", url=NOWHERE)
    assert "pg_dump" in refusal("restore", "b.db", url=NOWHERE)


def test_copy_db_moves_everything_and_only_into_an_empty_database(postgres_url):
    play_an_evening()
    copied = run("copy-db", postgres_url)
    assert (copied.exit_code, copied.stdout) == (0, f"The books balance in both. {TALLY}\n")
    assert exports(postgres_url) == exports()
    assert "needs an empty one" in refusal("copy-db", postgres_url)


def test_copy_db_does_not_copy_unsound_books(postgres_url):
    play_an_evening()
    tamper(A_GIFT_FROM_NOWHERE)
    assert "nothing was copied" in refusal("copy-db", postgres_url)
    assert "Wallets: 0." in run("audit", url=postgres_url).stdout


def test_copy_db_needs_postgres_and_a_stopped_bot():
    play_an_evening()
    assert "must read postgresql://" in refusal("copy-db", "other.db")
    with take_lock(Path(FILE)):
        assert "stop it first" in refusal("copy-db", NOWHERE)
