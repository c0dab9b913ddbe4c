"""Events that come round, as a server sees them."""

import re
from datetime import datetime, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.game.chips import CHIP
from tests.cogs.panel import edit, open_panel
from tests.cogs.room import answer_of, buttons_of, parts_of, private, text_of
from tests.cogs.test_tournament import lowest, press
from tests.support.casino import problems_of

BERLIN = ZoneInfo("Europe/Berlin")
FIRST_FRIDAY = datetime(2026, 1, 30, 20, tzinfo=BERLIN)
"""The room's clock starts the day before. Summer time begins on 29 March."""


def fridays(count):
    return [int((FIRST_FRIDAY + timedelta(weeks=n)).timestamp()) for n in range(count)]


def dates_in(message):
    return [int(at) for at in re.findall(r"<t:(\d+):F>", text_of(message))]


def posts(room, words):
    return [text for message in room.channel.history() if words in (text := text_of(message))]


def pings(room, kind):
    """Who each new message was allowed to mention, where it was anyone."""
    sent = [r.json for r in room.env.http_requests if r.method == "POST" and r.json]
    return [ids for body in sent if (ids := body.get("allowed_mentions", {}).get(kind))]


async def until(room, at):
    await room.wait(at - room.clock.now())


async def ask(room, member=None, **options):
    options = {"fee": "100", "rounds": 1, **options}
    return answer_of(await room.type(member or room.alice, "casino tournament", **options))


async def schedule(room, **options):
    await room.press(room.alice, "Schedule it", await ask(room, **options))


async def page(room):
    return answer_of(await room.type(room.alice, "casino schedule"))


@pytest.mark.slow
async def test_ninety_days_with_no_admin_after_the_first(room):
    alice, players = room.alice, (room.bob, room.carol)
    regulars = room.guild.create_role("Regulars", mentionable=True)
    await room.configure(time_zone="Europe/Berlin", min_account_days=0)
    began, starts = room.clock.now(), fridays(13)
    ends = [int(datetime(2026, month, 1, tzinfo=BERLIN).timestamp()) for month in (2, 3, 4)]
    asked = await ask(room, added="50", starts="friday 20:00", repeat="weekly", mention=regulars)
    assert dates_in(asked) == starts[:3]
    await room.press(alice, "Schedule it", asked)
    season = {"ends": "31 Jan", "repeat": "monthly", "keep_wallets": False}
    asked = answer_of(await room.type(alice, "casino season", **season))
    assert dates_in(asked) == ends
    await room.press(alice, "Set the end date", asked)

    for at in sorted(starts + ends):
        if at in ends:
            await until(room, at - 1)
            assert len(posts(room, "🏆 Season")) == ends.index(at)
            await room.wait(1)
            assert len(posts(room, "🏆 Season")) == ends.index(at) + 1
            continue
        week = starts.index(at)
        if week % 4 == 1:
            await room.restart(after=at - HOUR - room.clock.now())
        await until(room, at - 10 * MINUTE - 1)
        assert not posts(room, "Entrants (")
        await room.wait(1)
        for member in players:
            await press(room, member, "Enter")
        if week % 4 == 0:
            await room.restart(after=MINUTE)
        await until(room, at)
        for member, bet in zip(players, (100, 200), strict=True):
            await room.bet(member, bet)
        await room.wait(2 * MINUTE)
    await until(room, began + 90 * DAY)

    held = await room.db.read(lambda tx: tx.all("SELECT starts_at, status FROM tournaments"))
    assert sorted(held) == [(at, "finished") for at in starts]
    assert {b - a for a, b in pairwise(starts)} == {7 * DAY, 7 * DAY - HOUR}
    assert (len(posts(room, "the result")), len(posts(room, "🏆 Season"))) == (13, 3)
    assert [list(map(int, ids)) for ids in pings(room, "roles")] == [[regulars.id]] * 13
    assert [set(map(int, ids)) for ids in pings(room, "users")] == [{m.id for m in players}] * 13
    log = await room.db.read(lambda tx: tx.all("SELECT at FROM admin_acts WHERE act = 'season'"))
    assert sorted(log) == [(at,) for at in ends]
    minted = "SELECT SUM(wallet) FROM ledger WHERE kind = 'added_prize'"
    assert await room.db.read(lambda tx: tx.value(minted)) == 13 * 50 * CHIP
    since_the_reset = 50 * sum(at > ends[-1] for at in starts)
    assert sum([(await room.chips(member))[0] for member in players]) == 2000 + since_the_reset
    assert await problems_of(room.db) == []


async def test_the_page_lists_what_is_scheduled_and_stops_it(room):
    asked = await ask(room, starts="2026-01-30 19:00", repeat="weekly")
    stored = room.env.backend.get_message(room.channel.id, asked.id)
    question = stored.components
    await room.press(room.alice, "Schedule it", asked)
    stored.components = question  # as on a phone that has yet to hear of the edit
    assert "done already" in private(await room.press(room.alice, "Schedule it", asked))
    season = answer_of(await room.type(room.alice, "casino season", repeat="weekly", prize="net"))
    await room.press(room.alice, "Set the end date", season)

    listed = await page(room)
    assert dates_in(listed) == [fridays(1)[0], room.clock.now() + 7 * DAY]
    assert "won by net winnings" in text_of(listed)
    assert "moderator" in private(await room.type(room.bob, "casino schedule"))
    for _ in range(2):
        listed = await page(room)
        [stop, *_] = [p for p in parts_of(listed) if p.get("label") == "Stop"]
        asked = (await room.alice.click(listed, custom_id=stop["custom_id"])).response
        await room.press(room.alice, "Stop", asked)
    await room.wait(8 * DAY)

    assert "Nothing is scheduled" in text_of(await page(room))
    assert len(posts(room, "Coming up")) == len(posts(room, "taken off the schedule")) == 2
    assert len(room.channel.history()) == 4
    assert dates_in(room.channel.history()[2]) == fridays(1)


async def end_season_in(room, ends):
    asked = answer_of(await room.type(room.alice, "casino season", ends=ends))
    question = text_of(asked)
    await room.press(room.alice, "Set the end date", asked)
    return question


async def test_a_seasons_channel_is_told_once_of_a_new_date_and_of_none(room):
    now = int(room.clock.now())
    await end_season_in(room, "8d")

    assert "moves the announcement" not in await end_season_in(room, "9d")
    _, moved = room.channel.history()
    assert f"~~📅 <t:{now + 8 * DAY}:F>~~\n<t:{now + 9 * DAY}:F>" in text_of(moved)

    asked = answer_of(await room.type(room.alice, "casino season"))
    await room.press(room.alice, "Remove the end date", asked)
    _, _, stopped = room.channel.history()
    assert f"~~📅 <t:{now + 9 * DAY}:F>~~\nIt was taken off" in text_of(stopped)


async def test_a_season_that_changes_channel_warns_the_admin_and_tells_the_old_one(room):
    now, old = int(room.clock.now()), room.channel
    await end_season_in(room, "8d")
    room.channel = room.guild.create_text_channel("staff")

    assert f"moves the announcement here from <#{old.id}>" in await end_season_in(room, "9d")

    [_, told], [coming] = old.history(), room.channel.history()
    assert dates_in(told) == [now + 8 * DAY, now + 9 * DAY]
    assert f"in <#{room.channel.id}>" in text_of(told)
    assert dates_in(coming) == [now + 9 * DAY]


async def test_a_season_that_is_ended_early_elsewhere_takes_back_its_date(room):
    old = room.channel
    await end_season_in(room, "8d")
    room.channel = room.guild.create_text_channel("staff")

    asked = answer_of(await room.type(room.alice, "casino season"))
    await room.press(room.alice, "Start season 2", asked)

    assert "taken off the schedule" in text_of(old.history()[-1])


async def test_members_see_the_fee_of_what_is_coming(room):
    await schedule(room, starts="2d")

    assert "Entry fee: 100 chips" in private(await room.type(room.bob, "blackjack tournaments"))


async def test_a_refused_date_points_to_suggestions_that_are_there(room):
    async def suggested(typed):
        return await room.alice.autocomplete(room.channel, "casino season", "ends", typed)

    refusal = private(await room.type(room.alice, "casino season", ends="this weekend"))

    assert "empty the field to see suggestions" in refusal
    assert await suggested("")
    assert not await suggested("this weekend")


async def test_stop_asks_first_and_the_log_says_which(room):
    await schedule(room, starts="2026-01-30 19:00", repeat="weekly")

    asked = answer_of(await room.press(room.alice, "Stop", await page(room)))
    assert dates_in(asked) == fridays(1)
    listed = answer_of(await room.press(room.alice, "Cancel", asked))
    assert (dates_in(listed), buttons_of(listed)) == (fridays(1), ["Stop"])
    await room.press(room.alice, "Stop", answer_of(await room.press(room.alice, "Stop", listed)))

    log = private(await room.type(room.alice, "casino log"))
    assert re.search(f"tournament of <t:{fridays(1)[0]}:f>.* off the schedule · every week", log)


async def test_the_page_is_in_order_of_starts_and_has_the_open_lobbies(room, language):
    now = int(room.clock.now())
    for hours, minutes in ((9 * 24, 10080), (5 * 24, 90), (1, 120)):
        asked = await ask(room, starts=f"{hours}h", minutes=minutes)
        await room.press(room.alice, buttons_of(asked)[0], asked)

    listed = await page(room)

    assert dates_in(listed) == [now + HOUR, now + 5 * DAY, now + 9 * DAY]
    spans = {"en": (" 7 days ", " 1 hour 30 minutes "), "ja": ("の7日前", "の1時間30分前")}
    assert all(span in text_of(listed) for span in spans[language])


async def test_members_see_the_next_dates_before_and_after_the_first_tournament(room):
    async def coming():
        return dates_in(answer_of(await room.type(room.bob, "blackjack tournaments")))

    assert "no tournament yet" in private(await room.type(room.bob, "blackjack tournaments"))
    await schedule(room, starts="friday 20:00 Europe/Berlin", repeat="weekly")
    [told] = room.channel.history()
    assert await coming() == dates_in(told) == fridays(1)

    await until(room, fridays(1)[0])
    assert await coming() == fridays(2)[1:]


async def test_an_empty_lobby_leaves_nothing_behind(room):
    await ask(room)
    await press(room, room.bob, "Enter")
    await press(room, room.bob, "Withdraw")
    assert posts(room, "Entry fee")

    await room.wait(10 * MINUTE)

    assert [m for m in room.channel.history() if not m.flags.ephemeral] == []
    assert "fee" not in private(await room.type(room.bob, "blackjack tournaments"))


async def test_admins_are_told_of_a_role_that_can_no_longer_be_pinged(room):
    role = room.guild.create_role("Regulars", mentionable=True)
    muted = discord.PermissionOverwrite(mention_everyone=False)
    room.channel = room.guild.create_text_channel("b", overwrites={room.guild.default_role: muted})
    await schedule(room, starts="1h", repeat="daily", mention=role)
    await room.wait(HOUR)
    assert "cannot ping" not in text_of(await page(room))

    await room.bot.get_guild(room.guild.id).get_role(role.id).edit(mentionable=False)
    await room.wait(DAY)

    assert "cannot ping" in text_of(await page(room))
    log = private(await room.type(room.alice, "casino log"))
    assert (log.count("opened a tournament"), log.count(f"could not ping <@&{role.id}>")) == (2, 1)


async def test_where_the_bot_may_not_post_it_pauses_and_the_log_says_why(room):
    await schedule(room, starts="1h", repeat="daily")
    await room.bot.get_channel(room.channel.id).set_permissions(
        room.bot.get_guild(room.guild.id).default_role, send_messages=False
    )

    await room.wait(2 * DAY)

    log = private(await room.type(room.alice, "casino log"))
    assert re.search("paused the scheduled tournament.* the bot may not post in the channel", log)
    assert log.count("opened a tournament") == 1
    assert "cannot post in" in private(await room.press(room.alice, "Resume", await page(room)))


async def test_seasons_that_cannot_be_announced_stop_repeating(room):
    asked = answer_of(await room.type(room.alice, "casino season", repeat="daily"))
    await room.press(room.alice, "Set the end date", asked)
    await room.bot.get_channel(room.channel.id).set_permissions(
        room.bot.get_guild(room.guild.id).default_role, send_messages=False
    )

    await room.wait(3 * DAY)

    assert await room.services.seasons.current(room.guild.id) == 2
    assert "Paused: the bot may not post" in text_of(await page(room))


async def test_a_lobby_names_the_role_that_it_needs_and_the_one_to_be_won(room):
    club = room.guild.create_role("Club")
    member = room.guild.add_member(room.env.create_user("Dev"), roles=[club])
    offer = "INSERT INTO role_offers VALUES (?, 5, 'tournament', 0, 0, 0)"
    await room.db.write(room.guild.id, lambda tx: tx.run(offer, room.guild.id))

    lobby = text_of(await ask(room, fee="Free", requires=club))

    assert f"First place also gets <@&5>.\nOnly for: <@&{club.id}>" in lobby
    assert "only for members with" in private(await press(room, room.bob, "Enter"))
    assert "You are in" in private(await press(room, member, "Enter"))
    assert pings(room, "roles") == []


async def test_a_mention_is_an_admins_choice_and_must_be_one_that_the_bot_can_make(room):
    quiet, loud = room.guild.create_role("Quiet"), room.guild.create_role("Loud", mentionable=True)
    moderator = room.guild.add_member(room.env.create_user("Dev"), roles=[quiet])
    await room.configure(moderator_role=quiet.id)
    muted = discord.PermissionOverwrite(mention_everyone=False)
    room.channel = room.guild.create_text_channel("b", overwrites={room.guild.default_role: muted})

    assert "Manage Server" in text_of(await ask(room, moderator, mention=loud))
    assert "cannot mention" in text_of(await ask(room, mention=quiet))
    await ask(room, mention=loud)
    await room.wait(1)

    assert f"<@&{loud.id}>" in text_of(lowest(room, "Enter"))
    assert len(pings(room, "roles")) == len(posts(room, "Entry fee")) == 1


async def test_the_time_zone_is_set_in_the_panel_and_dates_are_read_in_it(room):
    panel = await open_panel(room)
    assert "which time zone" in private(await edit(room, panel, "events", time_zone="Narnia"))

    await edit(room, await open_panel(room), "events", time_zone="berlin")

    asked = await ask(room, starts="friday 20:00")
    assert (dates_in(asked), "Europe/Berlin" in text_of(asked)) == (fridays(1), True)


async def test_the_time_zone_is_picked_from_a_menu(room):
    page = await edit(room, await open_panel(room), "events", time_zone_picked="Europe/Berlin")

    assert "Europe/Berlin" in text_of(page.response)
    assert dates_in(await ask(room, starts="friday 20:00")) == fridays(1)


async def test_a_suggested_date_is_scheduled_as_it_is_shown(room, language):
    await room.configure(time_zone="Europe/Berlin")
    typed, shown = {"en": ("fri", "Friday, January 30"), "ja": ("金曜", "1月30日金曜日")}[language]

    start, *_ = await room.alice.autocomplete(room.channel, "casino tournament", "starts", typed)
    [end] = await room.alice.autocomplete(room.channel, "casino season", "ends", typed)

    assert shown in start["name"]
    assert dates_in(await ask(room, starts=start["name"])) == fridays(1)
    asked = answer_of(await room.type(room.alice, "casino season", ends=end["value"]))
    assert dates_in(asked) == [fridays(1)[0] + 4 * HOUR]


async def test_a_tournament_repeats_in_the_zone_that_was_typed(room):
    asked = await ask(room, starts="friday 20:00 Europe/Berlin", repeat="weekly")
    assert "The server's time zone is `UTC`" in text_of(asked)
    await room.press(room.alice, "Schedule it", asked)

    [entry] = await room.services.schedule.entries(room.guild.id)
    assert list(islice(entry.recurrence.dates(), 13)) == fridays(13)


async def test_changing_a_monthly_season_in_february_keeps_its_day(room):
    async def plan(**options):
        asked = answer_of(await room.type(room.alice, "casino season", **options))
        return dates_in(asked), await room.press(room.alice, "Set the end date", asked)

    await room.configure(time_zone="Europe/Berlin")
    await plan(ends="30 Jan", repeat="monthly")
    await room.wait(5 * DAY)
    shown, _ = await plan(prize="net")

    days = ((3, 1), (3, 31), (5, 1))
    assert shown == [datetime(2026, *day, tzinfo=BERLIN).timestamp() for day in days]
    [entry] = await room.services.schedule.entries(room.guild.id)
    assert [entry.next_at, *islice(entry.recurrence.dates(entry.next_at), 2)] == shown


async def test_a_fee_that_cannot_be_read_is_not_told_to_try_half(room):
    assert "half" not in text_of(await ask(room, fee="lots"))


async def test_the_private_copy_of_a_lobby_shows_your_own_entry(room):
    await ask(room, fee="0")
    copy = answer_of(await room.type(room.bob, "blackjack tournaments"))

    await room.press(room.bob, "Enter", copy)

    [copy] = [m for m in room.channel.history(viewer=room.bob) if m.id == copy.id]
    assert "(1 of 70): Bob" in text_of(copy)
    assert "You have entered" in text_of(copy)


async def test_a_member_opens_a_challenge_and_starts_it(room):
    await room.configure(min_account_days=0)

    await room.type(room.bob, "blackjack challenge", fee="50", rounds=1)
    await press(room, room.carol, "Enter")

    assert "(2 of 7): Bob, Carol" in text_of(lowest(room, "Enter"))
    assert "Only Bob" in private(await press(room, room.carol, "Start"))
    await press(room, room.bob, "Start")
    assert "Bet" in buttons_of(room.channel.history()[-1])
