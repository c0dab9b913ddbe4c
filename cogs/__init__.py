"""Slash commands and buttons, which call on `bot/` and answer. Each module is an extension."""
