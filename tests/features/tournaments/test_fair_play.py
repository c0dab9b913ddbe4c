"""Nobody gains by a moderator's powers or by a fee, and nobody loses by a tournament's end."""

import pytest

from bot.casino.bank.amounts import Share
from bot.casino.bank.ledger import Kind
from bot.casino.history.proofs import last_shoe_played
from bot.casino.tables.betting import Bet, Seating
from bot.casino.tables.tournament import KEPT_SECONDS
from bot.clock import DAY
from bot.features.tournaments.tournament import Status
from bot.game.chips import CHIP
from tests.features.tournaments.support import ANN_WINS, crowd
from tests.support.casino import ANN, BOB, BOSS, CAT, GUILD, HERE, problems_of, refused


def as_admin(casino, member):
    return casino.caller(member)._replace(manages_server=True)


async def test_only_an_admin_voids_a_hand_of_their_own(casino):
    await casino.solo(ANN, "T T 6 T", bet=1000)

    with refused("own_game"):
        await casino.admin.void(casino.caller(ANN), HERE.channel_id)

    assert await casino.admin.void(as_admin(casino, ANN), HERE.channel_id) == 1000 * CHIP


async def test_only_an_admin_bars_a_rival_or_calls_off_their_own_tournament(casino, night):
    await night.begin()

    with refused("own_game"):
        await casino.admin.bar(casino.caller(ANN), BOB, "")
    with refused("own_game"):
        await casino.tournaments.cancel(casino.caller(ANN), 1)

    await casino.admin.bar(casino.caller(ANN), CAT, "")
    await casino.admin.bar(as_admin(casino, ANN), BOB, "")
    assert (await casino.tournaments.cancel(as_admin(casino, ANN), 1)).status is Status.CANCELLED


async def end_early(casino, night):
    for _ in range(2):
        await night.play(ANN_WINS, {ANN: 10, BOB: 500})


ENDS = {
    "early": end_early,
    "called off": lambda casino, night: night.cancel(),
    "season": lambda casino, night: casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False),
}


@pytest.mark.parametrize("how", ENDS)
async def test_a_bet_typed_just_after_the_end_stakes_nothing(casino, night, how):
    await night.begin(rounds=10)
    await ENDS[how](casino, night)
    await night.restart()

    with refused("tournament_just_ended"):
        await casino.tables.bet(casino.caller(ANN), Bet(Share.ALL))
    assert await casino.chips(ANN) == (1100 if how == "early" else 1000)
    assert await problems_of(casino.db) == []

    await night.wait(KEPT_SECONDS)
    await casino.solo(ANN, "T T 6 T", bet=10)
    assert (await casino.wallet(ANN)).held == 10 * CHIP


async def test_a_finished_table_removes_itself(casino, night):
    await night.begin()
    await night.cancel()

    await night.wait(KEPT_SECONDS)

    assert await casino.rows("SELECT * FROM tables") == []


async def test_the_next_tournament_takes_typed_bets_but_not_the_last_ones_buttons(casino, night):
    await night.begin()
    old = await night.table()
    await night.cancel()
    await night.begin()

    with refused("not_in_tournament"):
        await casino.tables.bet(casino.caller(ANN), Bet(500 * CHIP, old.slot, 0))

    _, seating = await casino.tables.bet(casino.caller(ANN), Bet(10 * CHIP))
    assert seating is Seating.SEALED
    await night.wait(KEPT_SECONDS + 1)
    assert (await night.table()).tournament.number == 2


async def test_a_fee_is_in_play_until_the_tournament_is_over(casino, night):
    await casino.cashier.daily(casino.caller(ANN))
    await night.open(ANN, fee=1500)

    with refused("daily_taken"):
        await casino.cashier.daily(casino.caller(ANN))
    with refused("broke_while_in_play"):
        await casino.bet(ANN, 1)
    assert (await casino.cashier.overview(HERE, ANN.id)).upcoming.kind is Kind.DAILY

    await casino.set_chips(BOB, 1500)
    await night.enter(BOB)
    await night.start()
    for _ in range(2):
        await night.play("T T T 6 T 7", {ANN: 10, BOB: 10})
    assert (await casino.cashier.daily(casino.caller(ANN)))[0].kind is Kind.TOP_UP


@pytest.mark.parametrize(("fee", "chips_on_return"), [(1000, 0), (0, 1000)])
async def test_a_fee_counts_as_a_gift_for_new_starting_chips(casino, night, fee, chips_on_return):
    await night.begin(BOB, ANN, fee=fee, rounds=1)
    await night.play(ANN_WINS, {BOB: 10, ANN: 10})

    await casino.privacy.delete(casino.caller(ANN))
    await night.wait(31 * DAY)

    assert await casino.chips(ANN) == chips_on_return


async def test_each_entrants_last_shoe_is_their_own_tables(casino, night):
    members = crowd(8)
    await night.begin(*members)
    await night.bet(dict.fromkeys(members, 10))
    own = {u: t.round_log.commitment for t in await night.tables() for u in t.members}
    await night.cancel()

    for user_id, commitment in own.items():
        found = await casino.db.read(lambda tx: last_shoe_played(tx, HERE, user_id, 0))  # noqa: B023
        assert found == commitment
    assert len(set(own.values())) == 2
    assert (await casino.download(members[0]))["tournament_shoes"] == [own[members[0].id]]
    await casino.privacy.delete(casino.caller(members[0]))
    assert len(await casino.rows("SELECT * FROM tournament_shoes")) == 7


async def test_a_bar_or_a_break_withdraws_from_the_lobby_at_once_each_time(casino, night):
    await night.open(BOB)
    casino.lobbies.clear()

    for _ in range(2):
        await night.enter(ANN)
        await casino.admin.bar(casino.caller(BOSS), ANN, "")
        await night.settle()
        assert await casino.chips(ANN) == 1000
        await casino.admin.unbar(casino.caller(BOSS), ANN.id)
    await casino.privacy.take_break(casino.caller(BOB), days=1)
    await night.settle()

    assert [lobby.pool // CHIP for lobby in casino.lobbies] == [200, 100, 200, 100, 0]
    assert await casino.chips(BOB) == 1000


async def test_the_books_tell_fees_from_what_the_house_added(casino, night):
    await night.begin(rounds=1, added=50)
    await night.play(ANN_WINS, {ANN: 10, BOB: 10})

    ledger = await casino.admin.ledger_page(GUILD, ANN.id, 0)
    log = await casino.admin.log_page(GUILD, 0)

    prizes = [(entry.kind, entry.wallet / CHIP) for entry in ledger[:2]]
    assert prizes == [(Kind.ADDED_PRIZE, 50), (Kind.PRIZE, 200)]
    opened = [(entry.act, entry.amount / CHIP) for entry in log[1:]]
    assert opened == [("funded_tournament", 50), ("tournament", 100)]


async def test_a_cancelled_lobby_is_dated_when_it_was_called_off(casino, night):
    await night.open(ANN)

    await night.cancel()

    assert (await night.state()).starts_at == int(casino.clock.now())
