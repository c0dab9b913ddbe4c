"""Slash commands and buttons, which call on `bot/` and answer. Each module is an extension."""

from functools import partial

from bot import renamed

# This package may be imported before `bot` has installed its import hook.
__getattr__ = partial(renamed.look_up, __name__)
