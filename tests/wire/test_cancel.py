"""Cancel stays on a question while the answer to its other button is being carried out."""

import asyncio
from functools import partial

import pytest

from bot.ui.i18n import translator_for
from tests.casino.jobs.support import Failing
from tests.standin.live import ADMIN, LiveBot
from tests.standin.messages import Message
from tests.standin.payloads import snowflake
from tests.standin.server import until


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

    assert answer == translator_for("en")("notice.closed")
    assert await bot.services.seasons.current(admin.guild_id) == 2


async def typed(command, admin, **options):
    return (await admin.slash(command, **options)).message


async def reset(admin, panel=None):
    panel = panel or await typed("casino settings", admin)
    page = (await admin.click(panel, panel.button(":rules:0"))).message
    page = (await admin.select(page, "bj:preset:0:0", "european")).message
    panel = (await admin.press(page, "Back")).message
    return (await admin.click(panel, "bj:reset:0:0")).message


async def call_off(admin):
    lobby = await typed("casino tournament", admin, fee="5", rounds=1)
    return (await admin.press(lobby, "Call off")).message


async def end_date(admin):
    asked = await typed("casino season", admin, ends="7 days")
    await admin.click(asked, asked.buttons[0])
    return await typed("casino season", admin)


QUESTIONS = {
    "break": partial(typed, "privacy break", days=1),
    "delete_me": partial(typed, "privacy delete"),
    "import": partial(typed, "casino import", file=b"user_id,balance\n123456789012345678,5"),
    "plan": partial(typed, "casino tournament", fee="5", rounds=1, repeat="daily"),
    "season_end": partial(typed, "casino season"),
    "season_plan": partial(typed, "casino season", ends="7 days"),
    "season_no_date": end_date,
    "reset_now": reset,
    "called_off": call_off,
}
"""By the name of the click that confirms each."""


async def late_click(admin, question, custom_id):
    """It was made before Discord had the edit that took the question away."""
    admin.discord.rest.messages[question.id] = question
    return (await admin.click(question, custom_id)).message.text


@pytest.mark.parametrize("name", QUESTIONS)
async def test_whichever_button_comes_second_says_so(bot, name):
    admin = bot.player(permissions=ADMIN)
    await admin.slash("daily")
    question = await QUESTIONS[name](admin)
    confirm = question.buttons[0]
    assert confirm.split(":")[1] == name
    copy = Message(question.payload | {"id": str(snowflake())}, {})

    assert "Nothing was changed" in await late_click(admin, copy, copy.labelled("Cancel"))
    assert "already pressed Cancel" in await late_click(admin, copy, confirm)

    await admin.click(question, confirm)
    await bot.settle()
    assert "it has been done" in await late_click(admin, question, question.labelled("Cancel"))


async def test_a_panel_that_was_reset_can_ask_again_and_be_cancelled(bot):
    admin = bot.player(permissions=ADMIN)
    question = await reset(admin)
    panel = (await admin.click(question, question.buttons[0])).message

    again = await reset(admin, panel)

    assert again.id == question.id
    panel = (await admin.press(again, "Cancel")).message
    assert "Nothing was changed" in panel.text
    assert "Preset: European" in panel.text
    question = (await admin.press(panel, "Reset")).message
    assert "Preset: Standard" in (await admin.press(question, "Undo them")).message.text


async def test_cancel_knows_of_work_whose_answer_was_lost(bot, discord):
    ann = bot.player()
    question = await QUESTIONS["break"](ann)
    lost = discord.inject("callback", status=404, code=10062)
    click = asyncio.create_task(ann.press(question, "Start my break"))
    await until(lambda: lost.hits)
    await bot.settle()
    click.cancel()
    discord.rest.faults.clear()

    assert "it has been done" in (await ann.press(question, "Cancel")).message.text


async def test_cancel_promises_nothing_of_a_question_from_before_a_restart(discord, url):
    async with LiveBot(discord, url) as bot:
        ann = bot.player()
        question = await QUESTIONS["break"](ann)
        await ann.press(question, "Start my break")

    async with LiveBot(discord, url):
        assert "may have gone through" in await late_click(ann, question, "bj:cancel")


async def test_nor_of_one_that_it_has_forgotten(bot, monkeypatch):
    monkeypatch.setattr("bot.ui.confirmations.QUESTIONS_KEPT", 1)
    ann = bot.player()
    first, second = [await QUESTIONS["break"](ann) for _ in range(2)]
    for question in (first, second):
        await ann.press(question, "Start my break")

    assert "may have gone through" in await late_click(ann, first, "bj:cancel")
