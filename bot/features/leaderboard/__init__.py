"""Leaderboards, the seasons that they cover, and the names on them."""
