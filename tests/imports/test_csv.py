import random

import pytest

from bot.imports import Fields
from tests.imports.support import ANN, BOTH, KEN, read, reasons, refusal

HEADER = "user_id,balance\n"


@pytest.mark.parametrize(
    "text",
    [
        f"user_id;balance\r\n{ANN};250,00\r\n{KEN};40",
        f"user_id\tbalance\r{ANN}\t250\r{KEN}\t40\r",
        f"Chips | Name | Discord ID\n250 | Ann | {ANN}\n40 | Ken | {KEN}\n",
        f"sep=:\nuser_id:balance\n{ANN}:250\n{KEN}:40\n",
        f"[EU] Casino, March;;\n\nUSER ID;Balance (chips);\n{ANN};250;\n;;\n  \n{KEN};40;\n",
        f'"user_id", "name", "balance"\n"{ANN}", "A,\n""n""", "250"\n"{KEN}", "K", "40"\n',
        f'{HEADER}="{ANN}",250\n\'{KEN},40\n',
        f'{HEADER}"=""{ANN}""",250\n<@{KEN}>,40\n',
        f'{HEADER}{ANN}.0,250\n"{KEN:,}",40\n',
        f"id,user_id,balance\n1,{ANN},250\n2,{KEN},40\n",
        f"{HEADER}(id),(chips)\n{ANN},250\n{HEADER}{KEN},40\n",
        f"user_id,balance,note\n{ANN},250\n{KEN},40,new,\n",
        f"```csv\n{HEADER}{ANN},250\n{KEN},40\n```\n",
        f"残高一覧\nユーザーＩＤ,残高（枚）\n{'２' * 18},２５０\n{KEN},４０枚\n",
    ],
)
def test_layouts_that_people_save(text):
    balances = read(text)
    assert (balances.by_user, balances.warnings) == (BOTH, [])


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932"]
)
def test_japanese_in_each_encoding(encoding):
    # In Shift_JIS, ポ ends in the byte of "|" and 表 in that of "\".
    text = f"名前|ユーザーID|残高\nポ表|{ANN}|２５０\nソポ|{KEN}|40\n"
    assert read(text.encode(encoding)).by_user == BOTH


def test_windows_1252_that_is_also_valid_shift_jis():
    text = f"name|user_id|balance\nJosé|{ANN}|£250\nKen|{KEN}|40\n"
    assert read(text.encode("cp1252")).by_user == BOTH


@pytest.mark.parametrize(
    ("written", "hundredths"),
    [
        ("12,500", 12_500_00),
        ("12.500", 12_500_00),
        ("12,5", 12_50),
        (".5", 50),
        ("1,234,567.89", 1_234_567_89),
        ("1.234.567,89", 1_234_567_89),
        ("1\u202f234,5 €", 1_234_50),
        ("1’234.50", 1_234_50),
        ("1,234.500", 1_234_50),
        ("12,34,567", 1_234_567_00),
        ("$1,250", 1_250_00),
        ("+7 chips", 7_00),
        ("2.5000", 2_50),
        ("2.50E+02", 250_00),
        ("1e+05", 100_000_00),
        ("-0", 0),
        ("0.30000000000000004", 30),
        ("33,333333333333336", 33_33),
        ("-5.551115123125783e-17", 0),
    ],
)
def test_amounts(written, hundredths):
    assert read(f"user_id;balance\n{ANN};{written}\n{KEN};40").by_user[ANN] == hundredths


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("", "import_bad_balance"),
        ("NaN", "import_bad_balance"),
        ("about 250", "import_bad_balance"),
        ("1,23,4", "import_bad_balance"),
        ("250²", "import_bad_balance"),
        ("0.500", "import_which_mark"),
        ("1234,500", "import_which_mark"),
        ("1.23457E+11", "import_bad_balance"),
        ("1E+11", "import_bad_balance"),
        ("1.2345", "import_bad_balance"),
        ("1e-999999999", "import_bad_balance"),
        ("−5", "import_out_of_range"),
        ("($1,250)", "import_out_of_range"),
        ("▲5", "import_out_of_range"),
        ("∞", "import_out_of_range"),
        ("1000000000000.01", "import_out_of_range"),
        ("1e999999999", "import_out_of_range"),
    ],
)
def test_amounts_that_are_refused_with_their_row(written, reason):
    found, facts = refusal(f"Title\n\nuser_id;balance\n{ANN};{written}\n{KEN};40")
    assert (found, facts["row"]) == (reason, 4)


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("", "import_bad_id"),
        ("Ann", "import_bad_id"),
        ("12345", "import_bad_id"),
        (2**63, "import_bad_id"),
        ("2.22222E+17", "import_rounded_id"),
        (222222222222222000, "import_rounded_id"),
    ],
)
def test_ids_that_are_refused(written, reason):
    assert refusal(f"{HEADER}{written},250")[0] == reason


def test_an_id_that_ends_in_zeros_is_real_in_our_own_export():
    assert read(f"{HEADER}{ANN - 222},1\n{KEN},2").by_user == {ANN - 222: 100, KEN: 200}


@pytest.mark.parametrize(("rounded", "newline"), [(1, "\r\n"), (9, "\r\n"), (9, "\n")])
def test_a_few_rounded_ids_among_many_are_asked_about(rounded, newline):
    rng = random.Random(0)
    whole = [rng.randrange(10**17, 2 * 10**18) | 1 for _ in range(300)]
    users = [int(str(user)[:15].ljust(len(str(user)), "0")) for user in whole[:rounded]]
    text = "".join([HEADER, *(f"{user},5\n" for user in users + whole[rounded:])])
    text = text.replace("\n", newline)

    assert refusal(text) == ("import_rounded_id", {"row": 2, "value": str(users[0])})
    assert list(read(text, skip=True).by_user) == whole[rounded:]
    assert len(read(text, fields=Fields(trust_ids=True)).by_user) == 300


def test_a_long_column_may_have_as_many_zeros_as_chance_gives():
    assert len(read(column(*[5] * 2000)).by_user) == 2000


def test_too_many_zeros_for_chance_are_rounded_even_among_whole_ids():
    rounded = "".join(f"{ANN - 222 + n * 1000},1\n" for n in range(3))
    balances = read(f"{HEADER}{rounded}{KEN},40", skip=True)
    assert balances.by_user == {KEN: 40_00}
    assert reasons(balances.skipped) == ["import_rounded_id"] * 3


def test_retyping_one_id_as_text_does_not_clear_the_others():
    found = refusal(f"{HEADER}'{ANN},250\n{KEN - 333},40")
    assert found == ("import_rounded_id", {"row": 3, "value": str(KEN - 333)})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"{HEADER}{ANN},1,250", "import_ragged_row"),
        (f"user_id,balance,\n{ANN},1,250\n{KEN},40,", "import_ragged_row"),
        (f"user_id,balance,note\n{ANN},1,250,", "import_ragged_row"),
        (f"user_id,name,balance\n{ANN},Ann,7,of,9", "import_ragged_row"),
        (f"user_id,name,balance,level\n{ANN},250,7", "import_ragged_row"),
        (f'user_id,name,balance\n{ANN},"Ann,250\n{KEN},Ken",40', "import_open_quote"),
        (f"user_id,cash,coins\n{ANN},50,200", "import_which_money"),
        (f"{ANN},7,250", "import_which_money"),
        (f"user_id,cash,bank\n{ANN},1,250,40", "import_ragged_row"),
        (f"n/a,Ann,250\n{KEN},Ken,40", "import_bad_id"),
        (HEADER, "import_no_members"),
    ],
)
def test_tables_that_could_be_misread(text, reason):
    assert refusal(text)[0] == reason


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"{ANN},250\n{KEN},40", "import_no_header"),
        (f"Our chips\n{ANN},Ann,250\n{KEN},Ken,40", "import_no_header"),
        (f"user_id,cash,bank\n{ANN},50,200\n{KEN},,40", "import_blank_as_zero"),
        (f"{HEADER}{ANN},250\n{KEN},40\nTotal,290", "import_total_row"),
        (f"名前,ID,残高\nAnn,{ANN},250\n健,{KEN},40\n合計,,290", "import_total_row"),
    ],
)
def test_choices_are_reported(text, warning):
    balances = read(text)
    assert (balances.by_user, reasons(balances.warnings)) == (BOTH, [warning])


def column(*amounts):
    return "user_id;balance\n" + "".join(f"{ANN + n};{each}\n" for n, each in enumerate(amounts))


@pytest.mark.parametrize("other", ["40", "7,25", "1.250.000", "1.250,50", "-3"])
def test_thousands_are_read_where_the_column_bears_them_out(other):
    for text in (column("12.500", other), column("12.500", other).translate({44: 46, 46: 44})):
        assert read(text, clamp=True).by_user[ANN] == 12_500_00


@pytest.mark.parametrize(
    "others",
    [
        [],
        ["40.000"],
        ["12500"],
        ["40", "12500"],
        ["7.25"],
        ["40", "0.500"],
        ["40", "1,250"],
        ["n/a"],
    ],
)
def test_otherwise_the_decimal_mark_is_asked_for(others):
    text = column("12.500", *others)
    assert refusal(text, skip=True) == ("import_which_mark", {"row": 2, "value": "12.500"})
    for mark, hundredths in ((".", 12_50), (",", 12_500_00)):
        assert read(text, skip=True, fields=Fields(decimal_mark=mark)).by_user[ANN] == hundredths


def test_a_point_in_a_string_of_json_is_asked_about_and_one_in_a_number_is_not():
    text = f'{{"{ANN}": "12.500", "{KEN}": 40.000}}'
    assert refusal(text)[0] == "import_which_mark"
    assert read(text, fields=Fields(decimal_mark=",")).by_user == {ANN: 12_500_00, KEN: 40_00}
    assert read(text.replace('"12.500"', "250.000")).by_user == BOTH


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("written", ["£1250", "1250€", "1\u00a0250", "1’250"])
def test_a_sign_is_the_only_mark_of_the_encoding(encoding, written):
    assert read(f"user_id;balance\n{ANN};{written}".encode(encoding)).by_user == {ANN: 1250_00}


def test_three_places_among_floats_are_not_taken_for_thousands():
    found = refusal(f"{HEADER}{ANN},12499.999999999998\n{KEN},12.125")
    assert found == ("import_which_mark", {"row": 3, "value": "12.125"})


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1251", "Дмитрий"), ("gbk", "王伟"), ("cp949", "민수")]
)
def test_names_in_an_encoding_that_is_not_known_do_no_harm(encoding, name):
    text = f"{name},user_id,balance\n{name},{ANN},250\n{name},{KEN},40"
    assert read(text.encode(encoding)).by_user == BOTH
