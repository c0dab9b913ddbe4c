import asyncio
from random import Random

from bot.runtime.telemetry import Telemetry
from bot.ui.card_emoji import CardEmoji
from bot.ui.live.messages import LiveMessages
from bot.ui.pacing import Pacer
from tests.simulation.channels import Channels
from tests.support.casino import ANN, BOB


async def test_a_hand_whose_answer_was_overtaken_shows_the_later_commit(casino):
    channels = Channels(casino.clock, Random(1))
    channels.is_cut_off = True  # only what is drawn matters here
    live = LiveMessages(channels, casino.features, CardEmoji(), Pacer(casino.clock), Telemetry())
    await casino.tables.open(casino.caller(BOB))
    waiting = await casino.bet(ANN, 10)
    await casino.tables.leave(casino.caller(ANN))
    await asyncio.sleep(0)

    await live.presenter.show_hand(channels.ctx(casino.caller(ANN)), waiting)

    [hand] = live.presenter.hands
    assert (len(waiting.bets), hand.table.bets) == (1, [])
    await live.close()
