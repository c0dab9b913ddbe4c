import json

import pytest

from bot.game.chips import MAX_WALLET
from tests.imports.support import ANN, BOTH, GUILD, KEN, SAMPLES, read, reasons, refusal


def red(**bank):
    return json.dumps({"384734293238749": bank})


def red_accounts(accounts):
    """From text, since a dict cannot repeat a key."""
    return red(MEMBER={GUILD: "?"}).replace('"?"', f"{{{accounts}}}")


def test_a_global_bank_is_read_from_its_users():
    members = {GUILD: {KEN: {"balance": 1}}}
    balances = read(red(GLOBAL={"is_global": True}, USER={ANN: {"balance": 9}}, MEMBER=members))
    assert balances.by_user == {ANN: 9_00}
    assert reasons(balances.warnings) == ["import_all_servers"]


def test_a_balance_that_red_left_out_is_zero():
    assert read(red(MEMBER={GUILD: {ANN: {"name": "Ann"}}})).by_user == {ANN: 0}


def test_old_floats_are_rounded_and_counted():
    balances = read(red(MEMBER={GUILD: {ANN: {"balance": 0.1 + 0.2}, KEN: {"balance": 12.125e1}}}))
    assert balances.by_user == {ANN: 30, KEN: 121_25}
    assert [warning.facts for warning in balances.warnings] == [{"members": 1}]


def test_reds_largest_balance_needs_clamping():
    bank = red(MEMBER={GUILD: {ANN: {"balance": 2**63 - 1}}})
    assert refusal(bank)[0] == "import_out_of_range"
    assert read(bank, clamp=True).by_user == {ANN: MAX_WALLET}


def test_a_bank_without_this_server():
    bank = red(USER={ANN: {"balance": 1}}, MEMBER={GUILD + 1: {ANN: {"balance": 7}}})
    assert refusal(bank) == ("import_other_servers", {"guild": GUILD, "servers": 1})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (red_accounts(f'"{ANN}": {{"balance": 1}}, "{ANN}": {{}}'), "import_duplicate"),
        (red_accounts(f'"{ANN}": {{"balance": 1, "balance": 2}}'), "import_field_twice"),
        (red_accounts(f'"{ANN}": {{}} }}, "{GUILD}": {{'), "import_key_twice"),
        (red_accounts(f'"{ANN}": {{"balance": true}}'), "import_bad_balance"),
        (red_accounts(f'"{ANN}": {{"balance": NaN}}'), "import_bad_balance"),
        (red_accounts(f'"{ANN}": {{"balance": 1e{"9" * 30}}}'), "import_bad_balance"),
        (red_accounts(f'"{ANN}": null'), "import_bad_balance"),
        (f'[{{"user_id": "{ANN}", "user_id": "{KEN}", "total": 1}}]', "import_field_twice"),
        (f'[{{"user_id": "{ANN}", "total": null}}]', "import_bad_balance"),
        (f'[{{"user_id": "{ANN}", "total": 1}}, 7]', "import_bad_id"),
        ('[{"user_id": 222222222222222200, "total": 1}]', "import_rounded_id"),
        ('[{"user_id": 2.2222222222222221e+17, "total": 1}]', "import_rounded_id"),
        ('{"users": []}', "import_no_members"),
        ('{"prefix": "!"}', "import_unknown_format"),
    ],
)
def test_what_is_refused(text, reason):
    assert refusal(text)[0] == reason


def test_broken_json_names_the_place():
    assert refusal('[\n{"user_id": }]') == ("import_bad_json", {"line": 2, "column": 13})


def test_one_page_of_several_says_so():
    users = json.loads((SAMPLES / "unbelievaboat.json").read_bytes())
    balances = read(json.dumps({"users": users, "page": 2, "total_pages": 3}))
    assert balances.by_user == BOTH
    assert [warning.facts for warning in balances.warnings] == [{"held": "2", "pages": 3}]
    assert read(json.dumps({"users": users, "page": 1, "total_pages": 1})).warnings == []


def test_unbelievaboats_infinities_clamp_to_each_end():
    users = [{"user_id": ANN, "total": "Infinity"}, {"user_id": KEN, "total": "-Infinity"}]
    balances = read(json.dumps(users), clamp=True)
    assert balances.by_user == {ANN: MAX_WALLET, KEN: 0}
    assert reasons(balances.clamped) == ["import_out_of_range"] * 2


def test_json_that_powershell_saved_as_utf_16():
    assert read((SAMPLES / "red.json").read_text("utf-8").encode("utf-16")).by_user == BOTH
