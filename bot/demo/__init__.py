"""The real bot, cogs and database behind SimCord's Discord-like page. Needs the `demo` extra."""

from bot.demo.casino import run_demo

__all__ = ["run_demo"]
