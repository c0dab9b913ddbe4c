"""`replay` and `verify`: check rounds and shoes, with no database."""

from collections.abc import Mapping
from typing import Any

from bot.cli.console import fail, say
from bot.cli.lines import LinesFile, answer_lines
from bot.game import chips
from bot.game.payout import settle
from bot.game.proof import check_proof
from bot.game.record import replay_line


def replay(file: LinesFile) -> None:
    """Settle rounds with the table's own engine: a round a line in, a result a line out."""
    answer_lines(file, _result)


def verify(file: LinesFile) -> None:
    """Check that finished shoes were dealt as their commitments promised."""
    count = answer_lines(file, lambda line: {"ok": True, "cards": check_proof(line)})
    if not count:
        fail("No shoes were checked.")
    say(f"Shoes checked: {count}. All hold.")


def _result(line: Mapping[str, Any]) -> dict[str, object]:
    state = replay_line(line)
    return {
        "net": [chips.to_json(seat.net) for seat in settle(state)],
        "dealer": " ".join(state.dealer),
    }
