"""What is stored of one round: in its table while open, and in `rounds.story` once settled."""

from dataclasses import dataclass
from functools import cached_property

from pydantic import TypeAdapter

from bot.game.payout import SeatResult, settle
from bot.game.record import Record
from bot.game.round import Round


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

    @cached_property
    def round(self) -> Round:
        return self.record.replay()

    @cached_property
    def results(self) -> tuple[SeatResult, ...]:
        """What each seat won or lost. Ask only once the round is over."""
        return settle(self.round)

    def advance(self, state: Round) -> None:
        self.record, self.round = Record.of(state), state


_ROUND_LOG = TypeAdapter(RoundLog)


def encode_round_log(round_log: RoundLog) -> str:
    return _ROUND_LOG.dump_json(round_log, exclude_defaults=True).decode()


def decode_round_log(text: str) -> RoundLog:
    return _ROUND_LOG.validate_json(text)
