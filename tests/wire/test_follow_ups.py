"""What is owed to a message after a commit, through slow answers, lost links and restarts."""

import asyncio
from contextlib import asynccontextmanager

from bot.casino.bank.ledger import Kind
from bot.casino.tables.table import IDLE_SECONDS
from bot.cli.database import opened
from bot.clock import HOUR
from bot.game.chips import CHIP
from bot.runtime.caller import Caller, Member, Place
from bot.store.base import Database
from bot.ui.components import walk
from bot.ui.live.message import ANSWER_SECONDS
from bot.ui.views.table import table_screen
from tests.features.tournaments.support import ANN_WINS
from tests.standin.live import ADMIN, LiveBot
from tests.standin.server import until
from tests.support.shoes import stack_shoe

WIN = "T T T 7"


class Held(Database):
    """Its writes wait until they are released."""

    def __init__(self, real):
        self.real, self.writes, self.released = real, 0, asyncio.Event()

    async def write(self, guild_id, work, *, quick=False):
        self.writes += 1
        await self.released.wait()
        return await self.real.write(guild_id, work, quick=quick)

    async def read(self, work, *, slow=False):
        return await self.real.read(work, slow=slow)

    async def close(self):
        await self.real.close()


def can_stand(message):
    return any(button.partition("@")[0].endswith(":stand") for button in message.buttons)


def now(discord, message):
    return discord.rest.messages[message.id]


def host(player):
    return Caller(Place(player.guild_id, player.channel_id), Member(0, ""), "en", "test")


def labels(discord):
    """Of every button that the channel can press."""
    public = [message for message in discord.rest.messages.values() if not message.is_private]
    return [part["label"] for message in public for part in message.parts if "custom_id" in part]


@asynccontextmanager
async def killed_after_the_prizes(discord, url):
    """Gives a player and the lobby. Discord has had none of the edits that the end calls for."""
    async with LiveBot(discord, url) as bot:
        admin = bot.player(permissions=ADMIN)
        players = [bot.player(channel_id=admin.channel_id, name=name) for name in ("Ann", "Bob")]
        lobby = (await admin.slash("casino tournament", fee="0", rounds=1)).message
        for player in players:
            await player.press(lobby, "Enter")
            await bot.wait(1)
        await admin.press(lobby, "Start")
        await bot.wait(1)
        [place] = await bot.services.tournaments.places()
        await stack_shoe(bot.db, place, ANN_WINS, now=bot.clock.now(), slot=-11)
        for player in players:
            await player.slash("bj", amount="10")
        await bot.wait(1)
        faults = [
            discord.inject("edit_message", status=503),
            discord.inject("edit_answer", status=401, code=50027),
        ]
        await bot.wait(31)
        assert {"Call off", "Stand"} <= set(labels(discord))
    for fault in faults:
        fault.released.set()
    yield players[0], lobby, bot.clock


async def test_a_tournaments_end_is_shown_after_a_restart_however_late(discord, url):
    async with killed_after_the_prizes(discord, url) as (_, lobby, clock):
        await clock.advance(HOUR)
        async with LiveBot(discord, url, clock) as bot:
            await bot.wait(2)

    assert "Under way" not in now(discord, lobby).text
    assert not {"Call off", "Stand"} & set(labels(discord))


async def test_a_click_mends_a_lobby_and_a_table_that_nothing_is_owed_to(discord, url):
    async with killed_after_the_prizes(discord, url) as (ann, lobby, clock):
        bot = LiveBot(discord, url, clock)
        async with opened(url) as db:  # as release 1.1.1 left them
            for sql in ("UPDATE tournaments SET needs_showing = 0", "DELETE FROM tables"):
                await db.write(0, lambda tx, sql=sql: tx.run(sql))
        async with bot:
            [table] = [
                m for m in discord.rest.messages.values() if can_stand(m) and not m.is_private
            ]
            await ann.press(table, "Stand")
            await ann.press(now(discord, lobby), "My table")
            await bot.wait(2)

    assert "This table has closed" in now(discord, table).text
    assert not {"Call off", "Stand"} & set(labels(discord))


async def test_a_result_that_a_restart_cut_off_is_shown_before_its_table_closes(discord, url):
    async with LiveBot(discord, url) as bot:
        ann = bot.player()
        await bot.stack(ann, WIN)
        table = (await ann.slash("bj", amount="10")).message
        fault = discord.inject("edit_message", status=503)
        await bot.wait(301)
    fault.released.set()
    assert can_stand(now(discord, table))

    await bot.clock.advance(2 * IDLE_SECONDS)
    async with LiveBot(discord, url, bot.clock):
        assert not can_stand(now(discord, table))


async def test_an_old_picture_that_lands_last_is_followed_by_one_more_edit(discord, bot):
    ann = bot.player(name="Ann")
    bob = bot.player(channel_id=ann.channel_id, name="Bob")
    await bot.stack(ann, "T T T T T 7")
    await ann.slash("blackjack table")
    for player in (ann, bob):
        await player.slash("bj", amount="10")
    await bot.wait(15)
    table = discord.table_in(ann.channel_id)
    late = discord.inject("edit_message"), discord.inject("edit_answer")
    await bot.services.admin.adjust(host(ann), Kind.GRANT, Member(ann.user_id, "Ann"), CHIP, "")
    await until(lambda: any(fault.hits for fault in late))
    bot.clock._now += 2 * ANSWER_SECONDS

    # Discord applies the newer picture first, and confirms it last.
    unconfirmed = discord.inject("callback", after_effect=True)
    await ann.press(table, "Stand")
    for fault in late:
        fault.released.set()
    await until(lambda: now(discord, table).text.count("⏳") == 2)
    await asyncio.sleep(0.05)
    unconfirmed.released.set()
    await bot.settle()

    stored = await bot.services.tables.find(host(ann).place)
    parts = walk(table_screen(stored, bot.services.card_emoji, bot.clock).to_components())
    assert now(discord, table).text == "\n".join(
        part["content"] for part in parts if "content" in part
    )


async def test_nobody_is_stood_while_their_clicks_cannot_get_through(discord, bot):
    ann = bot.player()
    await bot.stack(ann, WIN)
    await ann.slash("bj", amount="10")
    await bot.wait(2)

    bot.client.dispatch("shard_disconnect", 0)
    await bot.wait(HOUR)
    assert await bot.chips(ann) == (990, 10)
    bot.client.dispatch("shard_resumed", 0)
    await bot.wait(301)

    assert await bot.chips(ann) == (1010, 0)


async def test_message_ids_that_wait_to_be_stored_are_not_queued_again(discord, bot):
    await bot.player().slash("bj", amount="10")
    await bot.settle()
    bot.services.commits.db = slow = Held(bot.db)

    for _ in range(5):
        end = bot.clock.now() + 1
        while bot.clock.ring_next(end):
            await asyncio.sleep(0.01)
    slow.released.set()
    await bot.settle()

    assert slow.writes == 1
