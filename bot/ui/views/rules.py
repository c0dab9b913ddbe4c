"""A table's rules, for someone who has never played."""

from collections.abc import Iterator

from bot.casino.settings.layers import Settings
from bot.game.chips import CHIP
from bot.game.rules import BLACKJACK_ODDS, Rules
from bot.ui.components import Accent, separator, text
from bot.ui.i18n import Translator
from bot.ui.screen import Screen, panel


def edge_line(tr: Translator, player_ev: float | None) -> str:
    if player_ev is None:
        return tr("rules.edge_unknown")
    return tr("rules.edge_player" if player_ev > 0 else "rules.edge_house", edge=abs(player_ev))


def rules_screen(tr: Translator, settings: Settings, player_ev: float | None) -> Screen:
    won, per = BLACKJACK_ODDS[settings.rules.blackjack_pays]
    pays = settings.rules.blackjack_pays
    return panel(
        Accent.FELT,
        text(tr("rules.aim", pays=pays, win=10 * CHIP * won // per)),
        separator(),
        text(tr("rules.moves"), *(f"- {line}" for line in _moves(tr, settings.rules))),
        separator(),
        text(
            tr("rules.table"),
            *(f"- {line}" for line in _table(tr, settings)),
            f"- {edge_line(tr, player_ev)}",
        ),
        text(tr("rules.no_value")),
    )


def _moves(tr: Translator, rules: Rules) -> Iterator[str]:
    gap = tr("format.gap")
    yield tr("rules.hit")
    yield tr("rules.stand")
    double = [tr("rules.double")]
    if rules.double_on != "any":
        double.append(tr("rules.double_only", totals=rules.double_on))
    if rules.max_hands > 1 and not rules.double_after_split:
        double.append(tr("rules.double_not_after_split"))
    yield gap.join(double)
    if rules.max_hands > 1:
        aces = "aces_again" if rules.resplit_aces and rules.max_hands > 2 else "aces_once"
        split = tr(f"rules.split_by_{rules.split_by}", count=rules.max_hands)
        yield gap.join((split, tr(f"rules.{aces}")))
    for name in ("surrender", "insurance", "even_money"):
        if getattr(rules, name):
            yield tr(f"rules.{name}")


def _table(tr: Translator, settings: Settings) -> Iterator[str]:
    rules = settings.rules
    yield tr("rules.dealer_hits" if rules.dealer_hits_soft_17 else "rules.dealer_stands")
    if not rules.hole_card:
        yield tr("rules.no_hole_card")
    else:
        yield tr("rules.peek" if rules.peek_on_ten else "rules.peek_ace_only")
    shuffle = "rules.shoe" if rules.penetration else "rules.shoe_every_round"
    yield tr(shuffle, count=rules.decks, share=rules.penetration)
    yield tr("rules.limits", least=settings.min_bet, most=settings.max_bet, seats=settings.seats)
    yield tr("rules.timers", count=settings.solo_seconds, turn=settings.turn_seconds)
    yield tr("rules.seat_order" if settings.seat_order else "rules.at_once")
    if settings.solo != "off":
        yield tr("rules.solo")
