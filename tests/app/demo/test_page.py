"""The page's own requests, made without a browser so that their order can be chosen."""

import sys
from contextlib import asynccontextmanager
from itertools import count

import aiohttp
import pytest
from discord import Intents, ui

from bot.app.demo.casino import open_casino
from bot.runtime.caller import Place
from bot.runtime.catalogs import LANGUAGES
from bot.ui.components import walk
from bot.ui.i18n import translator_for
from tests.support.shoes import stack_shoe


class Page:
    def __init__(self, session):
        self._session, self._sequence, self._requests = session, 0, count()

    @classmethod
    @asynccontextmanager
    async def open(cls, preview, **choices):
        origin, _, capability = preview.url.partition("/#")
        headers = {"X-Simcord-Capability": capability}
        async with aiohttp.ClientSession(origin, headers=headers) as session:
            async with session.post("/api/pages", json=choices) as response:
                session.headers["X-Simcord-Context"] = (await response.json())["context"]["id"]
            yield cls(session)

    async def type(self, line):
        return await self.act(await self.look(), kind="send_message", content=line)

    async def text(self):
        messages = (await self.look())["messages"].values()
        parts = [part for message in messages for part in (message, *walk(message["components"]))]
        return "\n".join(part.get("content") or "" for part in parts)

    async def look(self):
        async with self._session.get("/api/state") as response:
            return await response.json()

    async def act(self, seen, **action):
        envelope = {
            "protocol_version": 3,
            "sequence": self._sequence + 1,
            "request_id": str(next(self._requests)),
            "generation": seen["context"]["generation"],
            "bot_generation": seen["botGeneration"],
            "published_revision": seen["publishedRevision"],
        }
        async with self._session.post("/api/action", json=envelope | action) as response:
            receipt = await response.json()
        self._sequence = receipt["expectedSequence"]
        return receipt

    async def press(self, seen, label):
        message_id, key = next(
            (message_id, part["control_key"])
            for message_id, message in reversed(seen["messages"].items())
            for part in walk(message["components"])
            if (part.get("label") or "").startswith(label)
        )
        return await self.act(seen, kind="click", target_id=message_id, control_key=key)


async def test_a_click_on_an_old_picture_counts_only_while_that_button_is_there():
    async with open_casino(0, "en") as (bot, _, channel, (alice, bob, *_), preview):
        place = Place(alice.guild.id, channel.id)
        await stack_shoe(bot.services.db, place, "T 9 T 8")

        async with Page.open(preview) as page:
            await page.type("/blackjack bet 10")
            seen = await page.look()
            async with preview.turn:
                await bob.slash(channel, "give", member=alice, amount="1")
            assert (await page.look())["publishedRevision"] > seen["publishedRevision"]

            assert not (await page.press(seen, "Stand"))["rejected"]
            # Where Hit was, Bet again now is.
            assert "had gone" in (await page.press(seen, "Hit"))["notice"]

        wallet, _ = await bot.services.cashier.balance(place, alice.id)
        assert (wallet.balance, wallet.held) == (1011_00, 0)


async def test_each_page_has_its_own_channel_and_the_second_player_is_a_moderator():
    async with open_casino(0, "en") as (_, env, _, (_, bob, carol, *_), preview):
        other = str(env.guild.channels["high-rollers"].id)
        async with (
            Page.open(preview) as first,
            Page.open(preview, viewer_id=bob.id, target_id=other) as bobs,
            Page.open(preview, viewer_id=carol.id, target_id=other) as carols,
        ):
            await bobs.type("/casino bar member:Dev")
            await carols.type("hello")
            await first.type("anyone here?")

            assert "Dev" in await bobs.text()
            assert "hello" in await bobs.text()
            assert "hello" not in await first.text()
            assert await carols.text() == "hello"
            await carols.type("/casino bars")
            assert "Dev" not in await carols.text()
            await bobs.type("/casino bars")
            assert "by Bob" in await bobs.text()


async def test_a_private_message_follows_its_token_and_is_not_the_channels_last():
    async with open_casino(0, "en") as (bot, _, channel, (_, bob, *_), preview):
        interactions, last_ids = [], []

        async def on_interaction(interaction):
            interactions.append(interaction)

        def parse(payload):  # discord.py puts its cached channel in place of the payload's
            last_ids.append(payload["channel"]["last_message_id"])
            bot._connection.parse_interaction_create(payload)

        bot._connection.parsers["INTERACTION_CREATE"] = parse
        bot.add_listener(on_interaction)
        async with Page.open(preview) as page, Page.open(preview, viewer_id=bob.id) as bobs:
            async with preview.turn:
                said = await bob.send(channel, "hello")
            await page.type("/blackjack history")
            await page.type("/blackjack history")
            assert last_ids == [str(said.id)] * 2
            assert (await page.text()).count("No rounds") == 2

            await interactions[0].delete_original_response()
            assert (await page.text()).count("No rounds") == 1
            edited = ui.LayoutView().add_item(ui.TextDisplay("Your turn"))
            await interactions[1].edit_original_response(view=edited)
            assert "Your turn" in await page.text()
            assert "Your turn" not in await bobs.text()


async def test_an_extension_is_tried_and_its_loops_skip_no_months(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    options = {"extensions": ["tests.client.ordinary"], "intents": Intents(guild_messages=True)}
    async with open_casino(0, "en", **options) as casino, Page.open(casino.preview) as page:
        for line in ("/broken", "@Blackjack ping", "/stats"):
            await page.type(line)

        assert {"Pong", "Their stats"} <= {*(await page.text()).splitlines()}
        assert casino.bot.get_cog("Ordinary").daily.current_loop == 0


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_demo_opens_in_each_language(language):
    async with open_casino(0, language) as (*_, preview), Page.open(preview) as page:
        await page.type("/balance")

        assert translator_for(language)("wallet.yours", balance=100_000) in await page.text()
