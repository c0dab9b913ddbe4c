"""Takes the README's picture: `python -m tests.demo.screenshot`. Needs Chromium."""

import asyncio
import shutil
from pathlib import Path

from playwright.async_api import async_playwright

from bot.caller import Place
from bot.demo.casino import open_casino
from tests.support.shoes import stack_shoe

PICTURE = Path(__file__).parents[2] / "docs/table.png"


async def main():
    async with async_playwright() as playwright, open_casino(0, "en") as casino:
        bot, _, channel, (alice, bob, *_), preview = casino
        await preview.turn.acquire()
        await stack_shoe(bot.services.db, Place(bot.guilds[0].id, channel.id), "A 8 6 T 8 ? 3")
        await alice.slash(channel, "blackjack table")
        table = channel.last_message
        await alice.slash(channel, "blackjack bet", amount="50")
        await bob.slash(channel, "blackjack bet", amount="25")
        await bob.click(table, label="Deal")
        await bob.click(table, label="Split")

        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 920, "height": 900}, device_scale_factor=2)
        await page.goto(preview.url)
        await page.wait_for_load_state("networkidle")
        await page.locator("article.channel-message").nth(1).screenshot(path=PICTURE)


if __name__ == "__main__":
    asyncio.run(main())
