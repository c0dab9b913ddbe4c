import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.features.schedule.entry import Recurrence, Repeat
from bot.features.seasons.ending import SeasonPlan
from bot.features.tournaments.opening import Terms
from bot.game.chips import CHIP
from tests.support.casino import ANN, BOSS, GUILD, refused

TERMS = Terms(100 * CHIP, 5, HOUR)


def plan_both(casino, reset_after_start, repeats, *, keeps_wallets=False):
    start = int(casino.clock.now()) + 2 * DAY
    starts, ends = Recurrence(start, repeats[0]), Recurrence(start + reset_after_start, repeats[1])
    return (
        lambda: casino.tournaments.plan(casino.caller(BOSS), TERMS, starts),
        lambda: casino.seasons.plan(casino.caller(BOSS), 1, ends, SeasonPlan(keeps_wallets)),
    )


@pytest.mark.parametrize("reset_is_first", [False, True])
@pytest.mark.parametrize(
    ("reset_after_start", "repeats"),
    [
        (-MINUTE, (Repeat.WEEKLY, Repeat.WEEKLY)),
        (5 * MINUTE, (Repeat.NEVER, Repeat.NEVER)),
        (3 * DAY, (Repeat.WEEKLY, Repeat.MONTHLY)),
        (7 * 200 * DAY, (Repeat.WEEKLY, Repeat.NEVER)),
        (-DAY, (Repeat.NEVER, Repeat.DAILY)),
    ],
)
async def test_of_a_reset_and_a_tournament_that_it_would_call_off_the_second_is_refused(
    casino, reset_after_start, repeats, reset_is_first
):
    tournament, reset = plan_both(casino, reset_after_start, repeats)
    first, second = (reset, tournament) if reset_is_first else (tournament, reset)
    await first()

    with refused("reset_in_tournament"):
        await second()

    assert len(await casino.schedule.entries(GUILD)) == 1


@pytest.mark.parametrize(
    ("reset_after_start", "keeps_wallets"), [(-HOUR, False), (HOUR, False), (-MINUTE, True)]
)
async def test_an_end_that_calls_nothing_off_is_allowed(casino, reset_after_start, keeps_wallets):
    weekly = (Repeat.WEEKLY, Repeat.WEEKLY)
    for plan in plan_both(casino, reset_after_start, weekly, keeps_wallets=keeps_wallets):
        await plan()

    assert len(await casino.schedule.entries(GUILD)) == 2


async def test_no_lobby_is_opened_by_hand_just_before_a_reset(casino):
    soon = Recurrence(int(casino.clock.now()) + 5 * MINUTE)
    await casino.seasons.plan(casino.caller(BOSS), 1, soon, SeasonPlan(keeps_wallets=False))

    with refused("reset_in_tournament"):
        await casino.tournaments.create(casino.caller(BOSS), TERMS)
    with refused("reset_in_tournament"):
        await casino.tournaments.challenge(casino.caller(ANN), 10 * CHIP, 1)
