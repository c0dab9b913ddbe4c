"""Checking a finished shoe against its commitment."""

from collections.abc import Mapping
from typing import Any

from bot.game.cards import parse_cards
from bot.game.rules import Rules
from bot.game.shoe import SECRET_BYTES, Shoe

MAX_DEALT = 1000
"""More than eight decks and the longest round after them."""


def proof_of(shoe: Shoe) -> dict[str, Any]:
    """The JSON Lines form. It holds the secret, so it is only for a shoe that has ended."""
    return {
        "commitment": shoe.commitment,
        "secret": shoe.secret,
        "salt": shoe.salt,
        "decks": shoe.decks,
        "dealt": " ".join(shoe.dealt()),
    }


def check_proof(line: Mapping[str, Any]) -> int:
    """How many cards an untrusted proof accounts for, or a `ValueError` saying why not."""
    for field in ("commitment", "secret", "salt", "dealt"):
        if not isinstance(line.get(field), str):
            raise ValueError(f"{field} must be text")
    try:
        secret = bytes.fromhex(line["secret"])
    except ValueError:
        secret = b""
    if len(secret) != SECRET_BYTES:
        raise ValueError(f"secret must be {2 * SECRET_BYTES} hex digits")
    dealt = parse_cards(line["dealt"])
    if len(dealt) > MAX_DEALT:
        raise ValueError(f"no shoe deals more than {MAX_DEALT} cards")

    decks = Rules.parse({"decks": line.get("decks")}).decks
    shoe = Shoe(secret.hex(), line["salt"], decks, position=len(dealt))
    if shoe.commitment != line["commitment"].lower():
        raise ValueError("the secret does not match the commitment")
    for number, (claimed, shuffled) in enumerate(zip(dealt, shoe.dealt(), strict=True), 1):
        if not shuffled.startswith(claimed):
            raise ValueError(f"card {number} was {claimed}, but the shuffle gives {shuffled}")
    return len(dealt)
