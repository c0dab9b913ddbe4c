"""Hints, the drill and the strategy chart."""

from collections.abc import Iterator

from bot.features.coach.findings import Advice
from bot.features.coach.service import Drill
from bot.game.cards import total
from bot.game.chips import CHIP
from bot.game.hand import Action
from bot.strategy.position import LETTERS, Chart
from bot.ui.card_emoji import CardEmoji, spell
from bot.ui.components import Accent, Style, button, custom_id, picture, row, separator, text
from bot.ui.i18n import Translator
from bot.ui.screen import Screen, panel
from bot.ui.views.controls import MOVE_STYLES
from bot.ui.views.hands import hand_for_move, total_of
from bot.ui.views.rules import edge_line

DRILL_BET = 100 * CHIP
_STYLES = MOVE_STYLES | {
    Action.INSURE: Style.BLUE,
    Action.EVEN_MONEY: Style.GREEN,
    Action.DECLINE: Style.RED,
}


def hint_text(tr: Translator, advice: Advice, bet: int, *, costs_point: bool = False) -> str:
    position = advice.position
    hand = hand_for_move(tr, position.hand, advice.best, from_split=position.from_split)
    lines = [tr("coach.best", move=advice.best, hand=hand, up=spell(position.up[0]))]
    lines.append(reason_for(tr, advice))
    if advice.best is not advice.usual:
        lines.append(tr("coach.unusual", usual=advice.usual))
    if costs_point:
        lines.append(tr("points.hint_cost"))
    return "\n".join([*lines, *_worths(tr, advice, bet)])


def _worths(tr: Translator, advice: Advice, bet: int) -> Iterator[str]:
    ev = advice.analysis.ev
    yield tr("coach.side_bet_worths" if Action.INSURE in ev else "coach.worths", bet=bet)
    for action in sorted(ev, key=ev.__getitem__, reverse=True):
        key = "coach.worth_unaffordable" if action in advice.unaffordable else "coach.worth"
        yield tr(key, move=action, worth=ev[action] * bet)


def reason_for(tr: Translator, advice: Advice, instead_of: Action | None = None) -> str:
    """Why the best move is best; or why it beats the move that was made `instead_of` it."""
    analysis, best = advice.analysis, advice.best
    reasons = [_against(best, instead_of) or _in_favour(advice)]
    adds_stake = (Action.DOUBLE, Action.SPLIT)
    if analysis.dealer_blackjack and instead_of in adds_stake and best not in adds_stake:
        reasons.append("stake_at_risk")
    return tr("format.gap").join(
        tr(
            f"coach.why.{reason}",
            dealer_bust=analysis.dealer_bust,
            dealer_blackjack=analysis.dealer_blackjack,
            bust=analysis.hit_bust,
        )
        for reason in reasons
    )


def _against(best: Action, chosen: Action | None) -> str | None:
    """The reasons in favour of a move weigh it only against hitting or standing."""
    if best in (chosen, Action.SPLIT, Action.SURRENDER):
        return None
    if chosen is Action.DOUBLE:
        return "one_card" if best is Action.HIT else "needless_double"
    if chosen is Action.SPLIT:
        return "together"
    return "play_on" if chosen is Action.SURRENDER else None


def _in_favour(advice: Advice) -> str:
    best, ev = advice.best, advice.analysis.ev
    if best is Action.HIT and not advice.analysis.hit_bust:
        return "hit_freely"
    if best is Action.STAND and Action.HIT not in ev:
        return "split_aces"
    if best is Action.STAND and total(advice.position.hand).points >= 17:
        return "stand_high"
    if best is Action.DECLINE and Action.EVEN_MONEY in ev:
        return "keep_blackjack"
    if best is Action.DECLINE and ev[Action.INSURE] > ev[best]:
        return "cannot_insure"
    return best


def drill_screen(
    tr: Translator, card_emoji: CardEmoji, drill: Drill, marked: tuple[Advice, Action] | None = None
) -> Screen:
    question = drill.question
    hand, up, is_split = question.hand, question.up, question.hands_held > 1
    total_shown = total_of(tr, hand, may_be_blackjack=not is_split)
    answers = (
        button(tr(f"move.{a}"), custom_id("drill", question.code, a), _STYLES[a])
        for a in drill.actions
    )
    heading = "#" if card_emoji.has_art else "##"
    return panel(
        Accent.BLUE,
        text(*_marking(tr, *marked)) if marked else text(tr("coach.drill")),
        separator(),
        text(
            tr("table.dealer_shows", card=spell(up)),
            f"{heading} {card_emoji.show([up])}",
            tr("coach.split_hand" if is_split else "coach.your_hand", total=total_shown),
            f"{heading} {card_emoji.show(hand)}",
            tr("coach.facing_ace") if question.facing_ace else None,
        ),
        row(*answers),
        text(tr("coach.owed", count=drill.owed)) if drill.owed else None,
    )


def _marking(tr: Translator, advice: Advice, answer: Action) -> Iterator[str]:
    position, ev = advice.position, advice.analysis.ev
    mark = "right" if answer is advice.best else "charted" if answer is advice.usual else "wrong"
    yield tr(
        f"coach.{mark}",
        hand=tr.listing(map(spell, position.hand)),
        up=spell(position.up),
        best=advice.best,
        answer=answer,
        cost=(ev[advice.best] - ev[answer]) * DRILL_BET,
        bet=DRILL_BET,
    )
    yield reason_for(tr, advice, answer)


def strategy_screen(tr: Translator, chart: Chart, image: bytes, player_ev: float) -> Screen:
    used = {letter.upper() for cells in chart.values() for cell in cells for letter in cell}
    legend = " · ".join(
        f"**{letter}** {tr(f'move.{action}')}"
        for letter, action in LETTERS.items()
        if letter in used
    )
    return panel(
        Accent.FELT,
        text(tr("coach.chart", legend=legend)),
        picture("strategy.png", tr("coach.chart_alt")),
        text(f"-# {edge_line(tr, player_ev)}"),
        files={"strategy.png": image},
    )
