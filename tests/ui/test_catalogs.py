import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import bot
import cogs
from bot.bank.ledger import Kind
from bot.game.hand import Action
from bot.game.payout import Outcome
from bot.ui.i18n import FALLBACK, LANGUAGES, Words, catalog, words_for

ENGLISH = catalog(FALLBACK)
SAMPLES = {"move": "hit", "setting": "decks", "channels": [1], "name": "Ann", "quote": "x"}


def fields(template):
    return {(fact, style) for _, fact, style, _ in Formatter().parse(template) if fact}


def without_plurals(entries):
    return {k.removesuffix(".other"): v for k, v in entries.items() if not k.endswith(".one")}


def calls_to(name):
    """Each call in the source whose first argument is spelt out: its text and its keywords."""
    for package in (bot, cogs):
        for path in Path(package.__file__).parent.rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if not isinstance(node, ast.Call) or not node.args:
                    continue
                called = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                first = node.args[0]
                for option in (
                    [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]
                ):
                    if called == name and isinstance(option, ast.Constant):
                        yield option.value, {keyword.arg for keyword in node.keywords}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_catalog_has_every_entry_with_the_same_facts(language):
    own = without_plurals(catalog(language))

    for key, english in without_plurals(ENGLISH).items():
        assert {fact for fact, _ in fields(own[key])} == {fact for fact, _ in fields(english)}, key
    extra = own.keys() - without_plurals(ENGLISH).keys()
    assert [key for key in extra if not re.fullmatch(r"command\..*_name", key)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_can_be_written_and_fits_where_it_goes(language):
    limits = {"button": 80, "move": 80, "setting": 45, "value": 100, "form": 100, "refusal": 2000}
    for key, template in catalog(language).items():
        facts = {fact: SAMPLES.get(style, 2) for fact, style in fields(template)}

        written = words_for(language)(key, **facts)

        assert len(written) <= limits.get(key.split(".")[0], 1500), key


def test_the_source_and_the_catalog_agree_on_refusals_and_their_facts():
    raised = list(calls_to("Refusal"))

    for reason, facts in raised:
        assert {fact for fact, _ in fields(ENGLISH[f"refusal.{reason}"])} <= facts, reason
    worded = {key.removeprefix("refusal.") for key in ENGLISH if key.startswith("refusal.")}
    assert worded == {reason for reason, _ in raised}


def test_every_sentence_that_the_source_asks_for_is_given_its_facts():
    entries, asked = without_plurals(ENGLISH), list(calls_to("words"))

    assert len(asked) > 100
    for key, facts in asked:
        assert None in facts or {fact for fact, _ in fields(entries[key])} <= facts, key


@pytest.mark.parametrize(
    ("table", "members"),
    [("move", Action), ("kind", Kind), ("outcome", Outcome), ("cause", Outcome)],
)
def test_each_member_of_an_enumeration_has_words(table, members):
    assert [member for member in members if f"{table}.{member}" not in ENGLISH] == []


def test_locales_fall_back_to_the_nearest_language():
    assert [words_for(locale).language for locale in ("ja", "en-GB", "pt-BR")] == ["ja", "en", "en"]


@pytest.mark.parametrize(
    ("words", "hundredths", "written"),
    [
        (Words("en"), 100, "1 chip"),
        (Words("en"), 150, "1.5 chips"),
        (Words("en"), 10**14 + 1, "1,000,000,000,000.01 chips"),
        (Words("ja"), 123_400, "1,234チップ"),
        (Words("en", "{x} _gems_", "💎"), 100, "💎 1 {x} \\_gems\\_"),
    ],
)
def test_chips_are_written_exactly(words, hundredths, written):
    assert words("leaderboard.score.chips", score=hundredths) == written
