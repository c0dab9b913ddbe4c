import discord
import pytest

from bot.casino.settings.time_zones import zone_names
from bot.features.schedule.dates import DateReader
from bot.features.schedule.entry import Recurrence, Repeat
from bot.runtime.catalogs import LANGUAGES
from bot.ui.i18n import translator_for
from bot.ui.views.date_suggestions import date_suggestions
from bot.ui.views.schedule import recurrence_from, repeat_code
from bot.ui.views.zone_picker import PICKED, TYPED, read_zone, zone_fields
from tests.support.clock import NOON


def suggested(typed, locale="en-GB", *, needs_time=True):
    reader = DateReader(int(NOON), "UTC", locale)
    labels = date_suggestions(reader, typed, needs_time=needs_time).values()
    return [label.removesuffix(" (UTC)") for label in labels]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("", "Thursday, 1 January 2026 20:00"),
        ("fr", "Friday, 2 January 2026 20:00"),
        ("tom", "Friday, 2 January 2026 20:00"),
        ("sat 9", "Saturday, 3 January 2026 21:00"),
        ("sat 9p", "Saturday, 3 January 2026 21:00"),
        ("sat 19:", "Saturday, 3 January 2026 19:00"),
        ("sat 19:3", "Saturday, 3 January 2026 19:30"),
        ("14 fe", "Saturday, 14 February 2026 20:00"),
        ("2 we", "Thursday, 15 January 2026 12:00"),
        ("sat 8pm PT", "Saturday, 3 January 2026 20:00 (America/Los_Angeles)"),
    ],
)
def test_a_start_is_suggested_while_it_is_typed(typed, first):
    assert suggested(typed)[0] == first


def test_each_meaning_is_suggested_and_nothing_that_would_be_refused():
    ends = suggested("03/04/2030", needs_time=False)

    assert ends == ["Monday, 4 March 2030 24:00", "Wednesday, 3 April 2030 24:00"]
    assert suggested("soon") == suggested("today 9:00") == suggested("30s") == []


def test_suggestions_are_in_the_admins_language():
    assert suggested("明", "ja")[0] == "2026年1月2日金曜日 20:00"
    assert suggested("", "en-US")[0] == "Thursday, January 1, 2026 8:00\u202fPM"
    assert suggested("", "de", needs_time=False)[0] == "Sonntag, 4. Januar 2026 24:00"


@pytest.mark.parametrize("locale", [each.value for each in discord.Locale])
@pytest.mark.parametrize("needs_time", [True, False])
def test_every_suggestion_can_be_pasted_back(locale, needs_time):
    reader = DateReader(int(NOON), "America/New_York", locale)
    for typed in ("", "1m"):
        labels = date_suggestions(reader, typed, needs_time=needs_time)

        assert labels
        for value, label in labels.items():
            assert reader.label(reader.read(label, needs_time=needs_time)) == value


def test_a_button_carries_any_zone_in_eight_characters():
    zones = zone_names().values()
    assert len({repeat_code(Recurrence(1, Repeat.DAILY, zone)) for zone in zones}) == len(zones)

    for repeat in Repeat:
        assert recurrence_from(1, repeat.value, "Asia/Tokyo") == (1, repeat, "Asia/Tokyo", False)
        for when in ((1, repeat, "America/New_York", True), (1, repeat, "UTC-03:30", False)):
            code = repeat_code(Recurrence(*when))
            assert len(code) <= 8
            assert recurrence_from(1, code, "Asia/Tokyo") == when


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_zone_in_the_menu_can_be_picked_and_a_typed_one_wins(language):
    tr = translator_for(language)
    menu, _ = zone_fields(tr, "Asia/Manila", NOON)
    options = menu["component"]["options"]

    assert len(options) == 25
    assert [each["value"] for each in options if each["default"]] == ["Asia/Manila"]
    for option in options:
        assert read_zone(tr, {PICKED: option["value"], TYPED: ""}) == option["value"]
    assert read_zone(tr, {PICKED: "UTC", TYPED: "Lisbon"}) == "Europe/Lisbon"
