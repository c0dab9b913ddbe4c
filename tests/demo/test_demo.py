"""`blackjack-bot demo`, as a process, in Chromium."""

import asyncio
import os
import re
import shutil
import signal
import socket
import sys

import pytest
from playwright.async_api import async_playwright, expect

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
expect.set_options(timeout=60_000)


async def start_demo(folder, *options):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", "--no-browser", *options),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        cwd=folder,
    )


@pytest.fixture
async def page(tmp_path):
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not chromium:
        (pytest.fail if "CI" in os.environ else pytest.skip)("Chromium is not installed")
    demo = await start_demo(tmp_path)
    try:
        address = (await demo.stdout.readline()).decode().strip()
        assert address.startswith("http://127.0.0.1:")
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=chromium)
            page = await browser.new_page()
            await page.goto(address)
            yield page
    finally:
        demo.send_signal(signal.SIGINT)
        _, errors = await demo.communicate()
    assert (demo.returncode, errors, list(tmp_path.iterdir())) == (0, b"", [])


async def test_a_hand_is_played_and_a_friend_joins_while_the_clock_runs(page):
    table = page.locator("article.channel-message").first

    def button(label):
        return table.get_by_role("button", name=re.compile(f"^({label})$"))

    await expect(table.locator("img[alt^=c]").nth(3)).to_have_js_property("naturalWidth", 128)
    while not await button("Bet again").count():
        before = await table.inner_text()
        await button("Stand|No thanks").click()
        await expect(table).not_to_have_text(before, use_inner_text=True)
    await expect(table).to_contain_text(re.compile(r"balance (990|1,0\d\d)"))

    await page.locator("#viewer-picker").select_option(label="Bob")
    await page.wait_for_load_state("networkidle")
    await button("Join").click()
    await page.get_by_label("How much?").fill("25")
    await page.get_by_role("button", name="Submit").click()

    await expect(table).to_contain_text("Waiting for Alice")
    await expect(table).to_contain_text(re.compile("The deal is in [1-9] seconds?"))
    await expect(table).to_contain_text(re.compile("Bob · .* · stake 25"))


async def test_a_command_is_typed_as_in_discord_and_its_answer_scrolled_to(page):
    await page.locator("#channel-composer-input").click()
    await page.keyboard.type("/blackjack bet")
    await expect(page.locator(".command-entry").first).to_be_visible()
    await page.keyboard.type(" lots\n", delay=50)

    answer = page.locator("article.channel-message").last
    await expect(answer).to_contain_text("lots is not an amount")
    await expect(answer).to_be_in_viewport()

    await page.locator("#channel-composer-input").click()
    await page.keyboard.type("/balance\n", delay=50)
    await expect(answer).to_contain_text("You have")


async def test_repeated_signals_end_it_cleanly(tmp_path):
    demo = await start_demo(tmp_path)
    await demo.stdout.readline()

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGINT):
        demo.send_signal(number)
        await asyncio.sleep(0.001)
    _, errors = await asyncio.wait_for(demo.communicate(), 60)

    assert (demo.returncode, errors) == (0, b"")


async def test_a_port_in_use_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        demo = await start_demo(tmp_path, "--port", port)
        _, errors = await demo.communicate()

    assert demo.returncode == 1
    assert errors.decode() == f"Port {port} cannot be used: choose another with --port.\n"
