"""Rounds played by the chart, with the table's own engine and shuffle."""

import hashlib
import math
import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import islice

from bot.game.cards import Card
from bot.game.chips import CHIP
from bot.game.hand import Action
from bot.game.payout import settle
from bot.game.round import Move, Round, deal, play
from bot.game.rules import Rules
from bot.game.shoe import shuffle
from bot.runtime.spawn import SPAWN
from bot.strategy.position import Chart, read_chart

BATCH_ROUNDS = 2_000
BATCHES_QUEUED = 2_000


@dataclass(frozen=True, slots=True)
class Tally:
    """Whole hundredths of a chip, so the sum is the same however the work is divided."""

    rounds: int = 0
    net: int = 0
    net_squared: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.rounds + other.rounds, self.net + other.net, self.net_squared + other.net_squared
        )

    @property
    def player_ev(self) -> float:
        return self.net / self.rounds / CHIP

    @property
    def std_error(self) -> float:
        spread = self.rounds * self.net_squared - self.net**2
        return math.sqrt(spread / max(self.rounds - 1, 1)) / self.rounds / CHIP


def simulate(
    rules: Rules, chart: Chart, rounds: int, seed: int, workers: int | None = None
) -> Iterator[Tally]:
    """The tally so far, after each batch of rounds. There is a worker a core unless told."""
    batches = (range(rounds)[at : at + BATCH_ROUNDS] for at in range(0, rounds, BATCH_ROUNDS))
    # Ctrl-C is the parent's to handle.
    with ProcessPoolExecutor(
        workers,
        SPAWN,
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    ) as pool:
        tally = Tally()
        try:
            while queued := list(islice(batches, BATCHES_QUEUED)):
                for batch in pool.map(partial(play_rounds, rules, chart, seed), queued):
                    tally += batch
                    yield tally
        finally:
            pool.shutdown(cancel_futures=True)


def play_rounds(rules: Rules, chart: Chart, seed: int, numbers: range) -> Tally:
    secrets = (hashlib.sha256(f"{seed}:{number}".encode()).digest() for number in numbers)
    nets = [_play_round(rules, chart, shuffle(secret, "", rules.decks)) for secret in secrets]
    return Tally(len(nets), sum(nets), sum(net * net for net in nets))


def _play_round(rules: Rules, chart: Chart, shoe: tuple[Card, ...]) -> int:
    state = deal(rules, (CHIP,), shoe.__getitem__)
    while not state.is_over:
        state = play(state, Move(0, chart_action(chart, state)), shoe.__getitem__)
    return settle(state)[0].net


def chart_action(chart: Chart, state: Round) -> Action:
    """The chart's move for the seat whose turn it is. It never insures or takes even money."""
    if state.turn is None:
        return Action.DECLINE
    cards = state.seats[state.turn.seat].hands[state.turn.hand].cards
    return read_chart(chart, cards, state.dealer[0], state.actions(state.turn.seat))
