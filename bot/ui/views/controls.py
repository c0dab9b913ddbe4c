"""A table's buttons. What can be pressed comes from the game's own legality check.

A button that several members share keeps its id while they act, since Discord fails a click
whose button is no longer on the message.
"""

from bot.game.chips import CHIP
from bot.game.hand import Action
from bot.game.round import Phase, Round
from bot.game.rules import MAX_SEATS
from bot.tables.dealer import SEAT_STEP_RANGE, seat_steps
from bot.tables.table import SHARED, Player, Table
from bot.tables.tournament import TournamentState
from bot.ui.components import Component, Style, button, custom_id, row
from bot.ui.i18n import Words

MOVE_STYLES = {
    Action.HIT: Style.GREEN,
    Action.STAND: Style.RED,
    Action.DOUBLE: Style.BLUE,
    Action.SPLIT: Style.BLUE,
    Action.SURRENDER: Style.GREY,
}

PHONE_ROW = 4
"""A fifth move would wrap onto a row of its own."""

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


def controls(words: Words, table: Table) -> list[Component]:
    if state := table.open_round:
        moves = (_against_ace if state.phase is Phase.ACE else _moves)(words, table, state)
        rows = [row(*moves[:PHONE_ROW]), row(*moves[PHONE_ROW:], *_beside_moves(words, table))]
    elif table.tournament:
        rows = [_between_rounds(words, table, table.tournament)]
    else:
        rows = [_bet_again(words, table), _seating(words, table)]
    return [each for each in rows if each["components"]]


def _allowed(table: Table, state: Round) -> set[Action]:
    return {action for seat in state.to_move for action in table.affordable(seat)}


def _moves(words: Words, table: Table, state: Round) -> list[Component | None]:
    allowed = _allowed(table, state)
    click = ("play", table.number) if state.at_once else ("move", table.number, len(state.moves))
    in_the_rules = {
        Action.SPLIT: state.rules.max_hands > 1,
        Action.SURRENDER: state.rules.surrender,
    }
    return [
        button(
            words(f"move.{action}"),
            table_custom_id(table.slot, *click, action),
            style,
            enabled=action in allowed,
        )
        for action, style in MOVE_STYLES.items()
        if in_the_rules.get(action, True)
    ]


def _against_ace(words: Words, table: Table, state: Round) -> list[Component | None]:
    allowed = _allowed(table, state)

    def choice(action: Action, style: Style, label: str = "") -> Component:
        click = table_custom_id(table.slot, "ace", table.number, action)
        return button(label or words(f"move.{action}"), click, style, enabled=action in allowed)

    prices = {
        min(state.max_insurance(seat), table.players[seat].balance)
        for seat in state.to_move
        if Action.INSURE in table.affordable(seat)
    }
    label = words("button.insure", price=min(prices)) if len(prices) == 1 else ""
    insure = choice(
        Action.INSURE, Style.BLUE, words("button.insure_half") if len(prices) > 1 else label
    )
    other_amount = button(
        words("button.other_amount"),
        table_custom_id(table.slot, "insure_other", table.number),
        enabled=bool(prices),
    )
    has_blackjack = any(seat.hands[0].is_blackjack for seat in state.seats)
    return [
        *((insure, other_amount) if state.rules.insurance else ()),
        choice(Action.EVEN_MONEY, Style.GREEN)
        if state.rules.even_money and has_blackjack
        else None,
        choice(Action.DECLINE, Style.RED),
    ]


def _beside_moves(words: Words, table: Table) -> list[Component | None]:
    if table.tournament:
        return []
    hint = button(words("button.hint"), table_custom_id(table.slot, "hint", table.number))
    return [
        hint if table.settings.hints else None,
        None if table.is_solo else button(words("button.join"), custom_id("join")),
        button(words("button.leave"), custom_id("leave")) if table.has_company else None,
    ]


def _bet_again(words: Words, table: Table) -> Component:
    players = [player for player in table.players if player.user_id > 0 and not table.invited]
    if players and len(table.players) > 1:
        repeats = [button(words("button.again"), custom_id("again", table.number), Style.GREEN)]
    else:
        repeats = _lone_repeats(words, table, players[0]) if players else []
    change = button(words("button.change"), table_custom_id(table.slot, "change"))
    return row(*repeats, change if players or table.bets or table.is_solo else None)


def _lone_repeats(words: Words, table: Table, player: Player) -> list[Component]:
    """The same bet, half and double: those that would be accepted."""
    least, most = table.settings.min_bet, min(table.settings.max_bet, player.balance)
    amounts = {
        "same": player.bet,
        "half": player.bet // (2 * CHIP) * CHIP,
        "double": 2 * player.bet,
    }
    return [
        button(
            words(f"button.again_{size}", bet=amount),
            table_custom_id(table.slot, "rebet", table.number, player.user_id, amount),
            Style.GREEN if size == "same" else Style.GREY,
        )
        for size, amount in amounts.items()
        if least <= amount <= most
    ]


def _seating(words: Words, table: Table) -> Component:
    if table.is_solo:
        rejoin = button(words("button.rejoin"), table_custom_id(table.slot, "rejoin"))
        return row(None if table.sent_solo_until else rejoin)
    is_group = table.is_live or len(table.players) > 1
    deal = button(
        words("button.deal"), custom_id("deal", table.number + 1), enabled=bool(table.bets)
    )
    solo = button(words("button.solo"), custom_id("solo", table.number))
    return row(
        button(words("button.join"), custom_id("join"), Style.BLUE),
        deal if table.is_live else None,
        solo if is_group and table.settings.solo != "off" else None,
        button(words("button.leave"), custom_id("leave")) if is_group else None,
    )


def _between_rounds(words: Words, table: Table, tournament: TournamentState) -> Component:
    bet = button(words("button.bet"), table_custom_id(table.slot, "seal"), Style.GREEN)
    takes_bets = tournament.still_in and table.number < tournament.rounds and not tournament.is_over
    return row(bet if takes_bets else None, standings_button(words, tournament.number))


def standings_button(words: Words, number: int) -> Component:
    return button(words("button.standings"), custom_id("standings", number))
