"""An owner's evening, from a prize role to the end of the season."""

from bot.clock import MINUTE
from tests.cogs.room import answer_of, private, text_of
from tests.cogs.test_shop import ADMIN, change, has, listed
from tests.cogs.test_tournament import open_lobby, press, stack
from tests.features.tournaments.support import ANN_WINS, WIN_PUSH_LOSE


async def test_a_tournament_its_role_a_bar_and_a_seasons_end(room):
    alice, bob, carol, cheat = room.alice, room.bob, room.carol, room.member("Cheat")
    await change(room, room.admin_role.id, permissions=ADMIN.value)
    champion, moderators = room.guild.create_role("Champion"), room.guild.create_role("Mods")
    mod = room.guild.add_member(room.env.create_user("Mod"), roles=[moderators])
    await room.configure(moderator_role=moderators.id)
    await listed(room, champion, purpose="tournament")
    await open_lobby(room, cheat, bob, carol, added="200")
    await press(room, mod, "Start")

    await stack(room, WIN_PUSH_LOSE)
    for member in (cheat, bob, carol):
        await room.bet(member, 500)
    for member in (cheat, bob, carol):
        await press(room, member, "Stand")
    told = private(await room.type(mod, "casino bar", member=cheat, reason="rude", days=1))
    assert "may play out Tournament 1" in told
    assert "Only a bar with no end puts them out" in told
    assert "10 for round 2 is sealed" in private(await room.bet(cheat, 10))
    told = private(await room.type(mod, "casino bar", member=cheat, reason="two accounts"))
    assert "forfeit" in told
    assert "barred" in private(await room.bet(cheat, 10))
    await stack(room, ANN_WINS)
    for member in (bob, carol):
        await room.bet(member, 10)
    for member in (bob, carol):
        await press(room, member, "Stand")
    await room.wait(MINUTE)

    result = text_of(room.channel.history()[-1])
    assert (
        f"#1 Bob 1,010 · wins 500 chips\n#2 Carol 490\nFirst place also gets {champion.mention}"
        in result
    )
    assert [has(room, member, champion) for member in (cheat, bob, carol)] == [False, True, False]

    await open_lobby(room, carol)
    await room.press(
        alice,
        "Start season 2",
        answer_of(await room.type(alice, "casino season", keep_wallets=False)),
    )
    await room.wait(MINUTE)

    *_, lobby, called_off, season = map(text_of, room.channel.history())
    assert "since the season ended" in lobby
    assert "Every fee of 100 chips has been returned" in called_off
    assert "🥇 Bob · 1,400 chips\n🥈 Carol · 900 chips" in season
    assert await room.chips(carol) == (1000, 0)
