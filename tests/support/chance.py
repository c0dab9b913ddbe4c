"""The same chance in every run, for shoes' secrets, drills and whatever else the bot draws."""

import inspect
import random
import secrets
from functools import cache


def seed_chance(replace=setattr, seed="") -> None:
    """Each module that calls `secrets.token_hex` gets a sequence of its own.

    Otherwise the cards would depend on how many ids and keys had been made before the shuffle.
    """
    sequence_of = cache(random.Random)

    def token_hex(nbytes=32):
        module = inspect.currentframe().f_back.f_globals["__name__"]
        return sequence_of(seed + module).randbytes(nbytes).hex()

    replace(secrets, "token_hex", token_hex)
    random.seed(seed)
