import random

import pytest

from bot.game.chips import MAX_WALLET
from bot.imports import (
    CLAMPABLE_REASONS,
    MAX_FILE_BYTES,
    ROW_REASONS,
    Fields,
    limits,
    rows,
    write_csv,
)
from bot.imports.formats import examine
from bot.refusal import Refusal
from tests.imports.support import (
    ANN,
    BOTH,
    GUILD,
    KEN,
    SAMPLES,
    nadeko,
    read,
    reasons,
    refusal,
    sqlite,
)

FILES = {
    "csv": (SAMPLES / "balances.csv").read_bytes(),
    "red": (SAMPLES / "red.json").read_bytes(),
    "unbelievaboat": (SAMPLES / "unbelievaboat.json").read_bytes(),
    "nadeko": nadeko(),
}
OTHERS = {
    **{name: (SAMPLES / name).read_bytes() for name in ("wallet_and_bank.json", "two_servers.csv")},
    "quick.db": sqlite((SAMPLES / "quickdb.sql").read_text()),
    "table": sqlite(f"CREATE TABLE t (id, cash, bank); INSERT INTO t VALUES ({ANN}, 1, 2)"),
}
FLAWED = f"user_id,balance\n{ANN},-5\n{KEN},40\n{KEN + 1},lots\n"


@pytest.mark.parametrize("source", FILES)
def test_each_format_is_told_from_its_content(source):
    balances = read(FILES[source])
    assert (balances.source, balances.by_user) == (source, BOTH)


def test_the_first_flaw_refuses_the_file():
    facts = {"row": 2, "user": ANN, "value": "-5", "limit": MAX_WALLET}
    assert refusal(FLAWED) == ("import_out_of_range", facts)


@pytest.mark.parametrize(
    ("text", "remedies"),
    [
        (FLAWED, {"clamp": 1, "skip": 2}),
        (f"user_id,balance\n{ANN},-5", {"clamp": 1}),
        (f"user_id,balance\n{ANN - 222},5\n{KEN},40", {"trust_ids": 1, "skip": 1}),
        (f"user_id,balance\n2.22222E+17,5\n{KEN},40", {"skip": 1}),
        (f"user_id,balance\n{ANN - 222},5\n{KEN - 333},40", {}),
        (f"user_id,balance\n{ANN},5\n{KEN},1,2\n{KEN + 1},lots", {}),
    ],
)
def test_only_a_file_that_was_mostly_understood_is_offered_a_way_past_its_flaws(text, remedies):
    reading = examine(
        text.replace("balance", "chips").encode(), GUILD, Fields(), {}, clamp=False, skip=False
    )
    assert reading.remedies == remedies


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *(
            ((SAMPLES / name).read_text("utf-8"), "import_sql_dump")
            for name in ("mysql_dump.txt", "nadeko.sql", "quickdb.sql", "enmap.sql")
        ),
        (f"insert into t (a, user_id, coins, b) values\n(1, {ANN}, 5, 2);", "import_sql_dump"),
        (f"COPY public.t (id, coins) FROM stdin;\n{ANN}\t250\n\\.", "import_sql_dump"),
        (f"('Ann', {ANN}, 50, 200),\n('Ken', {KEN}, 40, 0);", "import_unknown_format"),
        (f"rows = [\n['Ann', {ANN}, 50, 200],\n]", "import_unknown_format"),
        (f"Dear all,\nsee, {ANN}, 250\nand so on\nregards", "import_unknown_format"),
        (f"{ANN}:\n  wallet: 250\n", "import_unknown_format"),
        (f"<u id='{ANN}'>1,250</u>", "import_unknown_format"),
    ],
    ids=range(11),
)
def test_text_that_is_no_table_is_not_read_as_csv(text, reason):
    assert refusal(text, skip=True)[0] == reason


def test_a_members_name_does_not_make_a_table_a_dump():
    assert read(f"[EU] Ann,{ANN},250\nCREATE TABLE Ken,{KEN},40").by_user == BOTH


@pytest.mark.parametrize(
    "content",
    [
        "id,coins\n",
        "{}",
        f'{{"{GUILD}": {{}}}}',
        f'[{{"guildId": "{GUILD}", "accounts": []}}]',
        sqlite("CREATE TABLE users (id, balance)"),
        sqlite("CREATE TABLE users (user_id, gold)"),
        sqlite("CREATE TABLE json (ID, json)"),
    ],
    ids=range(7),
)
def test_an_empty_table_lists_no_members(content):
    assert refusal(content)[0] == "import_no_members"


def test_clamping_does_not_excuse_an_unreadable_row():
    assert refusal(FLAWED, clamp=True)[0] == "import_bad_balance"


def test_skipping_alone_leaves_out_what_is_out_of_range_too():
    balances = read(FLAWED, skip=True)
    assert balances.by_user == {KEN: 40_00}
    assert reasons(balances.skipped) == ["import_out_of_range", "import_bad_balance"]


def test_what_can_be_clamped_is_not_skipped():
    balances = read(FLAWED, clamp=True, skip=True)
    assert balances.by_user == {ANN: 0, KEN: 40_00}
    assert reasons(balances.clamped) == ["import_out_of_range"]
    assert reasons(balances.skipped) == ["import_bad_balance"]


def test_every_row_of_a_repeated_member_is_skipped():
    balances = read(f"user_id,balance\n{ANN},1\n{KEN},40\n{ANN},2", skip=True)
    assert balances.by_user == {KEN: 40_00}
    assert [(each.facts["row"], each.facts["other"]) for each in balances.skipped] == [
        (2, 4),
        (4, 2),
    ]


@pytest.mark.parametrize(("above", "is_read"), [(0, True), (-1, True), (1, False)])
def test_a_wallet_that_won_past_the_limit_can_be_kept_or_lowered_but_not_raised(above, is_read):
    won = MAX_WALLET + 150
    data = "".join(write_csv([(ANN, won + above)])).encode()

    outcome, *_ = examine(data, GUILD, Fields(), {ANN: won}, clamp=False, skip=True)

    assert outcome.by_user == ({ANN: won + above} if is_read else {})
    assert refusal(data)[0] == "import_out_of_range"


def test_a_refusal_quotes_only_a_printable_excerpt():
    _, facts = refusal(f"user_id,balance\n{ANN},\x1b[31m{'x' * 5000}")
    assert facts["value"].isprintable()
    assert len(facts["value"]) < 100


@pytest.mark.parametrize("source", FILES)
def test_the_member_limit(source, monkeypatch):
    monkeypatch.setattr(rows, "MAX_MEMBERS", 2)
    assert read(FILES[source]).by_user == BOTH
    monkeypatch.setattr(rows, "MAX_MEMBERS", 1)
    assert refusal(FILES[source], skip=True)[0] == "import_too_many_members"


@pytest.mark.parametrize(
    ("opening", "filler", "times", "reason"),
    [
        (b"", b" ", 9, "import_no_members"),
        (b"PK\x03\x04", b"\0", 9, "import_packed"),
        (b"\x89PNG", b"\xff\0", 9, "import_unknown_format"),
        (b"", b"0", MAX_FILE_BYTES + 1, "import_too_large"),
        (b"", b"0", limits.MAX_TEXT_BYTES + 1, "import_too_large"),
        (b"", b"[", 100_000, "import_too_complex"),
        (b"[" * (limits.MAX_JSON_DEPTH + 1), b"]", limits.MAX_JSON_DEPTH + 1, "import_too_complex"),
        (b"[" * limits.MAX_JSON_DEPTH, b"]", limits.MAX_JSON_DEPTH, "import_unknown_format"),
        (b"[", b"{},", limits.MAX_JSON_VALUES, "import_too_complex"),
        (b"id,balance\n", b",", limits.MAX_LINE_CHARS + 1, "import_too_complex"),
        (b'id,balance\n"', b"x\n", 100_000, "import_open_quote"),
    ],
)
def test_files_that_are_refused_whole(opening, filler, times, reason):
    assert refusal(opening + filler * times, skip=True)[0] == reason


@pytest.mark.parametrize("source", FILES | OTHERS)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(source):
    rng = random.Random(source)
    sample = (FILES | OTHERS)[source]
    in_use = [index for index, byte in enumerate(sample) if byte]
    for _ in range(250):
        data = bytearray(sample)
        for index in rng.sample(in_use, rng.randint(1, 3)):
            data[index] = rng.choice([rng.randrange(256), *b'-.,"e9\n'])
        try:
            balances = read(bytes(data), clamp=True, skip=True)
        except Refusal as whole_file:
            reason = whole_file.reason
        else:
            reason = None
            assert all(0 <= amount <= MAX_WALLET for amount in balances.by_user.values())
            assert set(reasons(balances.clamped)) <= CLAMPABLE_REASONS
            assert set(reasons(balances.skipped)) <= ROW_REASONS
        assert reason not in ROW_REASONS
