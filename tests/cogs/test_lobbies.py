"""A lobby's message, while the database or Discord is failing."""

from bot.clock import MINUTE
from bot.ui.live.lobbies import RETRY_SECONDS
from tests.casino.jobs.support import Failing
from tests.cogs.test_announcements import fail, sent_to
from tests.cogs.test_schedule import ask, pings, posts
from tests.cogs.test_tournament import press


def edits(room):
    return [call for call in room.env.http_requests if call.method == "PATCH"]


async def without_writes(room, act):
    """The database takes the act's own write, and then no other for a minute."""
    commits = room.services.commits
    real, commits.db = commits.db, Failing(commits.db, writes=1)
    await act
    for _ in range(12):
        await room.wait(5)
    commits.db = real
    await room.wait(MINUTE)


async def test_one_whose_id_cannot_be_stored_is_posted_once_and_pings_once(room):
    role = room.guild.create_role("Regulars", mentionable=True)
    await room.type(room.alice, "balance")

    await without_writes(room, ask(room, mention=role))

    assert len(posts(room, "Entry fee")) == len(pings(room, "roles")) == 1
    tournament, _ = await room.services.tournaments.find(room.guild.id)
    assert tournament.message_id
    assert not tournament.needs_showing


async def test_one_that_was_an_answer_is_not_posted_again(room):
    await room.type(room.alice, "balance")

    await without_writes(room, ask(room))

    assert len(posts(room, "Entry fee")) == 1


async def test_one_that_cannot_be_marked_as_shown_is_not_edited_again_and_again(room):
    await ask(room)
    await room.wait(1)

    await without_writes(room, press(room, room.bob, "Enter"))

    assert "Bob" in posts(room, "Entry fee")[0]
    assert len(edits(room)) == 1


async def test_a_posting_with_no_answer_is_repeated_with_its_nonce_and_then_redrawn(room):
    role = room.guild.create_role("Regulars", mentionable=True)
    fail(room, room.channel, status=503, times=1)
    await ask(room, mention=role)
    await room.wait(0)

    await room.wait(RETRY_SECONDS)
    await room.wait(RETRY_SECONDS)

    first, second, edit = sent_to(room, room.channel)
    assert first.json["nonce"] == second.json["nonce"]
    assert edit.method == "PATCH"
