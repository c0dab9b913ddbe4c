"""Cancel stays on a question while the answer to its other button is being carried out."""

import asyncio

import pytest

from bot.ui.i18n import words_for
from tests.jobs.support import Failing
from tests.standin.live import ADMIN


@pytest.mark.parametrize(
    ("command", "label"), [("casino season", "Start season 2"), ("privacy delete", "Delete")]
)
async def test_cancel_does_not_claim_to_stop_what_is_under_way(bot, monkeypatch, command, label):
    admin = bot.player(permissions=ADMIN)
    await admin.slash("daily")
    question, other = [(await admin.slash(command)).message for _ in range(2)]
    has_begun, may_go_on, write = asyncio.Event(), asyncio.Event(), bot.db.write

    async def on_a_slow_disk(*arguments, **options):
        has_begun.set()
        await may_go_on.wait()
        return await write(*arguments, **options)

    await bot.settle()
    monkeypatch.setattr(bot.db, "write", on_a_slow_disk)
    confirmed = asyncio.create_task(admin.press(question, label))
    await has_begun.wait()
    too_late, in_time = [await admin.press(each, "Cancel") for each in (question, other)]
    may_go_on.set()

    assert "cannot stop it" in too_late.message.text
    assert "Nothing was changed" in in_time.message.text
    assert "Nothing was changed" not in (await confirmed).message.text


async def test_cancel_does_not_claim_to_stop_what_goes_on_after_a_fault(bot):
    admin = bot.player(permissions=ADMIN)
    await admin.slash("daily")
    question = (await admin.slash("casino season")).message
    await bot.settle()
    bot.services.jobs.rows_per_batch = 1
    bot.services.db.unguarded = Failing(bot.db, writes=1)
    await admin.press(question, "Start season 2")
    bot.services.db.unguarded = bot.db

    answer = (await admin.press(question, "Cancel")).message.text
    await bot.wait(10)

    assert answer == words_for("en")("notice.paused.season")
    assert await bot.services.seasons.current(admin.guild_id) == 2
