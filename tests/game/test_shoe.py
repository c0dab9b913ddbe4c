from collections import Counter

import pytest

from bot.game.proof import check_proof, proof_of
from bot.game.shoe import Shoe, shuffle

SECRET = bytes(range(32))


def test_the_published_check():
    shoe = Shoe(SECRET.hex(), "1234567890", 6, position=10)
    assert shoe.commitment.startswith("630dcd29")
    assert " ".join(shoe.dealt()) == "6C 4D JC 7C AS 5D TH JH AC KS"


@pytest.mark.parametrize("decks", [1, 6, 8])
def test_each_deck_has_52_distinct_cards(decks):
    counts = Counter(shuffle(SECRET, "", decks))
    assert len(counts) == 52
    assert set(counts.values()) == {decks}


def test_a_round_that_empties_the_shoe_goes_on_with_a_fresh_set():
    first = shuffle(SECRET, "", 1)
    shoe = Shoe(SECRET.hex(), "", 1, position=50)
    drawn = tuple(shoe.draw(nth) for nth in range(54))
    assert drawn[:2] == first[50:]
    assert sorted(drawn[2:]) == sorted(first)
    assert drawn[2:] != first


@pytest.mark.parametrize(
    ("decks", "position", "penetration", "seats", "spent"),
    [
        (6, 233, 0.75, 1, False),
        (6, 234, 0.75, 1, True),
        (6, 0, 0, 1, False),
        (6, 4, 0, 1, True),
        (1, 4, 0.85, 7, False),
        (1, 5, 0.85, 7, True),
    ],
)
def test_when_a_shoe_is_spent(decks, position, penetration, seats, spent):
    assert Shoe(SECRET.hex(), "", decks, position).is_spent(penetration, seats) is spent


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"secret": "ff" * 32}, "does not match the commitment"),
        ({"secret": "zz"}, "64 hex digits"),
        ({"salt": "other"}, "card 1 was"),
        ({"decks": 8}, "card 1 was"),
        ({"decks": None}, "decks must be"),
        ({"dealt": "6C 4D JS"}, "card 3 was JS, but the shuffle gives JC"),
    ],
)
def test_a_changed_proof_fails(change, cause):
    proof = proof_of(Shoe(SECRET.hex(), "1234567890", 6, position=320))
    assert check_proof(proof) == 320
    with pytest.raises(ValueError, match=cause):
        check_proof(proof | change)


def test_a_shoe_does_not_print_its_secret():
    assert SECRET.hex() not in repr(Shoe(SECRET.hex(), "", 6))
