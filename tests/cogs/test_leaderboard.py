from bot.features.leaderboard.member_names import ANSWER_SECONDS
from bot.game.chips import CHIP
from bot.runtime.caller import Caller, Member
from tests.cogs.room import buttons_of, private, text_of
from tests.support.points import count_as_regulars


async def board(room):
    return await room.board(room.alice)


async def rows(room):
    return text_of(await board(room)).splitlines()[1:-1]


async def test_an_import_shows_names_and_leaves_out_those_who_are_not_in_the_server(room):
    host = Caller(room.place, Member(0, ""), "en", "import")
    balances = {room.bob.id: 5 * CHIP, room.env.create_user("Stranger").id: 9 * CHIP}
    await room.services.balances.set_all(host, balances)

    assert await rows(room) == ["🥇 Bob · 5 chips"]


async def test_a_member_who_leaves_is_off_the_board_until_they_use_the_bot_again(room):
    await room.type(room.bob, "daily")
    assert await rows(room) == ["🥇 Bob · 1,500 chips"]

    room.guild.remove_member(room.bob)
    await room.wait(ANSWER_SECONDS)
    assert "Nobody is on this board" in text_of(await board(room))

    await room.type(room.guild.add_member(room.bob.user), "help")
    assert await rows(room) == ["🥇 Bob · 1,500 chips"]


async def test_nobody_is_taken_for_gone_when_discord_fails(room):
    await room.type(room.bob, "daily")
    path = f"/guilds/{room.guild.id}/members/{room.bob.id}"

    for status, code in (503, 0), (404, 10004):
        room.env.inject_error("GET", path, status=status, code=code, times=1)
        await room.wait(ANSWER_SECONDS)
        assert await rows(room) == ["🥇 Bob · 1,500 chips"]

    assert sum(call.path == path for call in room.env.http_requests) == 2


async def test_any_command_stores_a_new_name_even_one_that_is_refused(room):
    await room.type(room.bob, "daily")
    assert await rows(room) == ["🥇 Bob · 1,500 chips"]
    room.env.backend.get_member(room.guild.id, room.bob.id).nick = "Robert"

    assert "claimed your free" in private(await room.type(room.bob, "daily"))

    assert await rows(room) == ["🥇 Robert · 1,500 chips"]


async def test_a_board_is_posted_without_buttons_and_not_twice_in_a_minute(room):
    await room.bet(room.bob, 10, "A 9 T 7")
    week = (await room.press(room.alice, "Net this week", await board(room))).response

    await room.press(room.alice, "Post to channel", week)

    posted = room.channel.history(viewer=room.carol)[-1]
    assert text_of(posted).startswith("## Net this week")
    assert text_of(posted).endswith("🥇 Bob · +15\n-# Posted by Alice")
    assert buttons_of(posted) == []
    assert "just posted" in private(await room.press(room.alice, "Post to channel", week))


async def test_a_barred_member_cannot_post_a_board(room):
    await room.type(room.carol, "daily")
    shown = await room.board(room.bob)
    await room.type(room.alice, "casino bar", member=room.bob)

    assert "barred you" in private(await room.press(room.bob, "Post to channel", shown))


async def test_a_seasons_announcement_counts_a_tie_that_is_too_long_to_list(room):
    host = Caller(room.place, Member(0, ""), "en", "import")
    await room.bet(room.bob, 10, "A 9 T 7")
    crowd = [room.member(f"Member {number}") for number in range(12)]
    await room.services.balances.set_all(host, {each.id: 5000 * CHIP for each in crowd})
    await count_as_regulars(room)

    await room.services.seasons.end(host._replace(request="end"), 1, keep_wallets=False)
    await room.wait(1)

    told = text_of(room.channel.history()[-1])
    assert "🥇 12 members, tied · 5,000 chips" in told
    assert "Member" not in told
