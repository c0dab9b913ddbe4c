"""Tells a failure of the bot's surroundings from a bug in the bot."""


class OperationalError(Exception):
    """A failure that is no bug. The message is one sentence, logged without a traceback."""
