import discord
import pytest

from bot.casino.announcements import announce, guilds_with_announcements
from bot.clock import DAY
from bot.game.chips import CHIP
from bot.runtime.caller import Caller, Member, Place
from bot.ui.live.announcer import PAUSE_SECONDS
from tests.cogs.room import text_of


@pytest.fixture
def news(room):
    return room.guild.create_text_channel("news")


async def store(room, channel, *amounts):
    async def work(tx):
        place = Place(room.guild.id, channel.id)
        members = [Member(room.bob.id, "@everyone"), Member(room.carol.id, "Carol")]
        for chips in amounts:
            await announce(tx, place, "gift", "en", room.clock.now(), members, amount=chips * CHIP)

    await room.services.commits.write(room.guild.id, work)


async def post(room, channel, *amounts):
    await store(room, channel, *amounts)
    await room.wait(0)


def posted(channel):
    return [int(text_of(m).split(" gave ")[1].split()[0]) for m in channel.history()]


def sent_to(room, channel):
    return [call for call in room.env.http_requests if f"{channel.id}/messages" in call.path]


def fail(room, channel, **error):
    room.env.inject_error("POST", f"/channels/{channel.id}/messages", **error)


async def test_announcements_are_posted_once_in_order_and_ping_nobody(room, news):
    await post(room, news, 5, 6, 7)
    await room.restart()
    await room.wait(PAUSE_SECONDS)

    assert posted(news) == [5, 6, 7]
    bodies = [call.json for call in sent_to(room, news)]
    assert [body["allowed_mentions"] for body in bodies] == [{"parse": []}] * 3
    assert len({body["nonce"] for body in bodies if body["enforce_nonce"]}) == 3


@pytest.mark.parametrize("in_thread", [False, True])
async def test_an_announcement_follows_the_settings_of_its_category(room, in_thread):
    category = room.guild.create_category("Japan")
    channel = room.guild.create_text_channel("news", category=category)
    await room.env.settle()
    if in_thread:
        public = discord.ChannelType.public_thread
        await room.bot.get_channel(channel.id).create_thread(name="results", type=public)
        await room.env.settle()
        [channel] = channel.threads
    host = Caller(room.place, Member(0, ""), "en", "test")
    changes = {"language": "ja", "chip_name": "gems"}
    await room.services.configuration.configure(host, Place(room.guild.id, category.id), changes)

    await post(room, channel, 5)

    [gift] = map(text_of, channel.history())
    assert "gems" in gift
    assert " gave " not in gift


async def test_what_was_stored_before_a_crash_is_posted_after_it(room, news):
    await store(room, news, 5)

    await room.restart(after=2 * DAY)
    await room.wait(0)

    assert posted(news) == [5]


async def test_an_outage_delays_one_channel_and_the_retry_has_the_same_nonce(room, news):
    fail(room, news, status=503, times=1)
    await post(room, news, 5, 6)
    await post(room, room.channel, 7)
    assert (posted(news), posted(room.channel)) == ([], [7])

    await room.wait(PAUSE_SECONDS)

    assert posted(news) == [5, 6]
    first, second, _ = (call.json["nonce"] for call in sent_to(room, news))
    assert first == second


async def test_one_that_cannot_be_deleted_yet_is_not_posted_again(room, news):
    room.services.db.pause(room.guild.id, "a job", "import")
    await store(room, news, 5)

    for _ in range(3):
        await room.wait(PAUSE_SECONDS)
    room.services.db.resume(room.guild.id, "a job")
    await room.wait(PAUSE_SECONDS)

    assert len(sent_to(room, news)) == 1
    assert await room.db.read(guilds_with_announcements) == []


async def test_a_channel_that_refuses_is_asked_at_most_once_a_minute(room, news):
    fail(room, news, status=403, code=50013, times=2)
    await post(room, news, 5, 6)
    await post(room, news, 7)
    assert len(sent_to(room, news)) == 1

    for _ in range(3):
        await room.wait(PAUSE_SECONDS)
    assert len(sent_to(room, news)) == 2

    await post(room, news, 8)
    assert posted(news) == [8]


async def test_a_deletion_takes_the_member_out_of_what_is_still_waiting(room, news):
    fail(room, news, status=503, times=1)
    await post(room, news, 5)
    asked = await room.type(room.carol, "privacy delete")
    await room.press(room.carol, "Delete my data", asked.response)

    await room.wait(PAUSE_SECONDS)

    assert text_of(news.history()[0]).endswith("gave 5 chips to Someone")
