"""The daily ten: its line under a result and in `/balance`, and the post that shares it."""

from collections.abc import Iterator, Sequence

from babel.dates import format_date

from bot.casino.tables.points import HANDS_A_DAY, Play, TenResult, WrongMove
from bot.casino.tables.table import Player
from bot.features.points.service import Today
from bot.runtime.catalogs import locale_of
from bot.ui.card_emoji import spell
from bot.ui.components import Accent, Component, Style, button, custom_id, text
from bot.ui.i18n import Translator
from bot.ui.screen import Screen, panel
from bot.ui.views.hands import hand_for_move

CROWN = "👑"
SQUARES = "🟥🟨🟩🟪"
"""For a hand of 0, 1, 2 and 3 points."""
UNCHECKED = "❔"
TO_PLAY = "⬜"

_FOR_RESULT = ("no_win", "win", "blackjack")


def squares(ten: TenResult) -> str:
    return "".join(
        UNCHECKED if hand.play is Play.UNCHECKED else SQUARES[hand.points] for hand in ten.hands
    )


def ten_lines(tr: Translator, ten: TenResult | None) -> Iterator[str]:
    """Under one player's result. The small print says what the hand scored, to teach the rule."""
    if ten is None:
        return
    yield _progress(tr, ten)
    hand = ten.hands[-1].as_told()
    for_result = tr(f"points.for.{_FOR_RESULT[hand.for_result]}")
    play = Play.MISTAKE if hand.play is Play.OFF_CHART else hand.play
    yield tr("points.hand", play=tr(f"points.for.{play}"), result=for_result)
    if ten.wrong_move:
        yield _right_move(tr, ten.wrong_move)
    yield from _given_back(tr, ten)
    if len(ten.hands) == 1:
        yield tr("points.rule")
    if ten.ranks:
        yield _ranks(tr, ten)
        yield tr("points.week_rule")


def group_lines(tr: Translator, tens: Sequence[tuple[str, TenResult | None]]) -> Iterator[str]:
    """Under a group's result: a line for each named seat, and the rule if someone is new to it."""
    for name, ten in tens:
        if ten is None:
            continue
        facts = [f"{name} {squares(ten)} {tr('points.short', count=ten.points)}"]
        if ten.wrong_move:
            facts.append(tr("points.right_move_only", right=ten.wrong_move.right))
        elif ten.hands[-1].play is Play.HINT:
            facts.append(tr("points.for.hint"))
        if ten.ranks:
            facts.append(_ranks(tr, ten))
        yield f"-# {' · '.join(facts)}"
        yield from _given_back(tr, ten)
    if any(ten and len(ten.hands) == 1 for _, ten in tens):
        yield tr("points.rule")


def crowned(name: str, player: Player) -> str:
    return f"{CROWN} {name}" if player.has_crown else name


def today_lines(tr: Translator, today: Today) -> Iterator[str]:
    ten = today.ten
    if ten and ten.hands:
        yield _progress(tr, ten)
        yield from _given_back(tr, ten)
    if ten and len(ten.hands) < HANDS_A_DAY:
        yield tr("points.to_play", count=HANDS_A_DAY - len(ten.hands))
        return
    if ten and ten.ranks:
        yield _ranks(tr, ten)
    yield tr("points.next_ten", at=today.next_ten_at)


def share_button(tr: Translator, ten: TenResult | None) -> Component | None:
    """Only a finished ten has one. Whoever presses it shares their own ten of that day."""
    if ten is None or len(ten.hands) < HANDS_A_DAY:
        return None
    return button(tr("button.share"), custom_id("share_ten", ten.day.toordinal()), Style.GREEN)


def shared_ten_screen(tr: Translator, ten: TenResult, name: str) -> Screen:
    heading = tr(
        "points.shared", name=name, day=format_date(ten.day, "long", locale_of(tr.language))
    )
    ranks = _ranks(tr, ten) if ten.ranks else None
    return panel(Accent.GOLD, text(heading, _progress(tr, ten), ranks, tr("points.rule")))


def _progress(tr: Translator, ten: TenResult) -> str:
    to_play = TO_PLAY * (HANDS_A_DAY - len(ten.hands))
    return f"{squares(ten)}{to_play} **{tr('points.short', count=ten.points)}**"


def _given_back(tr: Translator, ten: TenResult) -> Iterator[str]:
    numbers = [str(n) for n, hand in enumerate(ten.hands, 1) if hand.play is Play.GIVEN_BACK]
    if numbers:
        yield f"-# {tr('points.given_back', count=len(numbers), hands=tr.listing(numbers))}"


def _right_move(tr: Translator, wrong_move: WrongMove) -> str:
    cards, from_split, up, right = wrong_move
    hand = hand_for_move(tr, cards, right, from_split=from_split)
    return tr("points.right_move", hand=hand, up=spell(up[0]), right=right)


def _ranks(tr: Translator, ten: TenResult) -> str:
    assert ten.ranks
    return tr("points.ranks", day=ten.ranks[0], week=ten.ranks[1])
