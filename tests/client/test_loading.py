import asyncio

import discord
import pytest
import simcord

import cogs
from bot.app.diagnostics import missing_intents, plain_discord_errors
from bot.app.errors import SetupError
from bot.client import BlackjackBot
from bot.client.cog import Cog, click, command
from bot.runtime import extensions
from bot.runtime.extensions import OURS, LoadError
from bot.store.connect import connect

HEAD = "import discord\nfrom discord.ext import commands\n"
EMPTY = "async def setup(bot): pass\n"
FOR_1X = "needs `async def setup(bot)` with `await bot.add_cog(...)`"
DAILY = """
async def daily(interaction: discord.Interaction): pass
async def setup(bot):
    command = discord.app_commands.Command(name="daily", description="Mine", callback=daily)
    bot.tree.add_command(command, override=%s)
"""


@pytest.fixture
async def load(folder):
    """Writes these files, with `cogs/` as part of our package, and loads them."""
    db = await connect(str(folder / "blackjack.db"))

    async def load(files, *named, is_clone=True):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(HEAD + text)
        if is_clone:
            cogs.__path__.append(str(folder / "cogs"))
        bot = BlackjackBot(db, extensions=named)
        await bot.load_cogs()
        return bot

    yield load
    await db.close()


async def test_files_packages_and_folders_in_cogs_are_loaded_once_and_after_ours(load):
    files = {
        "cogs/aaa.py": EMPTY,
        "cogs/_helper.py": "",
        "cogs/music/__init__.py": EMPTY,
        "cogs/music/queue.py": "",
        "cogs/more/__init__.py": "",
        "cogs/more/one.py": EMPTY,
        "mine.py": EMPTY,
    }

    bot = await load(files, "mine", "cogs.aaa")

    assert list(bot.extensions)[-4:] == ["cogs.aaa", "cogs.more.one", "cogs.music", "mine"]
    ours = {cog.__module__.split(".")[1] for cog in bot.cogs.values() if isinstance(cog, Cog)}
    assert ours <= {*OURS}


async def test_where_the_bot_is_installed_a_folder_named_cogs_gives_what_is_named(load):
    files = {"cogs/mine.py": EMPTY, "cogs/other.py": EMPTY, "cogs/economy.py": EMPTY}

    bot = await load(files, "cogs.mine", is_clone=False)

    assert {"cogs.mine", "cogs.other"} & {*bot.extensions} == {"cogs.mine"}
    del cogs.__path__[1:]
    with pytest.raises(LoadError, match=r"the module cogs\.economy is Blackjack's own"):
        await load({}, "cogs.economy", is_clone=False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it has no `async def setup(bot)`"),
        ("import not_here", "No module named 'not_here' (aaa.py, line 3)"),
        ("def (", "SyntaxError: invalid syntax (aaa.py, line 3)"),
        ("raise SystemExit('Set MY_KEY')", "Set MY_KEY (aaa.py, line 3)"),
        ("async def setup(bot):\n  raise OSError('two\\nlines')", "two lines (aaa.py, line 4)"),
        ("async def setup(bot): bot.chips = {}", "'chips'"),
        ("def setup(bot): bot.add_cog(commands.Cog())", FOR_1X),
        ("async def setup(bot): bot.add_cog(commands.Cog())", FOR_1X),
        ("async def setup(bot): bot.load_extension('other')", FOR_1X),
        ("async def setup(bot): await None", "TypeError"),
        (DAILY % False, "the command /daily is Blackjack's own"),
        (DAILY % True, "the command /daily is Blackjack's own"),
        (
            "class Shop(commands.Cog): pass\nasync def setup(bot): await bot.add_cog(Shop())",
            "the cog name Shop is Blackjack's own",
        ),
    ],
)
async def test_a_fault_is_one_sentence_that_names_the_extension(load, text, cause):
    with pytest.raises(
        LoadError, match=r"^The extension cogs\.aaa cannot be loaded: .*\.$"
    ) as said:
        await load({"cogs/aaa.py": text})

    assert cause in str(said.value)


@pytest.mark.parametrize("name", ["nowhere", "nowhere.at_all", "cogs.nowhere"])
async def test_one_that_is_not_there_is_named_with_where_it_was_looked_for(load, folder, name):
    with pytest.raises(LoadError, match=f"{name} cannot be loaded: no module") as said:
        await load({}, name)

    assert str(folder) in str(said.value)


async def test_a_setup_that_waits_for_ever_is_named(load, monkeypatch):
    bot = await load({"waits.py": "import asyncio\nasync def setup(bot): await asyncio.Future()"})
    monkeypatch.setattr(extensions, "LOAD_SECONDS", 0)

    with pytest.raises(LoadError, match="waits had not loaded"):
        await asyncio.wait_for(extensions.load_others(bot, ["waits"]), 60)


async def test_a_repeated_click_is_refused_and_leaves_the_first(load):
    class Second(Cog):
        @click("new", "help")
        async def turn(self, ctx): ...

        @command("second")
        async def second(self, ctx): ...

    bot = await load({})
    before = dict(bot.router._routes)

    with pytest.raises(ValueError, match="'help' already has a handler, in Help"):
        await bot.add_cog(Second(bot.services))

    assert (bot.router._routes, bot.get_cog("Second")) == (before, None)


async def test_the_intents_that_an_extension_lacks_are_named(load):
    typed = "async def setup(bot):\n  @bot.command()\n  async def hello(context): pass"

    assert list(missing_intents(await load({}))) == []
    bot = await load({"typed.py": typed}, "typed", "tests.client.ordinary")

    assert list(missing_intents(bot)) == [
        "Commands by mention (hello) are never heard: add guild_messages to DISCORD_INTENTS.",
        "on_member_join in the cog Ordinary is never called: add members to DISCORD_INTENTS.",
    ]


async def test_an_intent_that_discord_has_not_granted_stops_the_start_with_the_cure():
    bot = discord.AutoShardedClient(intents=discord.Intents(guilds=True, members=True))

    with pytest.raises(SetupError, match="Privileged Gateway Intents"), plain_discord_errors():
        await simcord.Env(bot, shard_count=1, approved_intents=discord.Intents.none()).start()
