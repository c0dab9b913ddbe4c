"""What a table's buttons carry back with a click."""

from bot.casino.tables.dealer import SEAT_STEP_RANGE, seat_steps
from bot.casino.tables.table import SHARED
from bot.game.round import Round
from bot.game.rules import MAX_SEATS
from bot.ui.components import custom_id

_STEP_PLACES: list[int] = [SEAT_STEP_RANGE**seat for seat in range(MAX_SEATS)]
_HAS_STEPS: int = SEAT_STEP_RANGE**MAX_SEATS


def table_custom_id(slot: int, handler: str, *arguments: object) -> str:
    """A `custom_id` that names its table, unless that is the channel's own."""
    click = custom_id(handler, *arguments)
    return click if slot == SHARED else f"{click}@{slot}"


def pack_steps(state: Round | None) -> int | None:
    """Each seat's step, as a component's numeric id. A click brings it back as it was shown."""
    if not (state and state.at_once):
        return None
    return _HAS_STEPS + sum(
        step * _STEP_PLACES[seat] for seat, step in enumerate(seat_steps(state))
    )


def unpack_steps(packed: int | None) -> tuple[int, ...]:
    if packed is None or packed < _HAS_STEPS:
        return ()
    return tuple(packed // place % SEAT_STEP_RANGE for place in _STEP_PLACES)
