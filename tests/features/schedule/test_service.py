from dataclasses import replace

from bot.clock import DAY, HOUR, MINUTE
from bot.features.schedule.entry import MAX_TOURNAMENTS, Pause, Recurrence, Repeat
from bot.features.seasons.ending import SeasonPlan
from bot.features.tournaments.opening import Terms
from bot.features.tournaments.tournament import Cause, Status
from bot.game.chips import CHIP
from tests.features.tournaments.support import ANN_WINS, Night
from tests.support.casino import ANN, BOB, BOSS, CAT, GUILD, HERE, NEXT_DOOR, race, refused

TERMS = Terms(100 * CHIP, 1, 10 * MINUTE)


def admin(casino, place=HERE):
    return casino.caller(BOSS, place)._replace(manages_server=True)


async def plan(casino, repeat=Repeat.DAILY, terms=TERMS, place=HERE, starts_in=HOUR) -> int:
    at = int(casino.clock.now()) + starts_in
    await casino.tournaments.plan(admin(casino, place), terms, Recurrence(at, repeat))
    return at


async def plan_seasons(casino, repeat=Repeat.DAILY) -> int:
    at = int(casino.clock.now()) + HOUR
    await casino.seasons.plan(
        admin(casino), 1, Recurrence(at, repeat), SeasonPlan(keeps_wallets=True)
    )
    return at


async def until(casino, at):
    await casino.clock.advance(at - casino.clock.now())


async def starts(casino) -> list[int]:
    return [at for (at,) in await casino.rows("SELECT starts_at FROM tournaments ORDER BY number")]


async def logged(casino, act) -> list[tuple]:
    return await casino.rows("SELECT amount, note FROM admin_acts WHERE act = ? ORDER BY id", act)


async def the_event(casino):
    [event] = await casino.schedule.entries(GUILD)
    return event


async def test_a_lobby_opens_before_its_start_and_until_then_the_channel_is_free(casino):
    at, night = await plan(casino, Repeat.NEVER), Night(casino)
    await night.begin(rounds=1)
    await night.play(ANN_WINS, {ANN: 10, BOB: 10})

    await until(casino, at - 10 * MINUTE - 1)
    assert len(await starts(casino)) == 1
    await casino.clock.advance(1)

    lobby, _ = await casino.tournaments.find(GUILD)
    assert (lobby.number, lobby.status, lobby.starts_at) == (2, Status.OPEN, at)
    assert await casino.schedule.entries(GUILD) == []


async def test_a_lobby_waits_for_the_tournament_that_is_under_way_in_its_channel(casino):
    at, first, second = await plan(casino), Night(casino), Night(casino)
    await until(casino, at - 10 * MINUTE - 1)
    await first.begin(rounds=100)
    await casino.clock.advance(1)
    second.number = 2
    for member in (ANN, CAT):
        await second.enter(member)
    with refused("tournament_here", number=1):
        await second.start()
    await first.play(ANN_WINS, {ANN: 10, BOB: 10})

    await until(casino, at + 5)
    assert (await second.state()).waits_for == 1
    await first.cancel()

    assert (await second.state()).status is Status.PLAYING
    await second.play(ANN_WINS, {ANN: 10, CAT: 10})
    assert (await second.state()).entrant(ANN.id).prize == 200 * CHIP


async def test_a_challenge_may_not_run_into_a_scheduled_tournament(casino):
    at = await plan(casino)

    with refused("challenge_before_event", at=at):
        await casino.tournaments.challenge(casino.caller(ANN), 0, 100)
    await casino.tournaments.challenge(casino.caller(ANN), 0, 10)
    await casino.tournaments.challenge(casino.caller(ANN, NEXT_DOOR), 0, 100)


async def test_two_in_one_channel_are_an_hour_apart(casino):
    at = await plan(casino, Repeat.WEEKLY, starts_in=2 * DAY)

    for repeat, starts_in, theirs in (
        (Repeat.WEEKLY, 2 * DAY, at),
        (Repeat.NEVER, 9 * DAY + HOUR - 1, at + 7 * DAY),
        (Repeat.DAILY, DAY - HOUR + 1, at),
    ):
        with refused("schedule_clash", at=theirs):
            await plan(casino, repeat, starts_in=starts_in)
    with refused("schedule_clash"):
        await casino.tournaments.preview(admin(casino), TERMS, Recurrence(at))
    await plan(casino, starts_in=2 * DAY + HOUR)
    await plan(casino, starts_in=2 * DAY - HOUR)
    await plan(casino, place=NEXT_DOOR, starts_in=2 * DAY)

    assert len(await logged(casino, "tournament_date")) == 4


async def test_downtime_skips_tournaments_and_ends_an_overdue_season_once(casino):
    at = await plan(casino)
    await plan_seasons(casino)

    await casino.restart(down_for=3 * DAY + 2 * HOUR)

    assert await starts(casino) == []
    assert await logged(casino, "tournament_skipped") == [(at, "")]
    assert await logged(casino, "season_boards") == [(2, "")]
    await until(casino, at + 4 * DAY)
    assert await starts(casino) == [at + 4 * DAY]
    assert await casino.seasons.current(GUILD) == 3


async def test_a_lobby_opens_late_if_its_start_is_still_ahead(casino):
    at = await plan(casino)

    await casino.restart(down_for=HOUR - MINUTE)

    assert await starts(casino) == [at]


async def test_a_lobby_whose_start_was_missed_returns_its_fees(casino):
    night = Night(casino)
    await night.open(ANN, BOB)

    await night.restart(down_for=HOUR)

    assert (await night.state()).cancelled_for is Cause.MISSED
    assert await casino.chips(ANN) == 1000


async def test_three_empty_lobbies_in_a_row_pause_it_until_it_is_resumed(casino):
    at = await plan(casino)
    await until(casino, at + 2 * DAY - MINUTE)
    await casino.tournaments.enter(casino.caller(ANN), 3)

    await until(casino, at + 7 * DAY + HOUR)

    assert len(await starts(casino)) == 6
    assert await logged(casino, "tournament_rests") == [(0, "nobody_entered")]
    await casino.schedule.unpause(admin(casino), (await the_event(casino)).id)
    await until(casino, at + 8 * DAY)
    assert (await starts(casino))[6:] == [at + 8 * DAY]
    assert not (await the_event(casino)).paused_for


async def test_after_empty_lobbies_it_comes_back_when_somebody_plays(casino):
    at = await plan(casino)
    await until(casino, at + 5 * DAY + HOUR)
    await casino.restart()
    assert (len(await starts(casino)), await Night(casino).announced()) == (3, ["scheduled"])

    await casino.deal("A 9 T 7", ANN, place=NEXT_DOOR)
    await until(casino, at + 6 * DAY)

    assert (await starts(casino))[3:] == [at + 6 * DAY]


async def test_play_does_not_bring_it_back_to_a_deleted_channel(casino):
    await until(casino, await plan(casino) + 3 * DAY)
    await casino.housekeeping.channel_deleted(*HERE[:2])

    await casino.deal("A 9 T 7", ANN, place=NEXT_DOOR)
    await casino.clock.advance(1)

    assert (await the_event(casino)).paused_for is Pause.NO_CHANNEL


async def test_the_hour_of_an_open_lobby_cannot_be_scheduled_again(casino):
    terms = TERMS._replace(starts_in=3 * DAY)
    await plan(casino, Repeat.WEEKLY, terms, starts_in=2 * DAY)
    await casino.clock.advance(0)

    for repeat, starts_in in ((Repeat.NEVER, 2 * DAY - HOUR + 1), (Repeat.DAILY, DAY)):
        with refused("tournament_here", number=1):
            await plan(casino, repeat, starts_in=starts_in)
    await plan(casino, Repeat.NEVER, starts_in=2 * DAY + HOUR)
    await plan(casino, Repeat.NEVER, place=NEXT_DOOR, starts_in=2 * DAY)


async def test_the_log_counts_what_the_house_adds_once_for_each_lobby(casino):
    at = await plan(casino, terms=TERMS._replace(added=50 * CHIP))

    await until(casino, at + DAY)

    assert await logged(casino, "funded_tournament") == [(50 * CHIP, "")] * 2


async def test_a_deleted_channel_pauses_only_what_needs_it(casino):
    await plan(casino)
    await plan(casino, place=NEXT_DOOR)
    await plan_seasons(casino, Repeat.NEVER)

    await casino.housekeeping.channel_deleted(*HERE[:2])

    paused = [event.paused_for for event in await casino.schedule.entries(GUILD)]
    assert paused == [Pause.NO_CHANNEL, Pause.NONE, Pause.NONE]
    assert await logged(casino, "tournament_paused") == [(0, "no_channel")]


async def test_a_channel_that_is_closed_for_play_pauses_it(casino):
    at = await plan(casino)
    await casino.configure(play=False)

    await until(casino, at)

    assert (await starts(casino), (await the_event(casino)).paused_for) == ([], Pause.PLAY_CLOSED)
    with refused("play_closed"):
        await casino.schedule.unpause(admin(casino), (await the_event(casino)).id)


async def test_only_an_admin_stops_what_only_an_admin_can_schedule(casino):
    at = await plan(casino, terms=TERMS._replace(added=CHIP))
    event = await the_event(casino)

    with refused("admins_only"):
        await casino.schedule.stop(casino.caller(BOSS), event.id)
    await casino.schedule.stop(admin(casino), event.id)

    await until(casino, at + HOUR)
    assert await starts(casino) == []
    with refused("schedule_changed"):
        await casino.schedule.stop(admin(casino), event.id)


async def test_a_date_is_run_once_however_often_it_is_tried(casino):
    await plan(casino)
    await plan_seasons(casino)
    tournament, season = await casino.schedule.entries(GUILD)

    await race(*(casino.tournaments.open_as_scheduled(replace(tournament)) for _ in range(2)))
    assert len(await starts(casino)) == 1
    ends = await race(*(casino.seasons.end_as_scheduled(replace(season)) for _ in range(2)))
    assert (ends, await casino.seasons.current(GUILD)) == (["accepted", "schedule_changed"], 2)


async def test_seasons_go_on_repeating_after_one_is_ended_early(casino):
    at = await plan_seasons(casino)

    await casino.seasons.end(admin(casino), 1, keep_wallets=False)
    await until(casino, at)

    assert await casino.seasons.current(GUILD) == 3


async def test_the_schedule_has_limits(casino):
    with refused("lobby_outlasts_day"):
        await plan(casino, terms=TERMS._replace(starts_in=DAY + MINUTE))
    for hours in range(1, MAX_TOURNAMENTS + 1):
        await plan(casino, Repeat.NEVER, starts_in=hours * HOUR)
    with refused("schedule_full"):
        await plan(casino)
