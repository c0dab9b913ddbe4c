"""The table's buttons and forms. What can be pressed comes from the game's own legality check."""

from bot.bank.amounts import MAX_TYPED
from bot.game.hand import Action
from bot.game.round import Phase, Round
from bot.tables.table import Table
from bot.ui.components import Component, Style, button, custom_id, labelled, row, text_box
from bot.ui.i18n import Words
from bot.ui.screen import Form

MOVE_STYLES = {
    Action.HIT: Style.GREEN,
    Action.STAND: Style.RED,
    Action.DOUBLE: Style.BLUE,
    Action.SPLIT: Style.BLUE,
    Action.SURRENDER: Style.GREY,
}


def controls(words: Words, table: Table) -> list[Component]:
    state = table.open_round
    if state is None:
        return [_between_rounds(words, table)]
    moves = (_against_ace if state.phase is Phase.ACE else _on_turn)(words, table, state)
    hint = button(words("button.hint"), custom_id("hint", table.number))
    join = button(words("button.join"), custom_id("join"))
    return [moves, row(hint if table.settings.hints else None, join)]


def _on_turn(words: Words, table: Table, state: Round) -> Component:
    allowed = table.affordable(state.to_move[0])
    in_the_rules = {
        Action.SPLIT: state.rules.max_hands > 1,
        Action.SURRENDER: state.rules.surrender,
    }
    return row(
        *[
            button(
                words(f"move.{action}"),
                custom_id("move", table.number, len(state.moves), action),
                style,
                enabled=action in allowed,
            )
            for action, style in MOVE_STYLES.items()
            if in_the_rules.get(action, True)
        ]
    )


def _against_ace(words: Words, table: Table, state: Round) -> Component:
    """Everyone shares these, so their ids stay the same until all have decided."""
    allowed = {action for seat in state.to_move for action in table.affordable(seat)}

    def choice(action: Action, style: Style) -> Component:
        click = custom_id("ace", table.number, action)
        return button(words(f"move.{action}"), click, style, enabled=action in allowed)

    other_amount = button(
        words("button.other_amount"),
        custom_id("insure_other", table.number),
        enabled=Action.INSURE in allowed,
    )
    return row(
        *((choice(Action.INSURE, Style.BLUE), other_amount) if state.rules.insurance else ()),
        choice(Action.EVEN_MONEY, Style.GREEN) if state.rules.even_money else None,
        choice(Action.DECLINE, Style.RED),
    )


def _between_rounds(words: Words, table: Table) -> Component:
    again = button(words("button.again"), custom_id("again", table.number), Style.GREEN)
    buttons = [
        again if table.number else None,
        button(words("button.join"), custom_id("join"), Style.BLUE),
    ]
    if table.is_live:
        deal = custom_id("deal", table.number + 1)
        buttons.append(button(words("button.deal"), deal, enabled=bool(table.bets)))
        buttons.append(button(words("button.leave"), custom_id("leave")))
    return row(*buttons)


def bet_form(words: Words) -> Form:
    amount = text_box("amount", limit=MAX_TYPED)
    field = labelled(words("form.bet_amount"), amount, words("form.bet_hint"))
    return Form(words("form.bet"), custom_id("joined"), field)


def insurance_form(words: Words, number: int, most: int) -> Form:
    amount = text_box("amount", limit=MAX_TYPED)
    field = labelled(
        words("form.insurance_amount"), amount, words("form.insurance_hint", most=most)
    )
    return Form(words("form.insurance"), custom_id("insured", number), field)
