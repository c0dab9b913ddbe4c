"""A change to the English leaves no old translation standing, and one command lists them."""

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from bot.runtime import catalogs, translations

ENGLISH = '[bet]\nleast = "At least 10"\nmost = "At most 99"\nleft = {one = "A", other = "B"}\n'
GERMAN = '[bet]\nleast = "Mindestens 10"\nleft = {one = "a", other = "b"}\ngone = "Weg"\n'


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes catalogs to a folder that stands in for the bot's own."""

    def forget():
        catalogs.catalog.cache_clear()
        catalogs.fingerprints.cache_clear()

    def write(language, text):
        (tmp_path / f"{language}.toml").write_text(text, "utf-8")
        forget()

    monkeypatch.setattr(catalogs, "FOLDER", tmp_path)
    monkeypatch.setattr(translations, "FOLDER", tmp_path)
    monkeypatch.setattr(catalogs, "LANGUAGES", ("de", "en"))
    write("en", ENGLISH)
    write("de", GERMAN)
    yield write
    forget()


def listed(*arguments):
    result = CliRunner().invoke(app, ["translations", *arguments])
    assert result.exit_code == 0, result.output
    return [tuple(line.split("\t")[1:]) for line in result.stdout.splitlines()]


def test_a_new_catalog_is_used_at_once_and_its_gaps_are_listed(write):
    assert catalogs.catalog("de")["bet.least"] == "Mindestens 10"
    assert ("unmarked", "bet.least", "At least 10") in listed()
    assert listed("--mark") == [("unused", "bet.gone", ""), ("missing", "bet.most", "At most 99")]


def test_a_stale_entry_is_left_out_until_it_is_marked_by_name(write):
    listed("--mark")
    write("en", ENGLISH.replace("10", "5").replace('"A"', '"One"'))

    assert catalogs.read_file("de").current == {"bet.gone": "Weg"}
    assert ("stale", "bet.least", "At least 5") in listed("de", "--mark")
    assert [entry for why, entry, _ in listed("de", "bet.least", "--mark") if why == "stale"] == [
        "bet.left"
    ]
    assert "bet.least" in catalogs.read_file("de").current


def test_marking_keeps_a_table_that_was_added_at_the_end(write, tmp_path):
    listed("--mark")
    write("en", ENGLISH + '[win]\nbig = "Big"\n')
    write("de", (tmp_path / "de.toml").read_text("utf-8") + '[win]\nbig = "Groß"\n')

    listed("--mark")

    file = catalogs.read_file("de")
    assert (file.texts["win.big"], [*file.made_from]) == (
        "Groß",
        ["bet.least", "bet.left", "win.big"],
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["xx"], "one of: de"), (["de", "bet.least"], "--mark"), (["de", "no", "--mark"], ": no.")],
)
def test_a_mistake_is_named(write, arguments, cause):
    result = CliRunner().invoke(app, ["translations", *arguments])

    assert (result.exit_code, cause in result.stderr) == (1, True)
