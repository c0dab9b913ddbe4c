from bot.clock import HOUR
from bot.features.tournaments.director import ROUNDS_FOR_NOBODY
from bot.features.tournaments.tournament import Cause
from bot.game.chips import CHIP
from tests.features.tournaments.support import ANN_WINS, crowd
from tests.support.casino import ANN, BOB
from tests.support.shoes import stack_shoe


async def prizes(night):
    return [entrant.prize / CHIP for entrant in (await night.state()).entrants]


async def test_if_nobody_plays_it_is_soon_called_off_and_the_house_pays_nothing(night, casino):
    await night.begin(*crowd(10), rounds=100, added=5000)

    await night.wait(HOUR)

    state = await night.state()
    assert (state.cancelled_for, state.round) == (Cause.NOBODY_PLAYED, ROUNDS_FOR_NOBODY)
    assert await casino.rows("SELECT DISTINCT balance FROM wallets") == [(1000 * CHIP,)]


async def test_one_bet_beats_a_larger_stack_that_was_never_played(night):
    await night.begin(rounds=2, added=50)
    await night.deal(ANN_WINS, {BOB: 500})

    await night.wait(HOUR)

    stacks = await night.stacks()
    assert stacks["Ann"] > stacks["Bob"]
    assert await prizes(night) == [0, 250]


async def test_one_move_in_a_later_round_is_enough(night, casino):
    await night.begin(rounds=2)
    await night.deal(ANN_WINS, {BOB: 500})
    await night.wait(15 + 30)
    table = await night.table()
    assert (await night.state()).entrant(ANN.id).is_absent
    await stack_shoe(casino.db, table.place, ANN_WINS, now=casino.clock.now(), slot=table.slot)
    await night.wait(15)

    await night.stand(ANN)
    await night.wait(HOUR)

    assert await prizes(night) == [200, 0]
