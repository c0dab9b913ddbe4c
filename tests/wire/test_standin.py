"""The stand-in's own checks can fail: other tests pass on their silence."""

import asyncio
import os

import aiohttp
import pytest

from bot.ui.components import button, row, text
from tests.standin.messages import COMPONENTS_V2, Message
from tests.standin.player import CLICK_FAILED, Player
from tests.standin.server import TOKEN


@pytest.fixture
async def call(discord):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:

        async def call(method, path, *components):
            body = {"components": components, "flags": COMPONENTS_V2} if components else None
            url = discord.settings["DISCORD_API_URL"] + path
            async with session.request(method, url, json=body) as response:
                return response.status, response.headers, await response.json(content_type=None)

        yield call


async def test_the_sixth_edit_in_a_channel_gets_a_429_with_its_headers(discord, call):
    discord.rest.limits.are_on = True
    *_, message = await call("POST", "/channels/1/messages", text("a"))

    path = f"/channels/1/messages/{message['id']}"
    answers = [await call("PATCH", path, text(str(number))) for number in range(6)]

    assert [status for status, _, _ in answers] == [200] * 5 + [429]
    assert [headers["X-RateLimit-Remaining"] for _, headers, _ in answers] == list("432100")
    assert 0 < answers[-1][2]["retry_after"] <= 5
    assert discord.table_in(1).text == "4"
    assert discord.rest.rate_limited == ["edit_message"]


async def test_jitter_lets_calls_overtake_each_other(discord, call):
    discord.be_realistic()

    await asyncio.gather(*(call("POST", f"/channels/{n}/messages", text("a")) for n in range(1, 9)))

    landed = [message.channel_id for message in discord.rest.messages.values()]
    assert landed != sorted(landed)


async def test_a_click_on_a_button_that_is_gone_never_reaches_the_bot(discord, call):
    *_, posted = await call("POST", "/channels/1/messages", row(button("Hit", "old")))
    await call("PATCH", f"/channels/1/messages/{posted['id']}", row(button("Hit", "new")))

    reply = await Player(discord, discord.guild_ids[0]).press(Message(posted, {}), "Hit")

    assert (reply.message.text, discord.failed_clicks) == (CLICK_FAILED, ["old"])


async def test_a_message_that_discord_would_refuse_is_a_mistake(discord, call):
    wrong = [[text("x" * 2001)] * 2, [row(button("A", "same"), button("B", "same"))]]
    if os.environ.get("DISCORD_OPENAPI"):
        wrong += [[row(button("x" * 81, "a"))], [row()], [row(button("A", "x" * 101))], [text("")]]

    statuses = [(await call("POST", "/channels/1/messages", *parts))[0] for parts in wrong]

    assert statuses == [400] * len(wrong)
    assert len(discord.rest.mistakes) == len(wrong)
    discord.rest.mistakes.clear()


async def test_only_a_role_below_the_bots_can_be_given(discord, call):
    ann = Player(discord, guild_id := discord.guild_ids[0])
    low, high = [await discord.add_role(guild_id, "VIP", position=at) for at in (1, 200)]

    for role, status in ((low, 204), (high, 403)):
        path = f"/guilds/{guild_id}/members/{ann.user_id}/roles/{role.id}"
        assert (await call("PUT", path))[0] == status

    assert ann.role_ids == {low.id}
