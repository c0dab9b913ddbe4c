"""Tests of what crosses the wire: the real bot and discord.py's HTTP layer, on the stand-in."""

import logging

import pytest

from tests.process.conftest import discord  # noqa: F401
from tests.standin.live import LiveBot
from tests.support.casino import problems_of


@pytest.fixture
def url(tmp_path) -> str:
    return str(tmp_path / "blackjack.db")


@pytest.fixture
async def bot(discord, url, caplog):  # noqa: F811
    """Whatever a test does with it, the books must balance and nothing may crash."""
    async with LiveBot(discord, url) as bot:
        yield bot
        assert await problems_of(bot.db) == []
    crashes = [r for r in caplog.get_records("call") if r.exc_info and r.levelno >= logging.ERROR]
    assert crashes == []
