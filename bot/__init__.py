"""A self-hosted Discord blackjack bot."""
