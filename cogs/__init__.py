"""Slash commands and buttons: parse, delegate, answer."""

from cogs.router import Router

__all__ = ["Router"]
