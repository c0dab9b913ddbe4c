"""The same choice of table and fields, whatever the format."""

import json

import pytest

from bot.imports import Fields, read_balances
from bot.imports.formats import examine
from bot.ui.i18n import translator_for
from tests.imports.support import ANN, BOTH, GUILD, KEN, SAMPLES, read, reasons, refusal, sqlite

ELSEWHERE = 999999999999999999
ROWS = [{"user_id": str(ANN), "wallet": 50, "bank": 200}, {"user_id": str(KEN), "wallet": 40}]
ACCOUNTS = {ANN: {"wallet": 50, "bank": 200}, KEN: {"wallet": 40}}


def columns_of(text):
    return examine(text.encode(), GUILD, Fields(), {}, clamp=False, skip=False).columns


@pytest.mark.parametrize(
    "name",
    [
        "cash_and_bank.csv",
        "enmap.sql",
        "fallback_beside_server.json",
        "float_noise.csv",
        "headerless_id_name_balance.csv",
        "ids_run_together.json",
        "list_in_server.json",
        "money_and_bank.csv",
        "mongo_array.json",
        "quickdb.sql",
        "red_v2_bank.json",
        "two_servers.csv",
        "unbelievaboat_wrapper.json",
        "wallet_and_bank.json",
    ],
)
def test_files_as_other_bots_keep_them(name):
    data = (SAMPLES / name).read_bytes()
    balances = read_balances(sqlite(data.decode()) if "sql" in name else data, 811111111111111111)
    assert balances.by_user == {412345678901234567: 12_500_00, 1187654321098765431: 40_00}


@pytest.mark.parametrize(
    "tree",
    [
        {"version": 2, "data": {"users": ROWS}},
        {"owner_id": str(ELSEWHERE), "total": 2, "users": ROWS},
        {"_default": {"1": ROWS[0], "2": ROWS[1]}},
        {ANN: 250, KEN: "40"},
        [[str(ANN), 250], [str(KEN), 40]],
        {"wallet": {ANN: 50, KEN: 40}, "bank": {ANN: 200}, "xp": {KEN: 3}},
        {"cooldowns": {ANN: 1700000000}, "users": ACCOUNTS},
        {ELSEWHERE: {ANN: 7}, GUILD: {ANN: 250, KEN: 40}},
        {ELSEWHERE: ROWS[:1], GUILD: ROWS},
        {ELSEWHERE: {"bank": 9, "users": {ANN: {"wallet": 7}}}, GUILD: {"users": ACCOUNTS}},
        {ANN: {GUILD: {"coins": 250}, ELSEWHERE: {"coins": 7}}, KEN: {GUILD: {"coins": 40}}},
        {f"{GUILD}-{ANN}": {"cash": 250}, f"{GUILD}-{KEN}": {"cash": 40}},
        {user: {"level": 3, "economy": account} for user, account in ACCOUNTS.items()},
        {user: {"stats": {"wins": 9}, **account} for user, account in ACCOUNTS.items()},
        {ANN: {"money": 50.00000000000001, "bank": 200}, KEN: {"money": 40, "bank": None}},
        [{"_id": {"$numberLong": str(u)}, "bal": chips // 100} for u, chips in BOTH.items()],
        [{"guildId": str(ELSEWHERE), "users": ROWS[:1]}, {"guildId": str(GUILD), "users": ROWS}],
        {"servers": [{"id": GUILD, "users": ACCOUNTS}, {"id": ELSEWHERE, "users": ACCOUNTS}]},
        [{"page": 1, "users": ROWS[:1]}, {"page": 2, "users": ROWS[1:]}],
    ],
    ids=range(19),
)
def test_json_of_other_shapes(tree):
    assert read(json.dumps(tree)).by_user == BOTH


@pytest.mark.parametrize("key", ["{user}{server}", "{server}{user}", "money_{user}{server}"])
def test_ids_run_together_in_either_order(key):
    chips = {(ANN, GUILD): 250, (KEN, GUILD): 40, (ANN, ELSEWHERE): 7, (KEN, ELSEWHERE): 9}
    tree = {key.format(user=user, server=server): n for (user, server), n in chips.items()}
    balances = read(json.dumps(tree))
    assert (balances.by_user, balances.warnings[-1].facts) == (BOTH, {"servers": 1})


def test_json_lines():
    lines = [json.dumps(row | {"bag": [{"amount": 2}]}) for row in ROWS]
    assert read("\r\n".join(lines)).by_user == BOTH
    assert read(lines[0]).by_user == {ANN: 250_00}
    assert refusal(f"{lines[0]}\n{lines[1][:-1]}")[1]["line"] == 2


def test_a_line_for_each_server_keeps_the_others_out():
    stranger = {"user_id": str(KEN + 1), "wallet": 7}
    lines = [
        {"guildId": str(GUILD), "users": ROWS},
        {"guildId": str(ELSEWHERE), "users": [stranger]},
    ]
    assert read("\n".join(map(json.dumps, lines))).by_user == BOTH


def test_a_key_that_is_no_id_is_refused_rather_than_lost():
    assert refusal(json.dumps(ACCOUNTS | {"Bob": {"wallet": 5}}))[0] == "import_bad_id"


@pytest.mark.parametrize(
    ("header", "money", "left_out"),
    [
        ("cash,bank,level", ("cash", "bank"), ["level"]),
        ("balance,bank,bank_limit", ("balance", "bank"), ["bank_limit"]),
        ("cash,bank,total", ("total",), ["cash", "bank"]),
        ("wallet,bank,Net Worth", ("Net Worth",), ["wallet", "bank"]),
        ("cash,bank,balance", ("balance",), ["cash", "bank"]),
        ("所持金,銀行,xp", ("所持金", "銀行"), ["xp"]),
        ("chips,points,debt", (), ["chips", "points", "debt"]),
        ("coins,credits,bank", (), ["coins", "credits", "bank"]),
        ("xp,level,Havo", (), ["xp", "level", "Havo"]),
    ],
)
def test_which_fields_are_money(header, money, left_out):
    columns = columns_of(f"user_id,name,{header}\n{ANN},Ann,1,2,3")
    assert (columns.chosen.money, columns.left_out) == (money, left_out)


def test_a_bank_that_only_the_last_member_uses_is_not_dropped():
    rows = "".join(f"{KEN + n},1,0\n" for n in range(1000))
    text = f"user_id,cash,bank\n{rows}{ANN},50,200"
    assert read(text).by_user[ANN] == 250_00
    assert refusal(text.replace(",0", ",")) == ("import_which_money", {"names": ["cash", "bank"]})


@pytest.mark.parametrize(
    "text",
    [
        f"guild,user,coins\n{GUILD},{ANN},250\n{ELSEWHERE},{ANN},7\n{GUILD},{KEN},40",
        f"{ELSEWHERE},{ANN},7\n{GUILD},{ANN},250\n{GUILD},{KEN},40",
    ],
)
def test_a_server_field_keeps_other_servers_out_and_says_so(text):
    balances = read(text)
    assert balances.by_user == BOTH
    assert "import_servers_left_out" in reasons(balances.warnings)


def test_a_row_whose_server_is_unreadable_is_in_doubt():
    text = f"guild_id,user_id,coins\n{GUILD},{KEN},40\n,{ANN},250"
    assert refusal(text) == ("import_bad_id", {"row": 3, "value": ""})
    assert read(text, skip=True).by_user == {KEN: 40_00}


def test_another_servers_file_is_read_only_when_asked():
    text = f"guild_id,user_id,coins\n{ELSEWHERE},{ANN},250\n{ELSEWHERE},{KEN},40"
    assert refusal(text) == ("import_other_servers", {"guild": GUILD, "servers": 1})
    balances = read(text, fields=Fields(server=""))
    assert (balances.by_user, reasons(balances.warnings)) == (BOTH, ["import_all_servers"])


def test_what_cannot_be_told_is_asked_and_then_picked():
    text = f"kiu,Pate,Mono,Trezoro\n{ANN},{KEN},50,200\n{KEN},{ANN},40,0"
    assert refusal(text) == ("import_which_member", {"names": ["kiu", "Pate"]})
    assert refusal(text, fields=Fields("kiu"))[1] == {"names": ["Mono", "Trezoro"]}
    assert refusal(text, fields=Fields("kiu", ("Oro",)))[0] == "import_no_such_field"
    assert read(text, fields=Fields("kiu", ("mono", "Trezoro", "Mono"))).by_user == BOTH


@pytest.mark.parametrize(
    "content", [(SAMPLES / "names_only.csv").read_bytes(), '[{"user": "Ann", "balance": 5}]']
)
def test_a_file_without_ids_is_told_so(content):
    assert refusal(content)[0] == "import_no_ids"
    assert "Copy User ID" in translator_for("en")("refusal.import_no_ids")


TABLES = f"""CREATE TABLE "the `users`" (id INTEGER PRIMARY KEY, user_id, wallet, bank);
    INSERT INTO "the `users`" VALUES (1, {ANN}, 50, 200), (2, '{KEN}', 40.0, NULL);
    CREATE TABLE warnings (user_id, count); INSERT INTO warnings VALUES ({ANN}, 3);
    CREATE TABLE shop (id, item, amount); INSERT INTO shop VALUES (1, 'hat', 9);
    CREATE VIEW rich AS SELECT {ANN} AS user_id, 9999 AS balance;"""


def test_the_one_stored_table_with_members_and_money_is_found():
    balances = read(sqlite(TABLES))
    assert (balances.source, balances.by_user) == ("sqlite", BOTH)
    assert refusal(sqlite(TABLES), fields=Fields(table="rich"))[0] == "import_no_such_field"


def test_between_two_such_tables_the_admin_chooses():
    data = sqlite(f"{TABLES} CREATE TABLE bets AS SELECT {ANN} AS user_id, 5 AS amount")
    assert refusal(data)[0] == "import_which_table"
    assert read(data, fields=Fields(table="the `users`")).by_user == BOTH


def test_our_own_database_is_not_read_as_a_hundred_times_its_chips():
    data = sqlite((SAMPLES.parent / "format-1.sql").read_text("utf-8"))
    assert refusal(data)[0] == "import_own_database"
