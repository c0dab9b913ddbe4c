import sqlite3
from contextlib import closing

import pytest

from bot.imports import read_balances
from bot.refusal import Refusal
from tests.support.paths import DATA

SAMPLES = DATA / "imports"
GUILD = 111111111111111111
ANN = 222222222222222222
KEN = 333333333333333333
BOTH = {ANN: 250_00, KEN: 40_00}


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_balances(data, GUILD, **options)


def refusal(content, **options):
    with pytest.raises(Refusal) as caught:
        read(content, **options)
    return caught.value.reason, caught.value.facts


def reasons(refusals):
    return [each.reason for each in refusals]


def sqlite(script):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(script)
        return db.serialize()


def nadeko(changes=""):
    """The sample database, after some more SQL."""
    return sqlite((SAMPLES / "nadeko.sql").read_text(encoding="utf-8") + changes)
