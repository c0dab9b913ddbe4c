"""Why the bot cannot run, each in one plain sentence for the owner."""

from bot.store.base import Damaged, InUse, StoreError, Unavailable


class SetupError(Exception):
    """The bot cannot run as it is set up."""


class Unreachable(SetupError):
    """A network or a port is not there just now."""


def may_pass(error: SetupError | StoreError) -> bool:
    """Whether starting again could help, with nothing mended."""
    return isinstance(error, Unreachable | Unavailable | InUse) and not isinstance(error, Damaged)
