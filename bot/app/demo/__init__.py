"""The real bot, cogs and database behind SimCord's Discord-like page. Needs the `demo` extra."""
