"""A table's rules, for someone who has never played."""

from collections.abc import Iterator

from bot.game.chips import CHIP
from bot.game.rules import BLACKJACK_ODDS, Rules
from bot.settings.layers import Settings
from bot.ui.components import Accent, separator, text
from bot.ui.i18n import Words
from bot.ui.screen import Screen, panel


def edge_line(words: Words, player_ev: float | None) -> str:
    if player_ev is None:
        return words("rules.edge_unknown")
    return words("rules.edge_player" if player_ev > 0 else "rules.edge_house", edge=abs(player_ev))


def rules_screen(words: Words, settings: Settings, player_ev: float | None) -> Screen:
    won, per = BLACKJACK_ODDS[settings.rules.blackjack_pays]
    pays = settings.rules.blackjack_pays
    return panel(
        Accent.FELT,
        text(words("rules.aim", pays=pays, win=10 * CHIP * won // per)),
        separator(),
        text(words("rules.moves"), *(f"- {line}" for line in _moves(words, settings.rules))),
        separator(),
        text(
            words("rules.table"),
            *(f"- {line}" for line in _table(words, settings)),
            f"- {edge_line(words, player_ev)}",
        ),
        text(words("rules.no_value")),
    )


def _moves(words: Words, rules: Rules) -> Iterator[str]:
    gap = words("format.gap")
    yield words("rules.hit")
    yield words("rules.stand")
    double = [words("rules.double")]
    if rules.double_on != "any":
        double.append(words("rules.double_only", totals=rules.double_on))
    if rules.max_hands > 1 and not rules.double_after_split:
        double.append(words("rules.double_not_after_split"))
    yield gap.join(double)
    if rules.max_hands > 1:
        aces = "aces_again" if rules.resplit_aces and rules.max_hands > 2 else "aces_once"
        split = words(f"rules.split_by_{rules.split_by}", hands=rules.max_hands)
        yield gap.join((split, words(f"rules.{aces}")))
    for name in ("surrender", "insurance", "even_money"):
        if getattr(rules, name):
            yield words(f"rules.{name}")


def _table(words: Words, settings: Settings) -> Iterator[str]:
    rules = settings.rules
    yield words("rules.dealer_hits" if rules.dealer_hits_soft_17 else "rules.dealer_stands")
    if not rules.hole_card:
        yield words("rules.no_hole_card")
    else:
        yield words("rules.peek" if rules.peek_on_ten else "rules.peek_ace_only")
    shuffle = "rules.shoe" if rules.penetration else "rules.shoe_every_round"
    yield words(shuffle, count=rules.decks, share=rules.penetration)
    yield words("rules.limits", least=settings.min_bet, most=settings.max_bet, seats=settings.seats)
    yield words("rules.timers", solo=settings.solo_seconds, turn=settings.turn_seconds)
    yield words("rules.seat_order" if settings.seat_order else "rules.at_once")
    if settings.solo != "off":
        yield words("rules.solo")
