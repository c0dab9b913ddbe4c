import ast
import re
from pathlib import Path
from string import Formatter

import discord
import pytest
from markdown_it import MarkdownIt

import bot
import cogs
from bot.casino.bank.chip_name import forms_of
from bot.casino.bank.ledger import Kind
from bot.casino.settings.kinds import MAX_CHIP_NAME
from bot.casino.titles import Title
from bot.game.hand import Action
from bot.game.payout import Outcome
from bot.runtime.catalogs import FALLBACK, LANGUAGES, catalog, entry_of, locale_of
from bot.runtime.translations import needs_work
from bot.ui.i18n import CHIP_NAMES, Translator, translator_for

ENGLISH = catalog(FALLBACK)
FORMS = ("zero", "one", "two", "few", "many")
SAMPLES = {
    "move": "hit",
    "setting": "decks",
    "channels": [1],
    "name": "Ann",
    "quote": "x",
    "title": Title(2),
    "quotes": ["x"],
}


def fields(template):
    found = {(fact, style) for _, fact, style, _ in Formatter().parse(template) if fact}
    return found - {(name, "") for name in CHIP_NAMES}


def without_plurals(entries):
    """A table of plural forms stands as its `other`."""
    forms = {f"{key[:-6]}.{form}" for key in entries if key.endswith(".other") for form in FORMS}
    return {key.removesuffix(".other"): entries[key] for key in entries.keys() - forms}


def facts_of(template):
    return {fact for fact, _ in fields(template)}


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
def test_each_entry_has_the_facts_of_its_english(language):
    own = without_plurals(catalog(language))

    for key, english in without_plurals(ENGLISH).items():
        assert facts_of(own.get(key, english)) == facts_of(english), key


@pytest.mark.parametrize("language", sorted({*LANGUAGES} - {FALLBACK}))
def test_each_entry_knows_its_english_and_japanese_lacks_none(language):
    allowed = () if language == "ja" else ("missing", "stale", "unused")

    assert {key: why for key, why in needs_work(language).items() if why not in allowed} == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_plural_form_is_one_that_the_language_has_and_needs_no_other_facts(language):
    own = catalog(language)

    for key in own.keys() - without_plurals(own).keys():
        entry, _, form = key.rpartition(".")
        assert form in {"other", *locale_of(language).plural_form.tags}, key
        assert facts_of(own[key]) <= facts_of(own[f"{entry}.other"]) | {"count"}, key


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_catalog_is_named_for_a_locale_that_discord_has(language):
    assert language in {translator_for(locale.value).language for locale in discord.Locale}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_can_be_written_and_fits_where_it_goes(language):
    limits = {"button": 80, "move": 80, "setting": 45, "value": 100, "form": 100, "refusal": 2000}
    for key, template in catalog(language).items():
        facts = {fact: SAMPLES.get(style, 2) for fact, style in fields(template)}

        # The key names a plural form if the entry has them, so each form is written.
        written = translator_for(language, "w" * MAX_CHIP_NAME)(key, **facts)

        assert len(written) <= limits.get(key.split(".")[0], 1500), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_entry_with_plural_forms_is_right_for_every_count(language):
    own, form_of = catalog(language), locale_of(language).plural_form
    needed = {form_of(count) for count in range(1, 102)}

    for entry in set(map(entry_of, own)) - own.keys() - {"dates"}:  # `dates.one` is no form
        forms = {form: own.get(f"{entry}.{form}") for form in (*needed, "other")}
        if not any(f"{entry}.{form}" in own for form in FORMS):
            continue  # It is worded to suit any count.
        assert all(forms.values()), f"{entry} needs each of {list(forms)}"
        if form_of(21) == "one":
            assert facts_of(forms["one"]) == facts_of(forms["other"]), f"{entry}.one is also for 21"


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_amount_in_bold_stays_bold_with_an_emoji_for_chips(language):
    tr, markdown = translator_for(language, "", "<:coin:1>"), MarkdownIt()

    for key, template in catalog(language).items():
        if "**" in template and ":chips}" in template:
            facts = {fact: SAMPLES.get(style, 2) for fact, style in fields(template)}
            shown = markdown.render(tr(key, **facts))
            assert "**" not in shown, f"{key}: put a space on each side of the bold amount"


def test_no_number_follows_a_since_some_need_an():
    before_number = re.compile(r"\b[Aa] \**\{\w+:(?:\w*percent|amount|number|chips)\}")

    assert [key for key, template in ENGLISH.items() if before_number.search(template)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_insurance_has_one_name_on_its_buttons_and_in_their_explanation(language):
    entries = catalog(language)

    for key in entries.keys() & {"button.insure", "button.insure_half", "table.offer.insure"}:
        assert entries.get("move.insure", "").casefold() in entries[key].casefold(), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_sentence_spells_out_the_name_that_a_server_can_change(language):
    names = "|".join(forms_of(catalog(language)["format.chip_name"]))
    spelt = re.compile(rf"(?i)\bchips?\b|{names}")

    for key, template in catalog(language).items():
        if key.startswith("command."):
            assert not spelt.search(template), (
                f"{key}: Discord shows it in every server, so reword it without the chips' name,"
                " as with 'balance', 'wallet' or 'amount'"
            )
        elif not key.startswith(("format.chip", "amounts.", "columns.")):
            literals = " ".join(literal for literal, *_ in Formatter().parse(template))
            assert not spelt.search(literals), (
                f"{key}: write {{chips}} for the server's name for them, {{Chips}} to begin a"
                " sentence, or {amount:chips} for a number of them. A tournament has stacks."
            )


def test_the_source_and_the_catalog_agree_on_refusals_and_their_facts():
    entries, raised = without_plurals(ENGLISH), list(calls_to("Refusal"))

    for reason, facts in raised:
        assert facts_of(entries[f"refusal.{reason}"]) <= facts, reason
    worded = {key.removeprefix("refusal.") for key in entries if key.startswith("refusal.")}
    assert worded == {reason for reason, _ in raised}


def test_every_sentence_that_the_source_asks_for_is_given_its_facts():
    entries, asked = without_plurals(ENGLISH), list(calls_to("tr"))

    assert len(asked) > 100
    for key, facts in asked:
        assert None in facts or facts_of(entries[key]) <= facts, key


@pytest.mark.parametrize(
    ("table", "members"),
    [("move", Action), ("kind", Kind), ("outcome", Outcome), ("cause", Outcome)],
)
def test_each_member_of_an_enumeration_has_words(table, members):
    assert [member for member in members if f"{table}.{member}" not in ENGLISH] == []


def test_locales_fall_back_to_the_nearest_language():
    assert [translator_for(locale).language for locale in ("ja", "ja-JP", "tlh")] == [
        "ja",
        "ja",
        "en",
    ]


@pytest.mark.parametrize(
    ("tr", "hundredths", "written"),
    [
        (Translator("en"), 100, "1 chip"),
        (Translator("en"), 150, "1.5 chips"),
        (Translator("en"), 10**14 + 1, "1,000,000,000,000.01 chips"),
        (Translator("ja"), 123_400, "1,234チップ"),
        (Translator("en", "gold coin/gold coins"), 100, "1 gold coin"),
        (Translator("en", "gold coins"), 150, "1.5 gold coins"),
        (Translator("en", "reais"), 100, "1 reais"),
        (Translator("en", "Chaos"), 100, "1 Chaos"),
        (Translator("en", "Lapis"), 100, "1 Lapis"),
        (Translator("en", "cactus / cacti"), 100, "1 cactus"),
        (Translator("en", "cactus/cacti"), 200, "2 cacti"),
        (Translator("en", "km/h"), 200, "2 km/h"),
        (Translator("ja", "コイン"), 100, "1 コイン"),
        (Translator("en", "{x} _gems_", "💎"), 100, "💎 1 {x} \\_gems\\_"),
    ],
)
def test_chips_are_written_exactly(tr, hundredths, written):
    assert tr("leaderboard.score.chips", score=hundredths) == written


@pytest.mark.parametrize(
    ("name", "heading"),
    [("", "Chips"), ("gold coins", "Gold coins"), ("iCoins", "iCoins"), ("ox/oxen", "Oxen")],
)
def test_the_chips_name_begins_a_sentence_with_a_capital(name, heading):
    assert Translator("en", name)("leaderboard.by.chips") == heading
