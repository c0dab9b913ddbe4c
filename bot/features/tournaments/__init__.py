"""Tournaments: their lobbies, their rounds across several tables, and their prizes."""
