"""The shuffle that anyone can repeat; `docs/fairness.md` specifies it."""

import hashlib
import hmac
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

from bot.game.cards import DECK, Card

SECRET_BYTES = 32
CARDS_KEPT_PER_SEAT = 6

_WORDS_OF_BLOCK = struct.Struct(">8I").unpack
_WORD_RANGE = 2**32


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


@lru_cache(maxsize=4096)  # every picture of a table shows two
def commitment_of_hex(secret: str) -> str:
    return commitment(bytes.fromhex(secret))


def _words(secret: bytes, salt: str) -> Iterator[int]:
    keyed = hmac.new(secret, f"{salt}:".encode(), "sha256")
    for number in count():
        block = keyed.copy()
        block.update(b"%d" % number)
        yield from _WORDS_OF_BLOCK(block.digest())


def shuffle(secret: bytes, salt: str, decks: int, sets: int = 1) -> tuple[Card, ...]:
    """The order of the cards: the decks, then `sets - 1` fresh sets for a round that runs out."""
    words = _words(secret, salt)
    order: list[Card] = []
    for _ in range(sets):
        cards = list(DECK * decks)
        for size in range(len(cards), 1, -1):
            # Words past the last whole multiple of `size` would favour the low cards.
            while (word := next(words)) >= _WORD_RANGE - _WORD_RANGE % size:
                pass
            last, other = size - 1, word % size
            cards[last], cards[other] = cards[other], cards[last]
        order += cards
    return tuple(order)


@lru_cache(maxsize=2048)
def _shuffle_of_hex(secret: str, salt: str, decks: int, sets: int) -> tuple[Card, ...]:
    return shuffle(bytes.fromhex(secret), salt, decks, sets)


@dataclass(slots=True, repr=False)  # no repr, so the secret cannot slip into a log
class Shoe:
    secret: str
    """In hex."""
    salt: str
    decks: int
    position: int = 0
    """How many cards have gone in rounds that are over."""

    @property
    def size(self) -> int:
        return self.decks * len(DECK)

    @property
    def commitment(self) -> str:
        return commitment_of_hex(self.secret)

    def _order(self, length: int) -> tuple[Card, ...]:
        sets = -(-length // (self.decks * len(DECK))) or 1
        return _shuffle_of_hex(self.secret, self.salt, self.decks, sets)

    def draw(self, nth: int) -> Card:
        """The `nth` card, from 0, of the round that starts at `position`."""
        index = self.position + nth
        return self._order(index + 1)[index]

    def dealt(self) -> tuple[Card, ...]:
        return self._order(self.position)[: self.position]

    def remaining(self) -> tuple[Card, ...]:
        return self._order(self.size)[self.position :]

    def is_spent(self, penetration: float, seats: int) -> bool:
        """Whether a round for this many seats needs a new shoe."""
        past_cut_card = self.position > 0 and self.position / self.size >= penetration
        return past_cut_card or self.size - self.position < CARDS_KEPT_PER_SEAT * (seats + 1)
