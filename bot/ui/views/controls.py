"""A table's buttons. What can be pressed comes from the game's own legality check.

A button that several members share keeps its id while they act, since Discord fails a click
whose button is no longer on the message.
"""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from unicodedata import east_asian_width

from bot.casino.tables.dealer import seat_steps
from bot.casino.tables.table import Player, Table
from bot.casino.tables.tournament import TournamentState
from bot.clock import SteadyTime
from bot.game.chips import CHIP
from bot.game.hand import Action
from bot.game.round import Phase, Round
from bot.ui.components import Component, Style, button, custom_id, row
from bot.ui.i18n import Translator
from bot.ui.views.points import share_button
from bot.ui.views.short import is_short, short_buttons
from bot.ui.views.table_ids import table_custom_id

MOVE_STYLES = {
    Action.HIT: Style.GREEN,
    Action.STAND: Style.RED,
    Action.DOUBLE: Style.BLUE,
    Action.SPLIT: Style.BLUE,
    Action.SURRENDER: Style.GREY,
}
_ALWAYS_SHOWN = (Action.HIT, Action.STAND, Action.DOUBLE)

PHONE_PIXELS = 302
"""The room for buttons on a screen 390 pixels wide."""
MAX_IN_ROW = 5
_GAP_PIXELS = 8

Buttons = list[Component | None]


def _pixels(label: str) -> float:
    return max(52, 24 + sum(map(_width, label))) + _GAP_PIXELS


def _width(char: str) -> float:
    """Scripts after Latin in Unicode, such as Cyrillic, have fewer narrow letters."""
    if east_asian_width(char) in "WF":
        return 14
    return 8.2 if char.isalpha() and char >= "\N{GREEK CAPITAL LETTER ALPHA}" else 7.2


def _arranged(labels: tuple[str, ...], most_in_first: int) -> tuple[tuple[int, ...], ...]:
    def fits(places: list[int]) -> bool:
        width = sum(_pixels(labels[place]) for place in places) - _GAP_PIXELS
        return width <= PHONE_PIXELS and len(places) <= MAX_IN_ROW

    first: list[int] = []
    second = list(range(len(labels)))
    while second and (
        not first
        or len(second) > MAX_IN_ROW
        or (len(first) < most_in_first and fits([*first, second[0]]))
    ):
        first.append(second.pop(0))
    # If the second row is too wide, a button moves up. The last, such as Join, is tried last.
    for place in (*reversed(second[:-1]), *second[-1:]):
        if not fits(second) and fits([*first, place]):
            second.remove(place)
            first.append(place)
    return tuple(tuple(places) for places in (first, second) if places)


def two_rows(buttons: Buttons, below: Sequence[Component | None] = ()) -> list[Component]:
    """The first has as many of `buttons` as a phone shows side by side.

    `below` keep the second row there as moves drop out, or Hit would shift under the finger.
    """
    main = list(filter(None, buttons))
    present = [*main, *filter(None, below)]
    arranged = _arranged(tuple(map(itemgetter("label"), present)), len(main))
    return [row(*map(present.__getitem__, places)) for places in arranged]


def controls(tr: Translator, table: Table, now: float, steady: SteadyTime) -> list[Component]:
    """Those of the public message."""
    if state := table.open_round:
        may_join = not (table.is_solo or table.tournament)
        join = button(tr("button.join"), custom_id("join")) if may_join else None
        return two_rows(moves(tr, table, state), [hint_button(tr, table), join])
    if table.tournament:
        return two_rows(tournament_buttons(tr, table, table.tournament))
    return two_rows(_between_rounds(tr, table, now, steady))


def moves(tr: Translator, table: Table, state: Round, own_seat: int | None = None) -> Buttons:
    """Those of every seat that is to move, or on a private hand those of its own."""
    seats = state.to_move if own_seat is None else (own_seat,)
    allowed = {action for seat in seats for action in table.affordable(seat)}
    if state.phase is Phase.ACE:
        return _against_ace(tr, table, state, seats, allowed)
    click: tuple[str, *tuple[int, ...]] = ("move", table.number, len(state.moves))
    if state.at_once and own_seat is None:
        click = ("play", table.number)
    elif state.at_once and own_seat is not None:
        click = ("own_move", table.number, seat_steps(state)[own_seat])
    shown = {*_ALWAYS_SHOWN, *(action for seat in seats for action in state.actions(seat))}
    return [
        button(
            tr(f"move.{action}"),
            table_custom_id(table.slot, *click, action),
            style,
            enabled=action in allowed,
        )
        for action, style in MOVE_STYLES.items()
        if action in shown
    ]


def move_notes(tr: Translator, table: Table, state: Round, seats: Sequence[int]) -> Iterator[str]:
    """What these seats are offered against an ace, and why any of their buttons is greyed out."""
    offered = dict.fromkeys(action for seat in seats for action in state.actions(seat))
    allowed = {action for seat in seats for action in table.affordable(seat)}
    for offer in (Action.INSURE, Action.EVEN_MONEY):
        if offer in allowed:
            yield tr(f"table.offer.{offer}", pays=state.rules.blackjack_pays)
    if too_dear := [tr(f"move.{action}") for action in offered if action not in allowed]:
        is_mix = any(table.players[seat].out_of_share for seat in seats)
        key = "table.out_of_share" if is_mix else "table.cannot_afford"
        yield tr(
            "tournament.cannot_afford" if table.tournament else key, moves=tr.listing(too_dear)
        )


def _against_ace(
    tr: Translator, table: Table, state: Round, seats: Sequence[int], allowed: set[Action]
) -> Buttons:
    def choice(action: Action, style: Style, label: str = "") -> Component:
        click = table_custom_id(table.slot, "ace", table.number, action)
        return button(label or tr(f"move.{action}"), click, style, enabled=action in allowed)

    offered = {action for seat in seats for action in state.actions(seat)}
    prices = {
        min(state.max_insurance(seat), table.players[seat].can_stake)
        for seat in seats
        if Action.INSURE in table.affordable(seat)
    }
    label = tr("button.insure", price=min(prices)) if len(prices) == 1 else ""
    insure = choice(
        Action.INSURE, Style.BLUE, tr("button.insure_half") if len(prices) > 1 else label
    )
    other_amount = button(
        tr("button.other_amount"),
        table_custom_id(table.slot, "insure_other", table.number),
        enabled=bool(prices),
    )
    return [
        insure if Action.INSURE in offered else None,
        choice(Action.EVEN_MONEY, Style.GREEN) if Action.EVEN_MONEY in offered else None,
        choice(Action.DECLINE, Style.RED),
        other_amount if Action.INSURE in offered else None,
    ]


def hint_button(tr: Translator, table: Table) -> Component | None:
    click = table_custom_id(table.slot, "hint", table.number)
    return button(tr("button.hint"), click) if table.settings.hints else None


def change_button(tr: Translator, table: Table) -> Component:
    return button(tr("button.change"), table_custom_id(table.slot, "change"))


def leave_button(tr: Translator) -> Component:
    return button(tr("button.leave"), custom_id("leave"))


def rejoin_button(tr: Translator, table: Table, steady: SteadyTime) -> Component | None:
    """From a solo table to the channel's."""
    if steady < table.timers.sent_solo_until:
        return None
    return button(tr("button.join"), table_custom_id(table.slot, "rejoin"))


def next_bets(tr: Translator, table: Table, player: Player, now: float) -> Buttons:
    """After a player's result: the same bet, another, half and double, as far as they can pay."""
    if is_short(table, player):
        return [*short_buttons(tr, table, player, now), change_button(tr, table)]

    def repeat(amount: int) -> Component | None:
        if not table.settings.min_bet <= amount <= min(table.settings.max_bet, player.balance):
            return None
        click = table_custom_id(table.slot, "rebet", table.number, player.user_id, amount)
        if amount == player.bet:
            return button(tr("button.again_same", bet=amount), click, Style.GREEN)
        return button(tr("button.again_for", bet=amount), click)

    half = player.bet // (2 * CHIP) * CHIP
    return [repeat(player.bet), change_button(tr, table), repeat(half), repeat(2 * player.bet)]


def _between_rounds(tr: Translator, table: Table, now: float, steady: SteadyTime) -> Buttons:
    players = [player for player in table.players if player.user_id > 0]
    is_lone = len(table.players) == 1 and bool(players)
    bets = next_bets(tr, table, players[0], now) if is_lone else []
    share = next(filter(None, (share_button(tr, player.ten) for player in players)), None)
    if table.is_solo:
        return [*(bets or [change_button(tr, table)]), share, rejoin_button(tr, table, steady)]
    style = Style.GREY if is_lone and not table.invited else Style.BLUE
    join = button(tr("button.join"), custom_id("join"), style)
    if not (table.is_live or len(table.players) > 1):
        return [*bets, share, join]
    again = bets[0] if bets else None
    if players and not (is_lone or table.invited):
        again = button(tr("button.again"), custom_id("again", table.number), Style.GREEN)
    deal = button(tr("button.deal"), custom_id("deal", table.number + 1), enabled=bool(table.bets))
    solo = button(tr("button.solo"), custom_id("solo", table.number))
    return [
        again,
        join,
        deal if table.is_live else None,
        change_button(tr, table) if players or table.bets else None,
        solo if table.settings.solo != "off" else None,
        leave_button(tr),
        None if table.invited or table.display.nobody_bet else share,
    ]


def tournament_buttons(
    tr: Translator, table: Table, tournament: TournamentState, *, may_bet: bool = True
) -> Buttons:
    bet = button(tr("button.bet"), table_custom_id(table.slot, "seal"), Style.GREEN)
    takes_bets = tournament.still_in and table.number < tournament.rounds and not tournament.is_over
    return [bet if takes_bets and may_bet else None, standings_button(tr, tournament.number)]


def standings_button(tr: Translator, number: int) -> Component:
    return button(tr("button.standings"), custom_id("standings", number))
