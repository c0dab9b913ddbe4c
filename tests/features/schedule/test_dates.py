import json
import random
from datetime import date, datetime, timedelta

import discord
import pytest

from bot.casino.settings.time_zones import load_zone
from bot.clock import DAY, HOUR, MINUTE
from bot.features.schedule.dates import DateReader, moments_on
from bot.features.schedule.entry import Recurrence, Repeat
from bot.refusal import Refusal
from bot.runtime.catalogs import LANGUAGES
from bot.ui.i18n import translator_for
from tests.support.casino import refused
from tests.support.clock import NOON
from tests.support.paths import DATA

NEW_YORK = "America/New_York"
ZONES = ("UTC", NEW_YORK, "Europe/Berlin", "Asia/Tokyo", "Australia/Lord_Howe", "America/Santiago")
CASES = (DATA / "dates.jsonl").read_text("utf-8").splitlines()


def moment(local: str, zone: str = "UTC") -> int:
    return int(datetime.fromisoformat(local).replace(tzinfo=load_zone(zone)).timestamp())


def read(typed, zone="UTC", locale="en-US", **options):
    """It is noon in UTC on Thursday 1 January 2026."""
    return DateReader(int(NOON), zone, locale).read(typed, **options)


@pytest.mark.parametrize("case", [*map(json.loads, CASES)], ids=lambda case: case["typed"])
def test_dates_as_admins_type_them(case):
    typed, zone = case["typed"], case["zone"]
    reader = DateReader(moment(case["now"], zone), zone, "en-US" if typed.isascii() else "ja")
    try:
        at = reader.read(typed, needs_time=case["for"] == "tournament").at
    except Refusal:
        assert case["means"] is None or case.get("may_refuse")
    else:
        assert case["means"]
        assert at == moment(case["means"], zone)


@pytest.mark.parametrize(
    ("typed", "in_utc"),
    [
        ("2026-03-31", "2026-04-01 00:00"),
        ("2026-01-01", "2026-01-02 00:00"),
        (" 2026/3/5  8:30 ", "2026-03-05 08:30"),
        ("2026-03-31T18:00Z", "2026-03-31 18:00"),
        ("2026-03-31 18:00 +9", "2026-03-31 09:00"),
        ("2026-03-31 18:00 -5", "2026-03-31 23:00"),
        ("2026-03-31T18:00:00.000-05:30", "2026-03-31 23:30"),
        ("2026-03-31 18:00 UTC+0545", "2026-03-31 12:15"),
        ("2026-03-31 +9", "2026-03-31 15:00"),
        ("２０２６年３月３１日１８：００　＋９", "2026-03-31 09:00"),
        ("30d", "2026-01-31 12:00"),
        ("1 Day", "2026-01-02 12:00"),
        ("７日後", "2026-01-08 12:00"),
        ("<t:1774980000:F>", "2026-03-31 18:00"),
        ("2w", "2026-01-15 12:00"),
        ("in 14 days", "2026-01-15 12:00"),
        ("in an hour", "2026-01-01 13:00"),
        ("1h30m", "2026-01-01 13:30"),
        ("2 months", "2026-03-01 12:00"),
        ("31 Dec 6pm", "2026-12-31 18:00"),
        ("the 3rd of March at noon", "2026-03-03 12:00"),
        ("29 feb", "2028-03-01 00:00"),
        ("13/4 20:00", "2026-04-13 20:00"),
        ("2027-03-31 18:00 JST", "2027-03-31 09:00"),
        ("2027-03-31 18:00 Europe/Berlin", "2027-03-31 16:00"),
        ("2030年3月31日18時", "2030-03-31 18:00"),
        ("3月4日 午後6時", "2026-03-04 18:00"),
        ("金曜20時半", "2026-01-02 20:30"),
        ("Friday 8pm", "2026-01-02 20:00"),
        ("thursday 12:01", "2026-01-01 12:01"),
        ("thursday 12:00", "2026-01-08 12:00"),
        ("thursday", "2026-01-02 00:00"),
        ("tomorrow", "2026-01-03 00:00"),
        ("tomorrow 12am", "2026-01-02 00:00"),
        ("tonight at 9", "2026-01-01 21:00"),
        ("8pm JST", "2026-01-02 11:00"),
    ],
)
def test_a_date_is_read_as_meant(typed, in_utc):
    assert read(typed).at == moment(in_utc)


@pytest.mark.parametrize(
    ("locale", "typed"),
    [
        ("de", "Dienstag 20:00"),
        ("es-ES", "6 enero 20:00"),
        ("es-419", "mar 8pm"),
        ("ru", "вт, 6 янв. 20:00"),
        ("ko", "1월 6일 오후 8:00"),
        ("pl", "jan 6 8pm"),
    ],
)
def test_the_admins_own_names_of_days_and_months_are_read(locale, typed):
    assert read(typed, locale=locale).at == moment("2026-01-06 20:00")


def test_a_weekday_is_not_taken_for_another_languages_month():
    with refused("date_unreadable"):
        read("mar 6 20:00", locale="es-ES")


@pytest.mark.parametrize(
    ("typed", "local"),
    [
        ("2026-07-04 20:00", "2026-07-04 20:00"),
        ("2026-07-04 20:00 EST", "2026-07-04 20:00"),
        ("2026-07-04 20:00 PST", "2026-07-04 23:00"),
        ("2026-07-04 20:00 UTC", "2026-07-04 16:00"),
        ("2026-03-08", "2026-03-09 00:00"),
        ("6:00", "2026-01-02 06:00"),
        ("100d", "2026-04-11 08:00"),
    ],
)
def test_a_date_is_in_the_servers_zone_unless_it_names_another(typed, local):
    assert read(typed, NEW_YORK).at == moment(local, NEW_YORK)


def test_the_servers_own_abbreviation_comes_first():
    assert read("8pm CST", "Asia/Shanghai").zone == "Asia/Shanghai"
    assert read("8pm GMT", "Europe/London").zone == "UTC"


@pytest.mark.parametrize(
    "typed",
    [
        *("30", "march", "March 2027 20:00", "1²d", "2026-02-30", "2026-13-01", "2026-03-31-08"),
        *("2026-03-31 25:00", "2026-03-31 +30", "2026-03-118:00", "0000-01-01", "soon", "<@1>"),
        *("tomorrow at 8", "friday 8", "9" * 40 + "d", "999999999 months", "JST", "26-03-04"),
        *("friday 8:00-10:00", "friday night 1:30", "tonight 8am", "15.02", "1.5h", "-1d", "2d1w"),
        *("9999-12-31", "<t:999999999999>", "8pm christmas", "13am", "8:60", "1" * 10_000, " "),
    ],
    ids=lambda typed: typed[:30],
)
def test_what_could_be_misread_is_refused(typed):
    with refused("date_unreadable", typed=typed):
        read(typed, NEW_YORK)


@pytest.mark.parametrize(
    "typed",
    [
        *("03/04/2027", "3/4", "8pm IST", "2026-11-01 1:30", "2026-03-08 2:30", "1M", "15日"),
        *("next friday 8pm", "Friday 3 Jan 8pm", "1月3日(金) 20:00"),
    ],
)
def test_what_has_two_meanings_is_refused_with_both_ready_to_paste(typed):
    with pytest.raises(Refusal) as raised:
        read(typed, NEW_YORK)

    assert raised.value.reason == "date_ambiguous"
    first, second = (read(raised.value.facts[each], NEW_YORK).at for each in ("first", "second"))
    assert first < second


def test_two_meanings_are_named_by_the_days_that_were_typed():
    first, second = "Monday, March 4, 2030 24:00 (UTC)", "Wednesday, April 3, 2030 24:00 (UTC)"
    with refused("date_ambiguous", first=first, second=second):
        read("03/04/2030")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("2026-01-01 12:00", "past"), ("0d", "past"), ("today 9:00", "past"), ("2062-01-01", "far")],
)
def test_a_date_is_in_the_next_ten_years(typed, reason):
    with refused(f"date_{reason}"):
        read(typed)


def test_a_start_needs_a_time_of_day():
    with refused("date_needs_time"):
        read("friday", needs_time=True)
    assert read("2d", needs_time=True).at == NOON + 2 * DAY


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("reason", ["date_unreadable", "date_needs_time"])
def test_the_examples_in_a_refusal_can_be_typed(language, reason):
    quoted = translator_for(language).refusal(Refusal(reason, typed="@time")).split("`")[1::2]
    examples = [each for each in quoted if each != "@time"]

    assert examples
    for example in examples:
        assert read(example, locale=language, needs_time=True).at > NOON


DAY_FORMS = (
    *("{0:%Y-%m-%d}", "{0.year}/{0.month}/{0.day}", "{0.day} {0:%b}", "{0:%B} {0.day}, {0.year}"),
    *("{0:%a} {0.day} {0:%B %Y}", "{0:%A}", "on {0:%a}", "{0.year}年{0.month}月{0.day}日"),
)
TIME_FORMS = ("{0:%H:%M}", "{0.hour}:{0:%M}:00", "{0:%I:%M %p}", "{0:%I.%M%p}")


def good_dates(chance, count):
    """Yield a reader, a text and its moment. Half are within days of a change of summer time."""
    changes = [date(2026, *each) for each in ((3, 8), (3, 29), (4, 5), (9, 6), (10, 4), (11, 1))]
    while count:
        zone, server = chance.choice(ZONES), chance.choice(ZONES)
        day = chance.choice(changes) + timedelta(
            chance.randint(*chance.choice([(-1, 1), (0, 400)]))
        )
        local = datetime.fromisoformat(f"{day} {chance.randrange(24):02}:{chance.randrange(60):02}")
        early, late = (local.replace(tzinfo=load_zone(zone), fold=f).timestamp() for f in (0, 1))
        if early != late:
            continue
        at, form = int(early), chance.choice(DAY_FORMS)
        now = at - chance.randrange(1, 6 * 24 * 60) * MINUTE
        parts = [form.format(local), chance.choice(TIME_FORMS).format(local)]
        match chance.randrange(6):
            case 0:
                parts, at = parts[:1], moment(str(day + timedelta(1)), zone)
            case 1:
                parts.reverse()
            case 2 if "年" in form:
                parts[1] = (
                    f"{'午前' if local.hour < 12 else '午後'}{local.hour % 12}時{local.minute}分"
                )
            case 3:
                days, hours, minutes = (at - now) // DAY, (at - now) // HOUR, (at - now) // MINUTE
                span = chance.choice(
                    ["{}d{}h{}m", "in {} days {} hours {} min", "{}日{}時間{}分後"]
                )
                parts, server = [span.format(days, hours % 24, minutes % 60)], zone
        count -= 1
        yield DateReader(now, server, "en-US"), parts + [zone] * (zone != server), at


@pytest.mark.slow
def test_a_moment_written_in_any_form_is_read_back():
    for reader, parts, at in good_dates(random.Random(1), 400):
        assert reader.read(" ".join(parts)).at == at, (reader, parts)


@pytest.mark.slow
def test_a_stray_word_or_number_is_never_ignored():
    chance = random.Random(2)
    strays = (
        "7",
        "45",
        "300",
        "or",
        "not",
        "before",
        "last",
        "every",
        "ish",
        "x",
        "頃",
        "毎週",
        "?",
    )
    for reader, parts, _ in good_dates(chance, 250):
        parts.insert(chance.randint(0, len(parts)), chance.choice(strays))
        assert reader.meanings(" ".join(parts)) == [], (reader, parts)


@pytest.mark.parametrize("locale", [each.value for each in discord.Locale])
def test_a_label_is_read_back_in_every_locale(locale):
    chance = random.Random(locale)
    moments = moments_on(date(2026, 11, 1), 90 * MINUTE, NEW_YORK)  # the hour comes twice
    for month in range(1, 13):
        # Over these days, every weekday has its turn.
        day = date(2027, month, chance.choice((1, 8, 22)))
        day += timedelta((month - day.weekday()) % 7)
        zone = chance.choice((*ZONES, "UTC-03:30", "America/Argentina/Buenos_Aires"))
        for seconds in (DAY, month * 2 % 24 * HOUR + chance.randrange(60) * MINUTE):
            moments += moments_on(day, seconds, zone)
    reader = DateReader(int(NOON), "Europe/Paris", locale)

    for each in moments:
        label = reader.label(each)
        assert len(label) <= 100
        assert reader.read(label).at == each.at, label
    assert reader.read(reader.label(moments[-1])) == moments[-1]


@pytest.mark.parametrize(
    ("typed", "repeat", "zone", "later"),
    [
        ("7 mar 2:30", Repeat.DAILY, NEW_YORK, ["03-08 03:30", "03-09 02:30"]),
        ("25 oct 8pm", Repeat.WEEKLY, NEW_YORK, ["11-01 20:00", "11-08 20:00"]),
        ("31 jan 8pm", Repeat.MONTHLY, NEW_YORK, ["02-28 20:00", "03-31 20:00"]),
        ("30 mar", Repeat.MONTHLY, NEW_YORK, ["05-01 00:00", "05-31 00:00"]),
        ("28 jan", Repeat.MONTHLY, NEW_YORK, ["03-01 00:00", "03-29 00:00"]),
        ("1 mar 0:00", Repeat.MONTHLY, NEW_YORK, ["04-01 00:00", "05-01 00:00"]),
        ("27 feb 8pm America/New_York", Repeat.WEEKLY, "UTC", ["03-06 20:00", "03-13 20:00"]),
        ("27 feb 8pm -5", Repeat.WEEKLY, NEW_YORK, ["03-06 20:00", "03-13 21:00"]),
    ],
)
def test_a_repeat_keeps_to_the_typed_clock_and_day(typed, repeat, zone, later):
    first = read(typed, zone)
    dates = Recurrence(first.at, repeat, first.zone, first.ends_day).dates(after=first.at)

    assert [next(dates) for _ in later] == [moment(f"2026-{each}", NEW_YORK) for each in later]


@pytest.mark.parametrize(
    ("locale", "typed"),
    [("de", "am 10.12"), ("en-US", "am 10.12"), ("es-ES", "sábado a las 12:30 de la mañana")],
)
def test_a_word_for_the_morning_that_could_mean_something_else_is_not_guessed_at(locale, typed):
    with pytest.raises(Refusal, match=r"^date_(ambiguous|unreadable)$"):
        DateReader(1767268800, "UTC", locale).read(typed)
