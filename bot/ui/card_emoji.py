"""How cards are written in a message: as emoji once all are uploaded, and until then as text."""

from collections.abc import Iterable, Mapping

from bot.game.cards import DECK, Card

BACK = "XX"
ALL_FACES = (*DECK, BACK)

# U+FE0E asks for the plain glyph: the emoji of a black suit vanishes in a dark theme.
_SUITS = {"S": "♠\ufe0e", "H": "♥\ufe0e", "D": "♦\ufe0e", "C": "♣\ufe0e", "": ""}


def emoji_name(face: Card) -> str:
    """Names are short, since they count towards a message's limit. New art needs new names."""
    return f"c{face}"


def spell(card: Card) -> str:
    return "??" if card == BACK else card[0].replace("T", "10") + _SUITS[card[1:]]


def as_text(cards: Iterable[Card]) -> str:
    """The card is written as inline code, which has its own background in every theme."""
    return " ".join([f"`{spell(card)}`" for card in cards])


class CardEmoji:
    def __init__(self) -> None:
        self._emoji: dict[Card, str] = {}

    @property
    def has_art(self) -> bool:
        return bool(self._emoji)

    def use(self, emoji_ids: Mapping[str, int]) -> None:
        """Takes the application's emoji, by name. Half a deck of pictures is worse than none."""
        names = {face: emoji_name(face) for face in ALL_FACES}
        if emoji_ids.keys() >= set(names.values()):
            self._emoji = {face: f"<:{name}:{emoji_ids[name]}>" for face, name in names.items()}

    def show(self, cards: Iterable[Card]) -> str:
        if not self._emoji:
            return as_text(cards)
        # A card of a drill has no suit.
        return "".join([self._emoji[card if card[1:] else f"{card}S"] for card in cards])
