"""What bars do to entrants, and what tournaments do to the board of chips."""

from bot.casino.announcements import Announcement
from bot.clock import HOUR
from bot.features.leaderboard.boards import Board
from bot.game.chips import CHIP
from bot.ui.i18n import translator_for
from bot.ui.views.tournaments import result_screen
from tests.features.tournaments.support import ANN_WINS, WIN_PUSH_LOSE, crowd
from tests.support.casino import ANN, BOB, BOSS, CAT, GUILD, HERE, problems_of, refused
from tests.ui.test_limits import text_within_limits


async def board(casino):
    rows = (await casino.leaderboard.page(HERE, ANN.id, Board.CHIPS, None, 0)).rows
    return {row.name: row.score / CHIP for row in rows}


async def test_a_fee_counts_on_the_board_until_it_is_won_or_lost(casino, night):
    await night.open(ANN, BOB, CAT, rounds=1)
    await night.withdraw(CAT)
    assert await board(casino) == {"Ann": 1000, "Bob": 1000, "Cat": 1000}
    await night.start()
    assert await board(casino) == {"Ann": 1000, "Bob": 1000, "Cat": 1000}

    await night.play(ANN_WINS, {ANN: 10, BOB: 10})

    assert await board(casino) == {"Ann": 1100, "Bob": 900, "Cat": 1000}


async def test_the_audit_finds_a_fee_that_no_entry_accounts_for(casino, night):
    await night.open(ANN)

    await casino.execute("UPDATE wallets SET in_fees = in_fees * 2")

    assert await problems_of(casino.db) == [
        f"Server {GUILD}: member {ANN.id} has 200 in fees, but their entries come to 100."
    ]
    await casino.execute("UPDATE wallets SET in_fees = in_fees / 2")


async def test_a_member_who_played_only_a_tournament_is_on_the_board(casino, night):
    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)
    await night.begin(rounds=1, fee=0)

    await night.play(ANN_WINS, {ANN: 10, BOB: 10})

    assert await board(casino) == {"Ann": 1000, "Bob": 1000}


async def test_a_timed_bar_leaves_an_entrant_to_play_on_and_win(casino, night):
    await night.begin(rounds=1)

    await casino.admin.bar(casino.caller(BOSS), ANN, "", HOUR)
    await night.settle()
    await casino.tables.bankroll(casino.caller(ANN))  # for the form of a bet
    await night.play(ANN_WINS, {ANN: 10, BOB: 10})

    assert await casino.chips(ANN) == 1100


async def test_a_lasting_bar_puts_an_entrant_out_at_once_and_says_so(casino, night):
    await night.begin(ANN, BOB, CAT)
    await night.deal(WIN_PUSH_LOSE, {ANN: 10, BOB: 10, CAT: 10})
    await casino.admin.bar(casino.caller(BOSS), ANN, "", HOUR)
    await night.settle()

    await casino.admin.bar(casino.caller(BOSS), ANN, "")

    assert await night.announced() == ["forfeit"]
    assert casino.shown[-1].tournament.stack_of(ANN.id).is_out
    overview = await casino.cashier.overview(HERE, ANN.id)
    assert (overview.wallet.in_fees, [entry.number for entry in overview.forfeited]) == (0, [1])


async def test_a_moderator_cannot_withdraw_bar_rivals_and_enter_again(casino, night):
    await night.open(ANN, BOB, CAT)
    await night.withdraw(ANN)
    for rival in (BOB, CAT):
        await casino.admin.bar(casino.caller(ANN), rival, "", HOUR)

    with refused("barred_a_rival"):
        await night.enter(ANN)

    await night.enter(BOSS)
    await night.cancel()
    await night.open(ANN)


def test_a_result_counts_winners_who_are_too_many_to_list():
    facts = {"number": 1, "entrants": 14, "rounds": 1, "pool": 0, "role_id": None, "winners": 12}
    facts["places"] = [(1, 1000 * CHIP, 0)] * 10
    result = Announcement(1, 1, "tournament_result", "en", 0, crowd(10), facts)

    told = text_within_limits(result_screen(translator_for("en"), result))

    assert told.count("🥇") == 1
    assert "**12 entrants** share first place" in told
