from io import BytesIO

import pytest
from PIL import Image

from bot.casino.history.rounds import find_stats, latest_rounds, winnings
from bot.game.chips import CHIP
from bot.ui.art.charts import winnings_picture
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


@pytest.mark.parametrize(("totals", "is_red"), [([0, 5, -1], True), ([0, -5, 1], False)])
def test_the_charts_line_is_red_for_a_loss_and_green_for_a_gain(totals, is_red):
    picture = Image.open(BytesIO(winnings_picture(totals, str))).convert("RGB")

    colours = [colour for _, colour in picture.getcolors(10**6)]
    red, green, _ = max(colours, key=lambda colour: abs(colour[0] - colour[1]))
    assert (red > green) == is_red
