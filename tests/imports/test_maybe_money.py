"""A file that leaves real doubt about its money is asked about, and a clear one is not."""

import json

import pytest

from bot.imports import Fields, read_balances
from bot.refusal import Refusal
from tests.imports.support import ANN, BOTH, GUILD, KEN, SAMPLES, read, refusal, sqlite

ELSEWHERE = 999999999999999999


def sheet(header, ann, ken):
    return f"user_id,{header}\n{ANN},{ann}\n{KEN},{ken}"


def cash(ann, ken, name="cash"):
    return {ANN: {name: ann}, KEN: {name: ken}}


def test_a_bank_in_esperanto_is_asked_about_and_then_added():
    data, guild = (SAMPLES / "bank_in_esperanto.json").read_bytes(), 811111111111111111
    with pytest.raises(Refusal) as asked:
        read_balances(data, guild, clamp=True, skip=True)
    assert asked.value.facts == {"names": ["coins", "banko", "sinsekvo"]}

    balances = read_balances(data, guild, fields=Fields(money=("coins", "banko")))
    assert balances.by_user == {412345678901234567: 12_500_00, 1187654321098765431: 40_00}


@pytest.mark.parametrize(
    ("header", "ann", "ken"),
    [
        ("balance,deposit", "50,200", "40,0"),
        ("coins,qzx", "5000,100", "40,100"),
        ("coins,qzx", "100,60", "40,0"),
        ("coins,qzx", "5000,2.5", "40,"),
        ("coins,qzx", "5000,1234.567", "40,0"),
        ("coins,qzx", "5000,-700", "40,0"),
        ("bank,mono", "200,900", "0,40"),
        ("cash,bank,vault", "50,0,200", "40,0,0"),
        ("wallet,bank,vault", "100,200,50000", "40,0,0"),
        ("wallet,bank,vault", "5000,200,3", "40,0,0"),
        ("wallet,vault", "100,100", "100,100"),
        ("wallet,vault", "100,501", "40,502"),
        ("wallet,gold_count", "100,900", "40,0"),
        ("wallet,vault", "100,1.2k", "40,n/a"),
        ("cash,bank", "50,<:coin:1> 200", "40,<:coin:1> 0"),
        ("cash,bank,total,vault", "50,200,250,9", "40,0,40,0"),
        ("cash,bank,savings", "50,200,3", "40,0,0"),
        ("chips,points", "250,3", "40,1"),
        ("cash,bank,total", "50,200,9000", "40,0,700"),
        ("cash,bank,balance", "50,200,7", "40,0,9"),
        ("total,mono", "12,250", "3,40"),
    ],
)
def test_a_field_that_might_be_money_is_asked_about(header, ann, ken):
    reason, facts = refusal(sheet(header, ann, ken))
    assert (reason, sorted(facts["names"])) == ("import_which_money", sorted(header.split(",")))


@pytest.mark.parametrize(
    ("header", "ann", "ken"),
    [
        ("balance,level,streak", "250,12,3", "40,1,0"),
        ("balance,banko", "250,0", "40,"),
        ("balance,daily,worked", "250,1700000000,1700000000000.5", "40,0,1600000000000"),
        ("balance,partner", f"250,{KEN}", "40,0"),
        ("balance,id,rank", "250,731,101", "40,9046,102"),
        ("balance,name", "250,Ann", "40,Ken"),
        ("balance,xp,level", "250,7100,310", "40,930,102"),
        ("cash,bank,xp,bank_limit", "50,200,7100,5000", "40,0,930,5000"),
        ("total,kontanta,banko,xp", "250,50,200,7100", "40,40,0,930"),
        ("cash,bank,total,dailyStreak,message_count", "50,200,250,3,900", "40,0,40,1,7"),
        ("balance,joined,Nombre", "250,2018-01-02,Ann", "40,02.01.2018,Ken"),
        ("balance,coins", "250,250", "40,40"),
    ],
)
def test_a_clear_file_goes_straight_through(header, ann, ken):
    assert read(sheet(header, ann, ken)).by_user == BOTH


def test_a_bank_that_only_the_last_member_uses_is_asked_about():
    accounts = {KEN + n: {"coins": 1} for n in range(1000)} | {ANN: {"coins": 50, "banko": 200}}
    text = json.dumps(accounts)
    assert refusal(text) == ("import_which_money", {"names": ["coins", "banko"]})
    assert read(text, fields=Fields(money=("coins", "banko"))).by_user[ANN] == 250_00


def test_a_total_in_json_does_not_hide_a_further_purse():
    rows = [{"user_id": str(ANN), "cash": 50, "bank": 200, "total": 250, "vault": 900}]
    assert refusal(json.dumps(rows))[0] == "import_which_money"


def test_another_servers_rows_cast_no_doubt():
    tree = {GUILD: cash(250, 40), ELSEWHERE: {ANN: {"cash": 1, "banko": 900}}}
    assert read(json.dumps(tree)).by_user == BOTH


@pytest.mark.parametrize(
    "tree",
    [
        {"default": cash(900, 5), GUILD: cash(250, 40)},
        {"users": cash(900, 5), "servers": {GUILD: {"users": cash(250, 40)}}},
        {
            "default": cash(900, 5),
            ELSEWHERE: {KEN + n: {"cash": 1} for n in range(600)},
            GUILD: cash(250, 40),
        },
        {"users": cash(250, 40, "balance"), "levels": cash(7100, 930, "xp")},
        {"users": cash(250, 40), "warned": cash(3, 1, "times")},
    ],
    ids=range(5),
)
def test_the_table_that_is_clearly_meant_is_read(tree):
    assert read(json.dumps(tree)).by_user == BOTH


@pytest.mark.parametrize(
    "tree",
    [
        {"default": cash(900, 5), ELSEWHERE: cash(250, 40)},
        {"users": cash(250, 40), "servers": {GUILD: {"levels": cash(900, 5, "points")}}},
        {"users": cash(250, 40), "payments": [{"user_id": str(ANN), "amount": 900}]},
        {"ekonomio": cash(250, 40, "mono"), "niveloj": cash(7, 1, "points")},
        {"users": cash(250, 40, "balance"), "banko": cash(900, 0, "bilanco")},
        {ANN: {"cash": 250, "loans": {KEN: {"amount": 900}}}, KEN: {"cash": 40}},
    ],
    ids=range(6),
)
def test_tables_that_are_both_likely_are_asked_about(tree):
    assert refusal(json.dumps(tree))[0] == "import_which_table"


def test_a_bank_in_a_column_of_json_is_not_dropped():
    data = sqlite(f"""CREATE TABLE u AS SELECT {ANN} user_id, 50 cash, '{{"bank": 200}}' more""")
    assert refusal(data) == ("import_which_money", {"names": ["cash", "more.bank"]})
