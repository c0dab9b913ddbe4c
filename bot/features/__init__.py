"""A package for each feature. None imports discord.py: `bot/ui/` and `cogs/` show them."""
