"""Slash commands and buttons: each parses, delegates and answers."""
