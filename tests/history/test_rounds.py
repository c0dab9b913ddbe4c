from bot.game.chips import CHIP
from bot.history.rounds import find_stats, latest_rounds, winnings
from tests.support.casino import ANN, GUILD

WIN, PUSH, LOSS, BLACKJACK = "T T T 7", "T T T T", "T T 7 T", "A 9 T"


async def play(casino, *rounds: str) -> None:
    for cards in rounds:
        if (await casino.deal(cards)).open_round:
            await casino.play(ANN, "stand")


async def test_statistics_count_results_and_a_push_does_not_break_a_streak(casino):
    await play(casino, WIN, PUSH, BLACKJACK, LOSS, LOSS, LOSS, WIN)

    stats = await casino.db.read(lambda tx: find_stats(tx, GUILD, ANN.id))

    assert (stats.hands, stats.wins, stats.pushes, stats.losses) == (7, 3, 1, 3)
    assert (stats.streak, stats.best_streak, stats.worst_streak) == (1, 2, -3)
    assert (stats.blackjacks, stats.net, stats.best_win) == (1, 5 * CHIP, 15 * CHIP)


async def test_the_chart_has_winnings_alone_and_begins_at_zero(casino):
    await play(casino, WIN, LOSS)
    await casino.cashier.daily(casino.caller(ANN))
    await play(casino, LOSS, LOSS)

    chart = await casino.db.read(lambda tx: winnings(tx, GUILD, ANN.id, 0, limit=3))

    assert chart == [0, -10 * CHIP, -20 * CHIP, -30 * CHIP]


async def test_history_is_newest_first_and_leaves_out_the_open_round(casino):
    await play(casino, BLACKJACK, WIN)
    await casino.deal(LOSS)

    rounds = await casino.db.read(lambda tx: latest_rounds(tx, GUILD, ANN.id, 0, 10))

    assert [past.round_log.round.seats[0].hands[0].total.points for past in rounds] == [20, 21]
