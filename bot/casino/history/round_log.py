"""What is stored of one round: in its table while open, and in `rounds.story` once settled."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from pydantic import TypeAdapter

from bot.game.hand import Action
from bot.game.payout import SeatResult, settle
from bot.game.record import Record
from bot.game.round import Round

_COST_CHIPS = {Action.DOUBLE, Action.SPLIT, Action.INSURE}


@dataclass
class RoundLog:
    """A round as it is kept for good. No member is named, so no deletion changes it."""

    record: Record
    commitment: str
    unseen: tuple[int, ...]
    """The shoe before the deal, counted by points."""
    timed_out: tuple[int, ...] = ()
    """Which of the moves the clock made."""
    short_of_chips: tuple[int, ...] = ()
    """Which of the moves were made by a player who had lacked the chips to double or split."""
    hinted: tuple[int, ...] = ()
    """The seats that were given a Hint."""
    scores_until: dict[int, int] = field(default_factory=dict)
    """For a seat whose member had a hand open at another table: the end of the day of the deal,
    or 0 if their daily ten had no room left for this one."""

    @cached_property
    def round(self) -> Round:
        return self.record.replay()

    @cached_property
    def results(self) -> tuple[SeatResult, ...]:
        """What each seat won or lost. Ask only once the round is over."""
        return settle(self.round)

    def affordable(self, step: int, legal: Iterable[Action]) -> set[Action]:
        """Those of the `legal` moves that the player at `step` could pay for."""
        if step not in self.short_of_chips:
            return set(legal)
        return set(legal) - (_COST_CHIPS - {self.record.moves[step].action})

    def may_score(self, seat: int, settled_at: int) -> bool:
        return seat not in self.scores_until or settled_at < self.scores_until[seat]

    def advance(self, state: Round) -> None:
        self.record, self.round = Record.of(state), state


_ROUND_LOG = TypeAdapter(RoundLog)


def encode_round_log(round_log: RoundLog) -> str:
    return _ROUND_LOG.dump_json(round_log, exclude_defaults=True).decode()


def decode_round_log(text: str) -> RoundLog:
    return _ROUND_LOG.validate_json(text)
