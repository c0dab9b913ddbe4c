"""Set up: one form, after which a channel has its events for good."""

from datetime import datetime

import discord
import pytest

from bot.clock import DAY, MINUTE
from bot.features.schedule.entry import ScheduleKind
from bot.runtime.caller import Place
from bot.ui.components import walk
from tests.cogs.panel import open_panel
from tests.cogs.room import answer_of, private, text_of
from tests.cogs.test_schedule import BERLIN, dates_in, fridays, posts, schedule, until
from tests.standin import server

MARCH = int(datetime(2026, 3, 1, tzinfo=BERLIN).timestamp())
"""February begins within a week of the room's first day, too soon to end a season."""


async def open_form(room, message=None):
    """By default from a welcome in another channel, since the settings panel starts the solver."""
    if not message:
        door = room.guild.channels.get("door") or room.guild.create_text_channel("door")
        await room.services.welcome.greet(Place(room.guild.id, door.id), "en")
        await server.until(door.history)
        [message] = door.history()
    return await room.alice.click(message, custom_id="bj:set_up")


def filled_in(form):
    shown = {}
    for field in walk(form.modal["components"]):
        if "options" in field:
            shown[field["custom_id"]] = [o["value"] for o in field["options"] if o["default"]]
        elif "default_values" in field:
            shown[field["custom_id"]] = [int(each["id"]) for each in field["default_values"]]
    return shown


async def set_up(room, **changes):
    """Alice sends the form, for Fridays at 20:00 in Berlin unless `changes` say otherwise."""
    form = await open_form(room)
    entered = filled_in(form) | {"channel": [room.channel], "time_zone": "Berlin"}
    return await room.alice.submit_modal(form, entered | changes)


async def scheduled(room):
    entries = await room.services.schedule.entries(room.guild.id)
    return sorted((entry.next_at, entry.kind, entry.place.channel_id) for entry in entries)


def both(room, at):
    here = room.channel.id
    return [(at, ScheduleKind.TOURNAMENT, here), (MARCH, ScheduleKind.SEASON, here)]


async def test_one_form_schedules_a_weekly_tournament_and_a_monthly_season(room, language):
    answer = answer_of(await set_up(room))

    [told] = room.channel.history(viewer=room.bob)
    assert dates_in(answer) == dates_in(told) == [fridays(1)[0], MARCH]
    tournament, season = await room.services.schedule.entries(room.guild.id)
    assert (tournament.recurrence.repeat, season.recurrence.repeat) == ("weekly", "monthly")
    assert (tournament.terms["fee"], tournament.terms["added"]) == (0, 1000_00)
    assert season.terms == {"keeps_wallets": True, "prize": "points"}
    assert (await room.services.cashier.settings(room.place)).time_zone == "Europe/Berlin"


async def test_the_settings_panel_has_it_and_offers_its_own_channel(room):
    form = await open_form(room, await open_panel(room))

    assert filled_in(form)["channel"] == [room.channel.id]


async def test_doing_it_again_moves_the_events_and_tells_only_what_is_new(room):
    await set_up(room)
    await set_up(room)
    assert await scheduled(room) == both(room, fridays(1)[0])
    assert len(posts(room, "Coming up")) == 1

    old, room.channel = room.channel, room.guild.create_text_channel("casino")
    await set_up(room, day=["5"], hour=["19"])

    _, told = old.history()
    assert dates_in(told) == [fridays(1)[0], fridays(1)[0] + DAY - 60 * MINUTE, MARCH]
    assert await scheduled(room) == both(room, fridays(1)[0] + DAY - 60 * MINUTE)
    assert len(posts(room, "Coming up")) == 1
    shown = {"day": ["5"], "hour": ["19"], "time_zone_picked": ["Europe/Berlin"]}
    assert filled_in(await open_form(room)) == {"channel": [room.channel.id], **shown}


async def test_doing_it_again_while_the_lobby_is_open_opens_no_second(room):
    await set_up(room)
    await until(room, fridays(1)[0] - 20 * MINUTE)

    await set_up(room)

    assert len(await room.services.tournaments.unfinished(room.guild.id)) == 1
    assert await scheduled(room) == both(room, fridays(2)[1])


async def test_doing_it_again_late_in_the_month_does_not_put_off_the_results(room):
    await set_up(room)
    await room.restart(after=MARCH - DAY - room.clock.now())

    await set_up(room, time_zone="Tokyo")

    assert (MARCH - 8 * 60 * MINUTE, "season", room.channel.id) in await scheduled(room)


async def test_a_season_that_an_admin_scheduled_stays_and_the_form_promises_none(room):
    asked = answer_of(await room.type(room.alice, "casino season", ends="20d", prize="net"))
    await room.press(room.alice, "Set the end date", asked)
    before = await room.services.seasons.planned(room.guild.id)

    assert "every month" not in str((await open_form(room)).modal)
    assert "stays as it is" in private(await set_up(room))
    assert await room.services.seasons.planned(room.guild.id) == before


async def muted(room):
    overwrite = discord.PermissionOverwrite(send_messages=False)
    channel = room.bot.get_channel(room.channel.id)
    await channel.set_permissions(channel.guild.me, overwrite=overwrite)


async def closed(room):
    await room.configure(play_channels=(room.guild.create_text_channel("casino").id,))


async def taken(room):
    await schedule(room, starts="6 Feb 20:30 Europe/Berlin")


@pytest.mark.parametrize("obstacle", [muted, closed])
async def test_the_form_offers_no_channel_that_it_would_refuse(room, obstacle):
    await set_up(room)
    await obstacle(room)

    assert room.channel.id not in filled_in(await open_form(room))["channel"]


@pytest.mark.parametrize(
    ("obstacle", "reason"), [(muted, "cannot post"), (closed, "is played in"), (taken, "already")]
)
async def test_a_refusal_gives_its_reason_and_changes_nothing(room, obstacle, reason):
    await obstacle(room)
    await room.env.settle()
    before = await scheduled(room), room.channel.history()

    assert reason in private(await set_up(room))

    assert await scheduled(room) == before[0]
    assert list(map(text_of, room.channel.history())) == list(map(text_of, before[1]))
    assert (await room.services.cashier.settings(room.place)).time_zone == "UTC"
