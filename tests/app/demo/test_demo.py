"""`blackjack-bot demo`, as a process, in Chromium."""

import asyncio
import os
import re
import shutil
import signal
import socket
import sys
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.systems import posix_only

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
expect.set_options(timeout=60_000)


async def start_demo(folder, *options):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", "--no-browser", *options),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        cwd=folder,
    )


@asynccontextmanager
async def browsing(folder, *options):
    """Gives the demo's address, and a browser."""
    if os.name != "posix":
        pytest.skip("the demo is stopped with a POSIX signal")
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not chromium:
        (pytest.fail if "CI" in os.environ else pytest.skip)("Chromium is not installed")
    demo = await start_demo(folder, *options)
    try:
        address = (await demo.stdout.readline()).decode().strip()
        assert address.startswith("http://127.0.0.1:")
        async with async_playwright() as playwright:
            yield address, await playwright.chromium.launch(executable_path=chromium)
    finally:
        demo.send_signal(signal.SIGINT)
        _, errors = await demo.communicate()
    assert (demo.returncode, errors, list(folder.iterdir())) == (0, b"", [])


class Tab:
    @classmethod
    async def open(cls, browser, address, viewer=None):
        self = cls()
        self.page = await browser.new_page()
        self.messages = self.page.locator("article.channel-message")
        self.box = self.page.locator("#channel-composer-input")
        await self.page.goto(address)
        if viewer:
            await self.idle()
            await self.page.locator("#viewer-picker").select_option(label=viewer)
        return self

    async def idle(self):
        await self.page.wait_for_function(
            "() => window.simcordPreview?.ready"
            " && simcordPreview.commandPicker.catalog.state == 'ready'",
            timeout=60_000,
        )

    async def type(self, line):
        await self.idle()
        await self.box.click()
        await self.page.keyboard.type(f"{line}\n")

    async def paste(self, line):
        await self.idle()
        await self.box.fill(line)
        await self.box.press("Enter")

    def buttons(self, label):
        return self.messages.get_by_role("button", name=re.compile(f"^({label})"))


async def test_a_first_hand_is_played_while_a_second_tab_follows_and_joins(tmp_path):
    async with browsing(tmp_path) as (address, browser):
        alice, bob = await Tab.open(browser, address), await Tab.open(browser, address, "Bob")
        await expect(alice.messages).to_contain_text(["Type /blackjack bet 10"])

        await alice.type("/blackjack bet 10")
        table = alice.messages.nth(2)  # after the greeting and the welcome
        await expect(table.locator("img[alt^=c]").nth(3)).to_have_js_property("naturalWidth", 128)
        while not await alice.buttons("Bet again").count():
            before = await table.inner_text()
            await alice.idle()
            await alice.buttons("Stand|No thanks").click()
            await expect(table).not_to_have_text(before, use_inner_text=True)

        await expect(bob.buttons("Bet again")).to_be_visible()
        await bob.idle()
        await bob.buttons("Join").click()
        await bob.page.locator("#modal-root").get_by_role("textbox").fill("25")
        await bob.page.get_by_role("button", name="Submit").click()

        countdown = alice.messages.locator("time", has_text=re.compile(r"in \d+ seconds"))
        await expect(countdown).to_have_count(1)
        await expect(countdown).not_to_have_text(await countdown.inner_text())


async def test_commands_are_typed_pasted_and_clicked_as_in_discord(tmp_path):
    async with browsing(tmp_path) as (address, browser):
        tab = await Tab.open(browser, address)
        answer = tab.messages.last

        await tab.type("/blackjack bet amount:lots")
        await expect(answer).to_contain_text("lots is not an amount")
        await tab.type("/give Bob 7")
        await expect(answer).to_contain_text("Alice gave Bob 7 chips")
        await tab.paste("/give amount:3 member:@Carol")
        await expect(answer).to_contain_text("Alice gave Carol 3 chips")
        await tab.type("/balance")
        await expect(answer).to_contain_text("990")

        await tab.paste("/give Nobody 1")
        await expect(tab.page.locator(".demo-notice")).to_contain_text("a valid “member”")
        await expect(tab.box).to_have_value("/give Nobody 1")

        await tab.idle()
        await tab.messages.first.get_by_text("/help").click()
        await tab.page.keyboard.press("Enter")
        await expect(answer).to_contain_text("/leaderboard")
        await tab.page.wait_for_function(  # until it has scrolled into view
            "answer => [...document.querySelectorAll(answer)].at(-1).getBoundingClientRect().y"
            " < innerHeight - 100",
            arg="article.channel-message",
            timeout=60_000,
        )

        for wrong in (address.partition("#")[0], f"{address}x"):
            lost = await Tab.open(browser, wrong)
            await expect(lost.page.get_by_text("Open the whole address")).to_be_visible()


async def test_a_menu_does_not_show_a_pick_that_was_made_on_another_page(tmp_path):
    async with browsing(tmp_path) as (address, browser):
        tab = await Tab.open(browser, address)

        async def press(control):
            await control.wait_for()
            await tab.idle()
            await control.click()

        await tab.paste("/casino settings")
        menu = tab.messages.locator(".select-trigger").first
        await press(tab.buttons(".*Rules"))
        await press(menu)
        await tab.page.get_by_role("option", name="European").click()
        await expect(tab.messages.last).to_contain_text("9-11")
        await press(tab.buttons(".*Back"))
        await press(tab.buttons(".*Moderators"))

        await expect(menu).to_contain_text("Moderator")


async def test_on_a_phone_a_reload_keeps_the_viewer_and_the_channel_at_its_newest_message(tmp_path):
    async with browsing(tmp_path) as (address, browser):
        tab = await Tab.open(browser, address, "Bob")
        page = tab.page
        await page.set_viewport_size({"width": 390, "height": 720})
        await tab.idle()
        async with page.expect_event("load"):
            await page.get_by_label("Channel", exact=True).select_option(label="# high-rollers")
        for line in ("/blackjack rules", "/help", "the newest"):
            await tab.paste(line)
        await expect(tab.messages).to_have_count(3)

        await page.reload()

        await expect(page.locator("#viewer-picker :checked")).to_have_text("Bob")
        await expect(tab.messages.last).to_contain_text("the newest")
        await expect(tab.messages.last).to_be_in_viewport()
        assert (await page.locator("#channel-timeline").bounding_box())["y"] <= 48


async def test_in_japanese_commands_have_japanese_names_and_the_company_plays(tmp_path):
    async with browsing(tmp_path, "--language", "ja", "--company", "2") as (address, browser):
        tab = await Tab.open(browser, address)

        await tab.idle()
        await tab.box.fill("/ブラックジャック ベ")
        await tab.page.get_by_role("option", name="ブラックジャック ベット").first.click()
        await expect(tab.page.locator(".command-pill-label")).to_have_text("賭け金")
        await tab.page.get_by_label("Exit command mode").click()
        await tab.paste("/贈る　はると　金額：５")

        timeline = tab.page.locator("#channel-timeline")
        await expect(timeline).to_contain_text(re.compile("はると.*5チップ"))
        await expect(timeline).to_contain_text(re.compile("みお|りく"))


async def test_an_admin_lists_one_role_after_another_and_imports_a_file(tmp_path):
    async with browsing(tmp_path) as (address, browser):
        tab = await Tab.open(browser, address)
        page, answer = tab.page, tab.messages.last

        await tab.paste("/casino roles")
        for role in ("VIP", "Champion"):
            await answer.get_by_role("combobox").first.click()
            await page.get_by_role("option", name=role).last.click()
            await page.locator("#modal-root").get_by_role("textbox").first.fill("300")
            await tab.idle()
            await page.get_by_role("button", name="Submit").click()
            await expect(answer).to_contain_text(f"{role} · 300")
            await tab.idle()

        await tab.paste("/casino import file:chips.csv")
        await expect(page.locator(".demo-notice")).to_contain_text("Choose the file")
        async with page.expect_file_chooser() as asked:
            await page.locator(".command-file-choose").click()
        rows = b"user_id,balance\n123456789012345678,4321"
        await (await asked.value).set_files({"name": "a.csv", "mimeType": "", "buffer": rows})
        await expect(page.locator(".command-file-choose")).to_have_text("a.csv")
        await page.keyboard.press("Enter")
        await expect(answer).to_contain_text("4,321")


async def test_an_empty_field_has_its_suggestions_as_in_discord(tmp_path):
    async with browsing(tmp_path) as (address, browser):
        tab = await Tab.open(browser, address)
        await tab.idle()
        await tab.box.click()
        await tab.page.keyboard.type("/blackjack bet ")

        await expect(tab.page.get_by_role("option", name="All: ")).to_be_visible()


@posix_only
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
