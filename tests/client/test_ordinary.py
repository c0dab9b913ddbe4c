"""What a plain `commands.Bot` gives an extension, ours gives too."""

import ast
import asyncio
import re

import discord
import pytest
from discord import app_commands
from discord.ext import commands

from bot.client import BlackjackBot
from bot.client.bot import SYNC_AFTER_SECONDS
from tests.cogs.room import Room, private, text_of
from tests.support.paths import ROOT

INTENTS = discord.Intents(guild_messages=True, members=True)


@pytest.fixture
async def shared(folder):
    options = {"extensions": ["tests.client.ordinary"], "intents": INTENTS}
    async with Room(str(folder / "blackjack.db"), **options) as room:
        yield room


def syncs(room, since=0):
    return [call.json for call in room.calls_since(since) if call.method == "PUT"]


async def test_its_views_and_forms_are_answered_by_it_alone_after_a_restart_too(shared, caplog):
    panel = (await shared.type(shared.bob, "panel")).response
    await shared.restart()
    before = shared.calls

    assert (await shared.bob.click(panel, label="Wave")).response.content == "Waved"
    assert (await shared.bob.click(panel, label="Vote")).response.content == "Counted vote:7"
    form = await shared.bob.click(panel, label="Write")
    assert (await shared.bob.submit_modal(form, {"text": "this"})).response.content == "Read this"
    assert len(shared.calls_since(before)) == 4
    assert "ERROR" not in caplog.text


async def test_its_mentions_ping_and_its_caches_follow_its_intents(shared):
    before = shared.calls
    await shared.type(shared.bob, "panel")
    assert "allowed_mentions" not in shared.calls_since(before)[0].json["data"]

    await shared.bob.send(shared.channel, f"{shared.bot.user.mention} ping")
    assert shared.channel.history()[-1].content == "Pong"
    await shared.bob.send(shared.channel, f"{shared.bot.user.mention} help")
    assert "ping" in shared.channel.history()[-1].content

    assert "Carol" in shared.bot.get_cog("Ordinary").joined
    assert shared.bot.get_guild(shared.guild.id).get_member(shared.carol.id)
    assert "Pong" in [message.content for message in shared.bot.cached_messages]


def test_every_message_of_ours_says_whom_it_may_ping():
    """The client's default is an extension's, which lets anyone be pinged."""
    sends = {"send_message", "edit_message", "edit_original_response", "send", "edit"}
    # These are our own methods, and the calls within them are checked.
    own_edits = ("token.edit", "self.edit", "_sender.edit", "ctx.edit_message", "self.edit_message")
    calls = [
        (f"{path.name}:{node.lineno}", {keyword.arg for keyword in node.keywords})
        for path in (*ROOT.glob("bot/ui/**/*.py"), *ROOT.glob("cogs/**/*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in sends
        if not ast.unparse(node.func).endswith(own_edits)
    ]

    assert len(calls) > 5
    assert [where for where, keywords in calls if "allowed_mentions" not in keywords] == []


async def test_its_errors_go_to_its_handlers_or_else_to_the_log(shared, caplog):
    assert (await shared.type(shared.bob, "locked")).response.content == "CheckFailure"
    assert "ERROR" not in caplog.text

    assert (await shared.type(shared.bob, "broken")).followups == []
    assert "Ignoring exception in command 'broken'" in caplog.text

    @shared.bot.tree.error
    async def apologize(interaction, error):
        await interaction.followup.send("Sorry")

    assert (await shared.type(shared.bob, "broken")).followups[0].content == "Sorry"
    assert "1,000" in private(
        await shared.type(shared.bob, "give", member=shared.carol, amount="2k")
    )
    shared.errors_are_expected = True


async def test_each_keeps_its_own_translations_and_contexts_and_one_sync_is_enough(shared):
    [sent] = syncs(shared)
    slash = {command["name"]: command for command in sent if command["type"] == 1}
    before = shared.calls
    await shared.restart()

    assert slash["panel"]["name_localizations"] == {"fr": "le-panel"}
    assert slash["balance"]["name_localizations"] == {"ja": "残高"}
    assert (slash["panel"]["contexts"], slash["panel"]["integration_types"]) == (None, None)
    for name in ("balance", "casino"):
        assert (slash[name]["contexts"], slash[name]["integration_types"]) == ([0], [0])
    assert syncs(shared, before) == []


async def test_help_lists_those_of_its_commands_that_discord_offers_the_member(shared):
    first = (await shared.type(shared.bob, "help")).response
    listed = private(await shared.press(shared.bob, "All commands", first))

    assert "### More commands\n" in listed
    assert "`/panel` Post some buttons" in listed
    assert "/purge" not in listed


async def test_our_cogs_are_reloaded_and_unloaded_without_touching_its_commands(shared):
    bot = shared.bot
    names = sorted(command.qualified_name for command in bot.tree.walk_commands())
    await shared.bet(shared.bob, 10, "T T T 7")
    old = bot.get_cog("Blackjack")

    for name in [name for name in bot.extensions if name.startswith("cogs.")]:
        await bot.reload_extension(name)
    old.services = None  # a click that reached it would fail

    assert sorted(command.qualified_name for command in bot.tree.walk_commands()) == names
    await shared.press(shared.bob, "Stand")
    assert await shared.chips(shared.bob) == (1010, 0)
    assert (await shared.type(shared.bob, "stats")).response.content == "Their stats"

    await bot.unload_extension("cogs.blackjack")
    await bot.unload_extension("cogs.privacy")

    left = {command.qualified_name for command in bot.tree.walk_commands()}
    assert left & {"bj", "blackjack bet", "privacy"} == set()
    assert {"blackjack stats", "stats"} <= left
    assert "does not know" in private(await shared.press(shared.bob, "Bet again"))


async def test_a_cog_that_is_added_later_is_synced_and_so_is_one_servers_command(room):
    class Late(commands.Cog):
        @app_commands.command(description="Everywhere")
        async def late(self, interaction: discord.Interaction):
            await interaction.response.send_message("Late")

        @app_commands.command(description="Only here")
        @app_commands.guilds(room.guild.id)
        async def local(self, interaction: discord.Interaction):
            await interaction.response.send_message("Local")

    await room.bot.add_cog(Late())
    await room.wait(SYNC_AFTER_SECONDS)

    assert (await room.type(room.bob, "late")).response.content == "Late"
    assert (await room.type(room.bob, "local")).response.content == "Local"


async def test_a_subclass_has_its_own_hook_and_events_and_the_game_goes_on(folder):
    class Mine(BlackjackBot):
        async def setup_hook(self):
            await self.load_extension("tests.client.ordinary")
            await self.tree.sync()

        async def on_interaction(self, interaction):
            pass

    async with Room(str(folder / "blackjack.db"), Mine) as room:
        await room.bet(room.bob, 10, "T T T 7")
        await room.press(room.bob, "Stand")

        assert await room.chips(room.bob) == (1010, 0)
        [sent] = syncs(room)
        assert {"blackjack", "panel"} <= {command["name"] for command in sent}


async def test_a_listener_that_fails_or_hangs_spoils_no_table(room, caplog):
    heard, never = [], asyncio.Event()

    async def fail(played):
        raise ZeroDivisionError

    async def hang(played):
        heard.append(played.seats[0].net)
        await room.env.external_wait(never.wait(), reason="for ever")

    for listener in (fail, hang):
        room.bot.add_listener(listener, "on_blackjack_round")
    for _ in range(2):
        await room.bet(room.bob, 10, "A 9 K 7")

    assert heard == [15, 15]
    assert await room.chips(room.bob) == (1030, 0)
    assert "Ignoring exception in on_blackjack_round" in caplog.text
    never.set()
    room.errors_are_expected = True
    caplog.clear()


async def test_the_manuals_example_runs_as_printed(folder):
    page = (ROOT / "docs" / "extending.md").read_text("utf-8")
    [example] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    (folder / "shift.py").write_text(example, "utf-8")

    async with Room(str(folder / "blackjack.db"), extensions=["shift"]) as room:
        for _ in range(2):
            assert "1,050" in text_of((await room.type(room.bob, "shift")).response)
        for _ in range(3):
            await room.bet(room.bob, 100, "A 9 K 7")
            await room.wait(60)

        assert await room.chips(room.bob) == (1050 + 3 * 150 + 5, 0)
        ledger = private(await room.type(room.alice, "casino ledger", member=room.bob))
        assert "+50 · paid by an extension · Worked a shift" in ledger
        assert ledger.count("First round of the day") == 1
