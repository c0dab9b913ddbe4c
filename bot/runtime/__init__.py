"""Small tools that know nothing of blackjack, and that any layer may use."""
