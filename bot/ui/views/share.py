"""A solo result that its player shows the channel: a picture, or text where files are barred."""

from bot.casino.tables.table import Table
from bot.game.cards import Card, total
from bot.game.hand import Hand
from bot.ui.card_emoji import CardEmoji, spell
from bot.ui.components import MAX_TEXT, length, picture, text
from bot.ui.i18n import Translator
from bot.ui.screen import Screen, panel
from bot.ui.views.outcome import cheer_of, own_headline
from bot.ui.views.seats import round_text
from bot.ui.views.table import result_accent, table_words

_FILE = "hand.png"


def share_picture(table: Table) -> bytes:
    """Takes tens of milliseconds, so call it in a thread."""
    from bot.ui.art.felt import HandOnFelt, round_picture  # Pillow is loaded only to draw

    assert table.round_log
    tr, state, result = table_words(table), table.round_log.round, table.round_log.results[0]
    hands = [
        HandOnFelt(hand.cards, tr("value.chips", amount=hand.stake), net)
        for hand, (_, net) in zip(_staked_hands(table), result.hands, strict=True)
    ]
    won, is_cheered = tr("share.net", net=result.net), bool(cheer_of(table, 0))
    return round_picture(state.dealer, hands, won, result.net, is_cheered=is_cheered)


def share_screen(table: Table, emoji: CardEmoji, image: bytes | None) -> Screen:
    tr, accent = table_words(table), result_accent(table, [0])
    header = tr("share.header", name=table.players[0].name)
    if image is None:
        drawn = round_text(tr, table, emoji, MAX_TEXT - length(header))
        return panel(accent, *drawn._replace(notes="").components(header))  # with no balance
    above = text(header, *own_headline(tr, table, 0))
    return panel(accent, above, picture(_FILE, _alt_text(tr, table)), files={_FILE: image})


def _alt_text(tr: Translator, table: Table) -> str:
    def facts(cards: tuple[Card, ...]) -> dict[str, object]:
        return {"cards": " ".join(map(spell, cards)), "points": total(cards).points}

    assert table.round_log
    dealer = tr("share.alt_dealer", **facts(table.round_log.round.dealer))
    hands = [
        tr("share.alt_hand", stake=hand.stake, **facts(hand.cards)) for hand in _staked_hands(table)
    ]
    in_all = tr("result.in_all", net=table.round_log.results[0].net)
    return tr("format.gap").join([dealer, *hands, in_all])


def _staked_hands(table: Table) -> list[Hand]:
    """A surrendered hand keeps only the half that it lost as its stake, but the whole was bet."""
    assert table.round_log
    seat = table.round_log.round.seats[0]
    return [hand._replace(stake=max(hand.stake, seat.bet)) for hand in seat.hands]
