import json

from bot.casino.tables.betting import Bet
from bot.casino.tables.tournament import KEPT_SECONDS
from bot.features.tournaments.tournament import Status
from bot.game.chips import CHIP
from bot.game.proof import check_proof
from tests.features.tournaments.support import ANN_WINS, BOTH_WIN, WIN_PUSH_LOSE, crowd
from tests.support.casino import ANN, BOB, BOSS, CAT, GUILD, HERE, NEXT_DOOR, refused


async def test_the_largest_stack_takes_the_pool_and_nothing_else_reaches_a_wallet(casino, night):
    await night.begin(added=50)

    await night.play(ANN_WINS, {ANN: 100, BOB: 200})
    assert await night.stacks() == {"Ann": 1100, "Bob": 800}
    assert [await casino.chips(member) for member in (ANN, BOB)] == [900, 900]
    await night.play(BOTH_WIN, {ANN: 10, BOB: 500})

    assert await night.stacks() == {"Ann": 1110, "Bob": 1300}
    assert [await casino.chips(member) for member in (ANN, BOB)] == [900, 1150]
    assert (await casino.admin.economy(GUILD)).created == 2050 * CHIP
    assert await night.announced() == ["tournament_result"]
    await night.wait(KEPT_SECONDS)
    for table in ("rounds", "seats", "stats", "tables", "table_members"):
        assert await casino.rows(f"SELECT * FROM {table}") == []
    [(proof,)] = await casino.rows("SELECT proof FROM shoes")
    check_proof(json.loads(proof))


async def test_equal_stacks_split_the_prize(casino, night):
    await night.begin(rounds=1, fee=5, added=1)

    await night.play(BOTH_WIN, {ANN: 20, BOB: 20})

    assert [await casino.chips(member) for member in (ANN, BOB)] == [1000.5, 1000.5]


async def test_a_bet_is_within_the_limits_and_can_be_changed_until_the_deal(casino, night):
    await casino.configure(max_bet=5 * CHIP)
    await night.begin()
    for chips in (9, 501):
        with refused("bet_range", least=10 * CHIP, most=500 * CHIP):
            await casino.bet(ANN, chips)

    await night.bet({ANN: 500})
    table = await night.table()
    assert [stack.chips for stack in table.tournament.stacks] == [1000 * CHIP] * 2
    await night.deal(ANN_WINS, {ANN: 30, BOB: 40})

    assert [player.bet for player in (await night.table()).players] == [30 * CHIP, 40 * CHIP]
    await night.stand(ANN)
    with refused("bets_closed"):
        await casino.bet(ANN, 10)
    await night.stand(BOB)
    with refused("bets_closed"):  # from a form that was opened for the first round
        await casino.tables.bet(casino.caller(ANN), Bet(10 * CHIP, table.slot, after_round=0))


async def test_only_an_entrants_typed_bets_in_that_channel_go_to_the_tournament(casino, night):
    await night.begin()
    slot = (await night.table()).slot

    await casino.deal("T T 6 7", CAT)
    await casino.deal("T T 6 7", ANN, place=NEXT_DOOR)
    await casino.solo(BOB, "T T 6 7")

    assert [await casino.chips(member) for member in (ANN, BOB, CAT)] == [890, 890, 990]
    assert (await casino.bet(BOB, 10)).slot == BOB.id  # an open hand comes first
    await casino.click(BOB, "stand", await casino.tables.find(HERE, BOB.id))
    assert (await casino.bet(BOB, 10)).slot == slot
    with refused("not_in_tournament"):
        await casino.tables.bet(casino.caller(CAT), Bet(10 * CHIP, slot))


async def test_whoever_does_not_bet_in_time_bets_the_minimum(night):
    await night.begin()
    await night.deal(ANN_WINS, {ANN: 50})

    await night.wait(14)
    assert (await night.table()).number == 0
    await night.wait(1)

    assert [player.bet for player in (await night.table()).players] == [50 * CHIP, 10 * CHIP]


async def test_an_absent_entrant_is_waited_for_once_and_can_come_back(casino, night):
    await night.begin(rounds=4)
    await night.deal(ANN_WINS, {ANN: 10})
    await night.wait(15)
    await night.stand(ANN)
    await night.wait(30)

    await night.play(ANN_WINS, {ANN: 10})
    assert (await night.table()).number == 2
    await night.wait(5)
    assert (await night.state()).round == 3

    await night.play(ANN_WINS, {ANN: 10})
    await night.stand(BOB)
    await night.bet({ANN: 10})
    assert (await night.table()).number == 3


async def test_whoever_cannot_bet_is_out_and_the_last_one_in_has_won(casino, night):
    await night.begin(ANN, BOB, CAT, rounds=9)
    await night.play(WIN_PUSH_LOSE, {ANN: 10, BOB: 10, CAT: 500})
    await night.deal(WIN_PUSH_LOSE, {ANN: 10, BOB: 10, CAT: 495})
    with refused("not_enough_chips"):
        await casino.play(CAT, "double")
    await night.stand(ANN, BOB, CAT)

    with refused("out_of_tournament"):
        await casino.bet(CAT, 10)
    for _ in range(2):
        await night.play(ANN_WINS, {ANN: 10, BOB: 500})

    assert await night.stacks() == {"Ann": 1040, "Bob": 0, "Cat": 5}
    assert (await night.state()).status is Status.FINISHED
    assert await casino.chips(ANN) == 1200


async def test_tables_are_dealt_together_and_wait_for_each_other(casino, night):
    members = crowd(9)
    await night.begin(*members, fee=10)
    first, second = members[0::2], members[1::2]

    await night.bet(dict.fromkeys(first + second[1:], 20))
    assert [table.number for table in await night.tables()] == [0, 0]
    await night.bet({second[0]: 30})
    await night.stand(*first)
    await night.bet(dict.fromkeys(first, 50))
    done, playing = await night.tables()
    assert (done.number, done.is_live, bool(playing.open_round)) == (1, False, True)

    await night.stand(*second)
    await night.bet({member: 20 + 7 * index for index, member in enumerate(second)})
    await night.stand(*members)

    state = await night.state()
    assert (state.status, state.round) == (Status.FINISHED, 2)
    assert sum([await casino.chips(member) for member in members]) == 9000
    assert await night.tables() == []


async def test_the_rules_are_those_at_the_start(casino, night):
    await casino.configure(surrender=False)
    await night.begin()
    await casino.configure(surrender=True, hints=True)

    await night.deal(ANN_WINS, {ANN: 10, BOB: 10})

    assert not (await night.table()).settings.hints
    with refused("illegal_move"):
        await casino.play(BOB, "surrender")


async def test_a_void_leaves_it_alone(casino, night):
    await night.begin()
    await night.deal(ANN_WINS, {ANN: 10, BOB: 10})
    shown = await casino.deal("T T 6 7", CAT)

    assert await casino.admin.void(casino.caller(BOSS), shown.place.channel_id) == 10 * CHIP

    assert (await night.table()).open_round
