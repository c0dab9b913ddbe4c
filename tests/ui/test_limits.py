"""discord.py checks neither a message's length nor its number of components."""

import json

import pytest

from bot.casino.admin_log import LogEntry
from bot.casino.history.round_log import RoundLog
from bot.casino.history.rounds import PastRound
from bot.casino.settings.layers import MAX_BET, Settings
from bot.casino.tables.display import Display, LastHand
from bot.casino.tables.table import Player, Table
from bot.casino.tables.timers import Timers
from bot.features.admin.service import Bar
from bot.features.admin.statement import StatementLine
from bot.features.coach.findings import Advice, Verdict
from bot.game.cards import DECK, count_by_points
from bot.game.chips import MAX_WALLET
from bot.game.hand import Action, Hand, Seat
from bot.game.record import Record
from bot.game.round import Phase, Round, Turn
from bot.game.rules import Rules
from bot.game.shoe import Shoe
from bot.runtime.caller import Member, Place
from bot.runtime.catalogs import LANGUAGES
from bot.strategy.position import Analysis, Position
from bot.ui.card_emoji import ALL_FACES, CardEmoji, emoji_name
from bot.ui.components import MAX_TEXT, length, walk
from bot.ui.i18n import translator_for
from bot.ui.views.admin import MAX_REASON, bars_screen, ledger_screen, log_screen
from bot.ui.views.history import history_screen
from bot.ui.views.table import table_screen
from tests.standin.messages import MAX_COMPONENTS
from tests.support.clock import VirtualClock

ID = 10**19 - 1
WORST_NAME = "<" * 32
CHIPS = {"chip_name": "*" * 16, "chip_emoji": f"<a:{'x' * 32}:{ID}>"}
LONG_HAND = ("AS", "2S", "2H", "3S", "3H", "4S", "5S", "TS")
"""28 such hands are 224 cards. Eight decks hold too few low cards for more."""

each_language = pytest.mark.parametrize("language", LANGUAGES)


def text_within_limits(screen):
    parts = list(walk(screen.to_components()))
    shown = "".join(part.get("content", "") for part in parts)
    assert len(parts) <= MAX_COMPONENTS
    assert length(shown) <= MAX_TEXT
    return shown


def crowded_round(phase, cards=LONG_HAND, bet=MAX_BET):
    hand = Hand(cards, 2 * bet, from_split=True, ended_by=Action.DOUBLE)
    seats = (Seat(bet, (hand,) * 4, insurance=bet // 2 - 1),) * 7
    turn = Turn(6, 3) if phase is Phase.TURNS else None
    state = Round(Rules(decks=8), seats, LONG_HAND, (), (), phase, turn)
    round_log = RoundLog(Record.of(state), "f" * 64, count_by_points(DECK))
    round_log.round = state
    return round_log


def table_of(round_log, language, name, **settings):
    bet = round_log.round.seats[0].bet
    players = [Player(ID - seat, name, bet, MAX_WALLET - 1, is_mentioned=True) for seat in range(7)]
    last_round = [LastHand(seat + 1, name, (30,) * 4, 26, -8 * MAX_BET) for seat in range(7)]
    return Table(
        *(
            Place(ID, ID),
            Display(language, last_round=last_round),
            "00" * 32,
            Settings(**settings),
        ),
        shoe=Shoe("00" * 32, "", 8),
        number=10**9,
        round_log=round_log,
        players=players,
        bets=players,
        timers=Timers(deadline=2e9),
    )


def with_art():
    card_emoji = CardEmoji()
    card_emoji.use({emoji_name(face): ID for face in ALL_FACES})
    return card_emoji


@each_language
@pytest.mark.parametrize("phase", [Phase.TURNS, Phase.OVER])
def test_seven_seats_with_four_long_hands_each_fit(language, phase):
    table = table_of(crowded_round(phase), language, WORST_NAME, **CHIPS)
    note = translator_for(language)("table.still_playing", name=WORST_NAME)

    shown = text_within_limits(table_screen(table, with_art(), VirtualClock(), note))

    assert shown.count("10`") + shown.count("10♠") >= 28


@each_language
def test_a_crowded_table_keeps_its_pictures_while_they_fit(language):
    table = table_of(crowded_round(Phase.TURNS, ("8S", "9H"), bet=1000), language, "Ann")

    assert text_within_limits(table_screen(table, with_art(), VirtualClock())).count("<:c8S:") == 28


@each_language
def test_a_page_of_the_longest_rounds_fits(language):
    position = Position(Rules(), LONG_HAND[:-1], "T", count_by_points(DECK))
    advice = Advice(position, Analysis({}, 0.2, 0, 0.6), Action.SURRENDER, Action.SURRENDER)
    verdicts = [Verdict(advice, Action.HIT, MAX_BET / 3, True)] * 60
    round_log = crowded_round(Phase.OVER, LONG_HAND * 2)
    rounds = [(PastRound(1, 0, 2 * 10**9, round_log), verdicts)] * 3

    assert text_within_limits(
        history_screen(translator_for(language, *CHIPS.values()), rounds, 1, True)
    )


@each_language
@pytest.mark.parametrize(
    ("act", "note"),
    [
        ("grant", "<" * MAX_REASON),
        ("settings", json.dumps(Rules().as_dict() | CHIPS)),
        ("settings", json.dumps({"play_channels": [ID] * 25})),
    ],
    ids=["reason", "rules", "channels"],
)
def test_a_page_of_the_longest_acts_fits(language, act, note):
    actions = [LogEntry(ID, WORST_NAME, act, ID, ID, MAX_WALLET, note, 2 * 10**9)] * 11

    assert text_within_limits(
        log_screen(translator_for(language), actions, [Member(ID, WORST_NAME)] * 11, 1)
    )


@each_language
@pytest.mark.parametrize("reason", ["<" * MAX_REASON, "*" * MAX_REASON], ids=["cut", "whole"])
def test_a_page_of_the_longest_entries_or_bars_fits(language, reason):
    tr, most, admin = translator_for(language), MAX_WALLET - 1, Member(ID, WORST_NAME)
    entry = StatementLine("set", -most, 0, 2 * 10**9, reason, most, None, admin)
    bar = Bar(ID, WORST_NAME, 2 * 10**9, *admin, reason)

    assert text_within_limits(ledger_screen(tr, admin, [entry] * 11, 1))
    assert text_within_limits(bars_screen(tr, [bar] * 11, 10**6, 1))
