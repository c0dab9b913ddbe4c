"""The Discord client, and what connects the cogs to it: routing, base classes and services."""

from bot.client.bot import BlackjackBot

__all__ = ["BlackjackBot"]
