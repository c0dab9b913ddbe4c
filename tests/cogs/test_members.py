import json
import re
from datetime import datetime, timedelta

from bot.ui.i18n import translator_for
from tests.cogs.room import answer_of, buttons_of, private, text_of

DAY = 86_400


async def test_daily_builds_a_streak_and_tops_up_a_broke_player(room):
    assert "500 chips" in private(await room.type(room.bob, "daily"))
    assert "claimed your free chips already" in private(await room.type(room.bob, "daily"))
    await room.wait(DAY)
    assert "550 chips, and now have 2,050.\nDay 2" in private(await room.type(room.bob, "daily"))

    await room.bet(room.bob, "all", "T A 9 T")
    await room.press(room.bob, "No thanks")

    assert "`/daily` has 100 for you now" in private(await room.bet(room.bob, 1))
    assert "top-up of 100 chips" in private(await room.type(room.bob, "daily"))
    refused = await room.type(room.bob, "give", member=room.carol, amount="100")
    assert "for playing with" in private(refused)


async def test_a_gift_is_public_and_never_to_oneself_or_a_bot(room):
    robot = room.guild.add_member(room.env.create_user("Robot", bot=True))

    async def give(to):
        return await room.type(room.bob, "give", member=to, amount="2.5")

    assert "yourself" in private(await give(room.bob))
    assert "bots do not play" in private(await give(robot))
    assert "not in this server" in private(await give(room.env.create_user("Stranger")))
    await give(room.carol)

    assert text_of(room.channel.history(viewer=room.alice)[-1]) == "🎁 Bob gave Carol 2.5 chips."
    theirs = await room.type(room.bob, "balance", member=room.carol)
    assert private(theirs) == "Carol has 1,002.5 chips.\nNumber 1 on the chips leaderboard."


async def test_the_leaderboard_pages_switches_and_always_shows_your_rank(room):
    await room.bet(room.bob, 10, "A 9 T 7")
    for number in range(11):
        await room.type(room.member(f"Rich {number}"), "daily")

    board = await room.board(room.bob)
    assert "Bob" not in text_of(board)
    assert "You are number 12, with 1,015 chips." in text_of(board)
    assert "`12` Bob" in text_of((await room.press(room.bob, "Next", board)).response)
    assert "🥇 Bob · +15" in text_of((await room.press(room.bob, "Net winnings", board)).response)
    assert "🥇 Bob · 15" in text_of((await room.press(room.bob, "Biggest win", board)).response)


async def test_help_lists_admins_commands_only_to_admins(room, language):
    tr = translator_for(language)
    bet = f"`/{tr('command.blackjack.name')} {tr('command.blackjack.bet.name')}`"
    casino = f"`/{tr('command.casino.name')} "

    for_bob, for_alice = [private(await room.type(m, "help")) for m in (room.bob, room.alice)]

    assert bet in for_bob
    assert casino not in for_bob
    assert casino in for_alice


async def test_a_member_reads_the_policy_and_downloads_their_data(room):
    await room.bet(room.bob, 10, "A 9 T 7")

    policy = private(await room.type(room.bob, "privacy info"))
    assert "erased after 30 days" in policy
    assert "phrases in past shuffles stay" in policy
    (file,) = answer_of(await room.type(room.bob, "privacy download")).attachments
    data = json.loads(await file.read())

    assert (data["wallet"]["name"], data["wallet"]["balance"]) == ("Bob", 1015)
    assert data["rounds"][0]["bets"] == [10]


async def test_deletion_needs_a_confirmation_and_gives_no_fresh_start(room):
    await room.bet(room.bob, 10, "T T T 7")
    asked = answer_of(await room.type(room.bob, "privacy delete"))
    assert "chips on a table" in private(await room.press(room.bob, "Delete my data", asked))
    await room.press(room.bob, "Stand")
    cancelled = await room.press(room.bob, "Cancel", asked)
    assert buttons_of(cancelled.response) == []
    assert await room.chips(room.bob) == (1010, 0)

    asked = answer_of(await room.type(room.bob, "privacy delete"))
    await room.press(room.bob, "Delete my data", asked)

    assert await room.chips(room.bob) == (0, 0)
    await room.type(room.carol, "blackjack table")
    assert "Last round: Someone" in room.shown


async def test_no_admin_can_lift_a_break(room):
    asked = answer_of(await room.type(room.bob, "privacy break", days=2))
    await room.press(room.bob, "Start my break", asked)

    await room.type(room.alice, "casino unbar", member=room.bob)

    assert "on a break" in private(await room.bet(room.bob))
    await room.wait(2 * DAY)
    await room.bet(room.bob)
    assert "Bob" in room.shown


async def test_a_download_has_dates_and_the_amounts_of_what_admins_did(room):
    await room.bet(room.bob, 10, "A 9 T 7")
    await room.type(room.bob, "daily")
    await room.type(room.alice, "casino grant", member=room.bob, amount="12.5", reason="a prize")
    await room.type(room.alice, "casino bar", member=room.bob, days=2)

    (file,) = answer_of(await room.type(room.bob, "privacy download")).attachments

    text = (await file.read()).decode()
    grant, bar = json.loads(text)["admin_acts_on_you"]
    assert grant["amount"] == 12.5
    assert datetime.fromisoformat(bar["until"]) - datetime.fromisoformat(bar["at"]) == timedelta(2)
    assert re.findall(r'"\w+": \d{10}\b', text) == []
