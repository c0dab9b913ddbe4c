import discord

from bot.casino.jobs.runner import RETRY_SECONDS
from bot.clock import DAY
from tests.casino.jobs.support import Failing
from tests.cogs.room import answer_of, buttons_of, private, text_of
from tests.support.points import count_as_regulars


async def ask(room, **options):
    return answer_of(await room.type(room.alice, "casino season", **options))


async def confirm(room, label, **options) -> str:
    return text_of(answer_of(await room.press(room.alice, label, await ask(room, **options))))


async def win(room, member, bet):
    await room.bet(member, bet, "T T T 7")
    await room.press(member, "Stand")
    await room.wait(600)
    await count_as_regulars(room)


def announced(room) -> list[str]:
    return [text for message in room.channel.history() if "🏆" in (text := text_of(message))]


async def test_a_season_ends_on_its_date_and_its_winners_are_announced_once(room):
    await win(room, room.bob, 50)
    await win(room, room.carol, 20)
    ends = int(room.clock.now()) + DAY

    assert f"ends on <t:{ends}:f>" in await confirm(
        room, "Set the end date", ends="1d", keep_wallets=False, prize="chips"
    )
    await room.restart(after=DAY - 60)
    await room.wait(59)
    assert not announced(room)
    await room.wait(1)
    await room.restart()
    await room.wait(60)

    [post] = announced(room)
    assert post.splitlines()[:5] == [
        "## 🏆 Season 1 is over",
        "The season is won by chips.",
        "Chips",
        "🥇 Bob · 1,050 chips",
        "🥈 Carol · 1,020 chips",
    ]
    assert "everyone starts again with 1,000 chips." in post
    assert await room.chips(room.bob) == (1000, 0)
    assert f"set the season to end on <t:{ends}:f>" in private(
        await room.type(room.alice, "casino log")
    )


async def test_wallets_are_kept_unless_the_admin_says_otherwise(room):
    await win(room, room.bob, 50)

    await confirm(room, "Start season 2")

    assert await room.chips(room.bob) == (1050, 0)
    assert "Everyone keeps their chips" in announced(room)[0]
    assert "Nobody is on this board" in text_of(await room.board(room.carol))


async def test_moving_a_date_goes_on_keeping_the_wallets_and_a_date_can_be_removed(room):
    await confirm(room, "Set the end date", ends="1d")

    moved = await confirm(room, "Set the end date", ends=f"<t:{int(room.clock.now()) + 600}>")
    assert "Everyone keeps their chips" in moved
    assert buttons_of(await ask(room)) == ["Remove the end date", "Start season 2", "Cancel"]
    assert "no end date now" in await confirm(room, "Remove the end date")
    await room.wait(DAY)

    assert not announced(room)


async def test_a_scheduled_reset_stays_one_until_keep_wallets_changes_the_plan(room):
    ends = int(room.clock.now()) + DAY
    await confirm(room, "Set the end date", ends="2d", keep_wallets=False)
    assert "every wallet goes back" in await confirm(room, "Set the end date", ends=f"<t:{ends}>")
    assert "now?\nEveryone keeps their chips" in text_of(await ask(room))

    asked = await ask(room, keep_wallets=True)

    assert buttons_of(asked) == ["Set the end date", "Cancel"]
    changed = text_of(answer_of(await room.press(room.alice, "Set the end date", asked)))
    assert f"ends on <t:{ends}:f>" in changed
    assert "Everyone keeps their chips" in changed


async def test_a_reset_in_a_lobby_is_refused_before_it_is_offered(room):
    await room.type(room.alice, "casino tournament", fee="10", rounds=1, minutes=2000)

    assert "would call off the contest" in text_of(await ask(room, ends="1d", keep_wallets=False))


async def test_a_date_that_cannot_be_read_gets_examples(room):
    assert "`in 2 weeks`" in text_of(await ask(room, ends="soon"))


async def test_a_confirmation_whose_time_has_passed_ends_nothing(room):
    asked = await ask(room, ends=f"<t:{int(room.clock.now()) + 60}>")
    await room.wait(120)

    assert "already passed" in private(await room.press(room.alice, "Set the end date", asked))


async def test_a_member_who_has_left_does_not_win(room):
    await win(room, room.bob, 50)
    await win(room, room.carol, 20)
    room.guild.remove_member(room.bob)

    await confirm(room, "Start season 2")

    assert "🥇 Carol" in announced(room)[0]
    assert "Bob" not in announced(room)[0]


async def test_a_season_that_is_cut_off_tells_its_server_to_wait_and_then_ends(room):
    await win(room, room.bob, 50)
    await win(room, room.carol, 20)
    asked = await ask(room, keep_wallets=False)
    await room.services.leaderboard.check_leaders(room.guild.id)
    room.services.jobs.rows_per_batch = 1
    room.services.commits.db = Failing(room.db, writes=1)

    await room.press(room.alice, "Start season 2", asked)

    room.services.commits.db = room.db
    for command in ("balance", "leaderboard", "daily"):
        assert "A new season is being set up" in private(await room.type(room.bob, command))
    await room.wait(RETRY_SECONDS)
    assert "1,000 chips" in private(await room.type(room.bob, "balance"))
    assert len(announced(room)) == 1


async def test_members_see_the_end_date_on_the_leaderboard(room):
    ends = int(room.clock.now()) + DAY
    assert "season ends" not in text_of(await room.board(room.bob, "Season"))

    await confirm(room, "Set the end date", ends=f"<t:{ends}>")

    assert f"The season ends <t:{ends}:R>" in text_of(await room.board(room.bob, "Season"))


async def test_no_announcement_is_promised_where_the_bot_cannot_post(room):
    muted = discord.PermissionOverwrite(send_messages=False)
    room.channel = room.guild.create_text_channel(
        "muted", overwrites={room.guild.default_role: muted}
    )

    assert "will not be announced" in text_of(await ask(room))
    assert "Send Messages" in text_of(await ask(room, ends="1d"))


async def test_a_loss_wins_no_medal(room):
    await win(room, room.bob, 50)
    await room.bet(room.carol, 20, "T T 7 T")
    await room.press(room.carol, "Stand")
    await count_as_regulars(room)

    await confirm(room, "Start season 2")
    await room.wait(1)

    [post] = announced(room)
    assert post.count("Carol") == 1  # for the chips that she has left
    assert "Carol · 980" in post


async def test_a_season_won_by_net_winnings_says_so_and_leads_with_that_board(room):
    await room.type(room.carol, "daily")
    await win(room, room.bob, 50)

    await confirm(room, "Start season 2", prize="net")
    await room.wait(60)

    [post] = announced(room)
    assert post.splitlines()[1:6] == [
        "The season is won by net winnings.",
        "Net winnings",
        "🥇 Bob · +50",
        "Chips",
        "🥇 Carol · 1,500 chips",
    ]
