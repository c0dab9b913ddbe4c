"""Takes the README's picture: `python -m tests.app.demo.screenshot`. Needs Chromium."""

import asyncio
import shutil

from playwright.async_api import async_playwright

from bot.app.demo.casino import open_casino
from bot.runtime.caller import Place
from tests.support.paths import ROOT
from tests.support.shoes import stack_shoe

PICTURE = ROOT / "docs/table.png"
PHONE = {"width": 390, "height": 1600}
BETS = ("50", "25", "100", "10")
CARDS = "T T A ? [4-6] T [7-9] T ? [2-5] [4-9] T"
STANDING = (1, 3, 0)
ROUNDS = 2
"""The first result of a day also explains the daily ten."""


async def main():
    async with async_playwright() as playwright, open_casino(0, "en", rate_limit=0) as casino:
        bot, _, channel, players, preview = casino
        await preview.turn.acquire()
        await players[0].slash(channel, "blackjack table")
        for number in range(ROUNDS):
            await stack_shoe(bot.services.db, Place(bot.guilds[0].id, channel.id), CARDS)
            for player, bet in zip(players, BETS, strict=False):
                await player.slash(channel, "bj", amount=bet)
            if not number:  # Later rounds are dealt at the last bet.
                await players[0].click(channel.history()[-1], label="Deal")
            for player in map(players.__getitem__, STANDING):
                await player.click(channel.history(viewer=player)[-1], label="Stand")

        preview.turn.release()
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport=PHONE, device_scale_factor=2)
        await page.goto(preview.url)
        await page.get_by_role("button", name="Bet 100").first.wait_for()
        await asyncio.sleep(1)  # for the cards' pictures
        *_, public, hand = await page.locator("article.channel-message").all()
        top, bottom = await public.bounding_box(), await hand.bounding_box()
        height = bottom["y"] + bottom["height"] - top["y"]
        await page.screenshot(path=PICTURE, clip=top | {"height": height})


if __name__ == "__main__":
    asyncio.run(main())
