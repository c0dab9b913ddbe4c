"""Tells a failure of the bot's surroundings from a bug in the bot."""


class OperationalError(Exception):
    """Its message is one plain sentence for the owner, so it is logged without a traceback."""
