"""The page's own requests, made without a browser so that their order can be chosen."""

from itertools import count

import aiohttp

from bot.caller import Place
from bot.demo.casino import open_casino
from bot.ui.components import walk
from tests.support.shoes import stack_shoe


class Page:
    def __init__(self, session):
        self._session, self._sequence, self._requests = session, 0, count()

    async def open(self):
        async with self._session.post("/api/pages", json={}) as response:
            self._session.headers["X-Simcord-Context"] = (await response.json())["context"]["id"]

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
        origin, _, capability = preview.url.partition("/#")
        headers = {"X-Simcord-Capability": capability}
        place = Place(alice.guild.id, channel.id)
        await stack_shoe(bot.services.db, place, "T 9 T 8")

        async with aiohttp.ClientSession(origin, headers=headers) as session:
            page = Page(session)
            await page.open()
            await page.act(await page.look(), kind="send_message", content="/blackjack bet 10")
            seen = await page.look()
            async with preview.turn:
                await bob.slash(channel, "give", member=alice, amount="1")
            assert (await page.look())["publishedRevision"] > seen["publishedRevision"]

            assert not (await page.press(seen, "Stand"))["rejected"]
            # Where Hit was, Bet again now is.
            assert "had gone" in (await page.press(seen, "Hit"))["notice"]

        wallet, _ = await bot.services.cashier.balance(place, alice.id)
        assert (wallet.balance, wallet.held) == (1011_00, 0)
