import asyncio

import pytest

from tests.process.support import problems_in, rows
from tests.standin.live import ADMIN
from tests.standin.player import Player
from tests.standin.unbelievaboat import TOKEN, UnbelievaBoatStandIn


@pytest.fixture
async def boat():
    async with UnbelievaBoatStandIn() as boat:
        yield boat


async def test_kill_9_at_each_request_that_moves_cash(discord, start, file, boat):
    """Each member's transfer hangs at another point, so that one kill meets them all."""
    cases = [
        ("in", ["hang"], (1000, 5000)),
        ("in", ["hang_after"], (1100, 4900)),
        ("out", ["hang"], (1100, 4900)),
        ("out", ["hang_after"], (1000, 5000)),
        ("in", ["spent", "hang"], (1000, 0)),
        ("in", ["spent", "hang_after"], (1000, 0)),
    ]
    bot, guild_id = await start(**boat.settings).connected(), discord.guild_ids[0]
    boss, clicks = Player(discord, guild_id, permissions=ADMIN), []
    panel = (await boss.slash("casino exchange", rate="1")).message
    await boss.click(panel, panel.buttons[0])
    members = [Player(discord, guild_id) for _ in cases]
    for member, (direction, *_) in zip(members, cases, strict=True):
        if direction == "out":
            await member.slash("exchange in", amount="100")
    for member, (direction, fates, _) in zip(members, cases, strict=True):
        boat.fates += fates
        clicks.append(asyncio.create_task(member.slash(f"exchange {direction}", amount="100")))
        await bot.until(lambda: not boat.fates)

    bot.kill()
    for click in clicks:
        click.cancel()
    sent = boat.requests.count("PATCH")
    bot = await start(**boat.settings).ready()
    async with asyncio.timeout(boss.patience):
        while "In doubt: 6" not in (panel := (await boss.slash("casino exchange")).message).text:
            await asyncio.sleep(0.05)
        assert boat.requests.count("PATCH") == sent
        for _ in cases:
            name = panel.text.split("`Blackjack ")[1].partition("`")[0]
            is_there = any(change.reason == f"Blackjack {name}" for change in boat.log)
            click = next(
                b for b in panel.buttons if name.split()[1] in b and b[-1] == "01"[is_there]
            )
            await boss.click(panel, click)
            panel = (await boss.slash("casino exchange")).message
        while await rows(file, "SELECT 1 FROM transfers WHERE state NOT IN ('done', 'failed')"):
            await asyncio.sleep(0.05)

    assert await bot.stop() == 0
    chips = dict(await rows(file, "SELECT user_id, balance / 100 FROM wallets"))
    assert [(chips[m.user_id], boat.cash[m.user_id]) for m in members] == [
        after for *_, after in cases
    ]
    assert await problems_in(file) == []
    assert TOKEN not in bot.log


async def test_doctor_checks_the_token_and_does_not_show_it(start, boat):
    for change, verdict in (
        ({}, "ok    exchange"),
        ({"UNBELIEVABOAT_TOKEN": "an.old.one"}, "FAIL  exchange: UnbelievaBoat rejected"),
        ({"UNBELIEVABOAT_API_URL": f"{boat.address}/wrong/path"}, "FAIL  exchange"),
    ):
        doctor = start("doctor", **boat.settings | change)

        assert await doctor.exit_code() == bool(change)
        assert verdict in doctor.output
        assert TOKEN not in doctor.output + doctor.log
