import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.casino.bank.amounts import MAX_TYPED, Percent, Share, parse_amount, share_of
from bot.game.chips import CHIP
from bot.refusal import Refusal
from tests.support.casino import refused
from tests.support.paths import DATA

EXAMPLES = (DATA / "amounts.jsonl").read_text("utf-8").split("\n")


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("example", [json.loads(line) for line in EXAMPLES if line], ids=str)
def test_the_examples(example, language):
    try:
        chips = share_of(parse_amount(example["typed"], language), example["wallet"] * CHIP) / CHIP
    except Refusal:
        chips = "refused"
    assert chips == example["expect"]


@pytest.mark.parametrize(
    ("typed", "chips"),
    [
        (" 10 ", 10),
        ("1,000", 1000),
        ("2.5K", 2500),
        ("1.250k", 1250),
        ("1,250k", 1_250_000),
        (".5", 0.5),
        ("−1", -1),
        ("-$5", -5),
        ("１０", 10),
        ("१०", 10),
        ("1万5千", 15_000),
        ("1.5万円", 15_000),
        ("二千五百十一", 2511),
        ("三百万", 3_000_000),
        ("1万 2,000 ﾁｯﾌﾟ", 12_000),
        ("1.5E3", 1500),
        ("1.234.567,5", 1_234_567.5),
        ("12,34,567", 1_234_567),
        ("1’000 €", 1000),
        ("￥500", 500),
    ],
)
def test_numbers_are_read_as_people_type_them(typed, chips):
    assert parse_amount(typed) == chips * CHIP


@pytest.mark.parametrize(
    ("typed", "amount"),
    [("Half", Share.HALF), ("全部", Share.ALL), ("１２．５ ％", Percent(Fraction(25, 2)))],
)
def test_parts_of_the_wallet(typed, amount):
    assert parse_amount(typed) == amount


def test_a_percentage_is_rounded_down_to_the_step():
    assert share_of(parse_amount("33%"), 1010 * CHIP, CHIP) == 333 * CHIP


@pytest.mark.parametrize(
    ("reason", "texts"),
    [
        ("amount_unreadable", ["", "ten", "nan", "--1", "$", "k", "-half", "10 20", "5%%", "1-2"]),
        ("amount_unreadable", ["10²", "1½", "①", "1㎡", "1k5", "1kk", "1,000,00", "1$0", "1e999"]),
        ("amount_unreadable", ["1万2万", "百2百", "百.3百", ",3k", "1" * (MAX_TYPED + 1)]),
        ("amount_ambiguous", ["1.000", "1,50", "1,00", "1234,500", "$1.000", "1 000,000"]),
        ("amount_ambiguous", ["1万5", "一万五", "2千5", "1億2", "1万2千3", "1万　5", "1億5千"]),
        ("amount_too_fine", ["0.001", "1e-3", "1." + "0" * 40 + "1"]),
        ("amount_percent", ["0%", "-50%", "101%"]),
    ],
)
def test_an_amount_that_is_in_doubt_is_refused_with_the_cause(reason, texts):
    for typed in texts:
        with refused(reason):
            parse_amount(typed)


@pytest.mark.parametrize(
    "typed",
    ["50 Gold Bars", "50gold bars", "<:gold:123> 50 gold bars", ":gold: 50", "gold bars 50"],
)
def test_the_servers_own_name_and_emoji(typed):
    assert parse_amount(typed, "en", "Gold Bars", "<:gold:123>") == 50 * CHIP
    with refused("amount_unreadable"):
        parse_amount(typed)


@pytest.mark.parametrize(("name", "typed"), [("K", "5 K"), ("000", "5 000"), ("万", "5 万")])
def test_a_name_that_could_be_part_of_the_number_is_never_guessed_at(name, typed):
    with refused("amount_ambiguous"):
        parse_amount(typed, "en", name)
    assert parse_amount(typed.replace(" ", ""), "en", name) == parse_amount(typed)


@given(st.text("0123456789.,kmbe%万億十五$ +-", max_size=32) | st.text(max_size=8))
@pytest.mark.slow
def test_whatever_is_typed_is_refused_or_fits_the_database(typed):
    try:
        amount = parse_amount(typed)
    except Refusal:
        return
    assert abs(share_of(amount, 10**14)) < 2**63


@pytest.mark.parametrize(
    ("locale", "typed", "chips"),
    [
        ("pt-BR", "2,500k", 2500),
        ("de", "1.500k", 1_500_000),
        ("de", "1.000", 1000),
        ("de", "1,000", 1000),
        ("de", "1.234,50", 1234.5),
        ("fr", "1,50", 1.5),
        ("es-ES", "1.000", 1000),
        ("en-GB", "7,5", 7.5),
        ("en-US", "1.500k", 1500),
        ("en-US", "2,500k", 2_500_000),
    ],
)
def test_a_number_is_read_as_the_members_client_writes_it(locale, typed, chips):
    assert parse_amount(typed, locale) == chips * CHIP


@pytest.mark.parametrize(
    ("locale", "typed"), [("es-419", "1.000"), ("ru", "1.000"), ("fr", "1.500k"), ("de", "0.500")]
)
def test_what_could_be_two_numbers_for_that_client_is_refused(locale, typed):
    with refused("amount_ambiguous"):
        parse_amount(typed, locale)


@pytest.mark.parametrize("typed", ["5일", "10이", "10二", "이삼천", "二三", "5 mil"])
def test_a_word_of_another_language_is_not_taken_for_digits_or_a_multiplier(typed):
    with refused("amount_unreadable"):
        parse_amount(typed)


@pytest.mark.parametrize(
    ("locale", "typed"), [("pt-BR", "2,5 mil"), ("es-419", "2.5 mil"), ("en-US", "二五〇〇")]
)
def test_such_a_word_is_read_where_it_has_one_meaning(locale, typed):
    assert parse_amount(typed, locale) == 2500 * CHIP
