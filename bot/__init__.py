"""A self-hosted Discord blackjack bot."""

from bot import renamed

renamed.install()
