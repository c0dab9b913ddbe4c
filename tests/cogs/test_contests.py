"""What entrants read: a challenge's own name, their record, their receipt, and a timed bar."""

import pytest

from bot.clock import HOUR, MINUTE
from bot.runtime.caller import Caller, Member
from tests.cogs.room import private, text_of
from tests.cogs.test_tournament import lowest, open_lobby, press, stack
from tests.features.tournaments.support import ANN_WINS


def seen_by(room, member):
    return "\n".join(text_of(message) for message in room.channel.history(viewer=member))


async def challenge(room, rounds=1):
    await room.configure(min_account_days=0)
    await room.type(room.bob, "blackjack challenge", fee="100", rounds=rounds)
    await press(room, room.carol, "Enter")


async def bob_beats_carol(room):
    await stack(room, ANN_WINS)
    for member in (room.bob, room.carol):
        await room.bet(member, 10)
    for member in (room.bob, room.carol):
        await press(room, member, "Stand")


async def call_off(room, member):
    question = await press(room, member, "Call off")
    asked = private(question)
    await member.click(question.response.message, label="Call off")
    await room.wait(1)
    return asked


async def bar(room, member, seconds):
    admin = Caller(room.place, Member(room.alice.id, "Alice"), "en", f"bar:{seconds}")
    await room.services.admin.bar(admin, Member(member.id, member.name), "", seconds)
    await room.wait(1)


async def test_a_challenge_goes_by_its_own_name_from_its_lobby_to_the_ledger(room):
    await challenge(room)
    shown = [seen_by(room, room.carol), private(await room.type(room.bob, "balance"))]
    shown.append(private(await room.type(room.alice, "casino season", keep_wallets=False)))
    assert "Not over yet: Challenge 1." in shown.pop()
    await press(room, room.bob, "Start")
    shown += [text_of(lowest(room, "Bet")), private(await press(room, room.bob, "My table"))]
    await bob_beats_carol(room)
    shown.append(seen_by(room, room.bob))
    shown.append(private(await press(room, room.bob, "Ranking")))
    shown.append(private(await room.type(room.bob, "blackjack tournaments")))
    shown.append(private(await room.type(room.alice, "casino ledger", member=room.bob)))
    shown.append(private(await room.bet(room.bob)))

    assert [each for each in shown if "tournament" in each.lower()] == []
    assert sum("Challenge 1" in each for each in shown) == len(shown) - 2


async def test_the_log_and_its_channel_name_a_challenge(room):
    log = room.guild.create_text_channel("log")
    await room.configure(log_channel=log.id)
    await challenge(room, rounds=2)
    await press(room, room.alice, "Start")
    barred = private(await room.type(room.alice, "casino bar", member=room.carol))

    assert "Call off Challenge 1?" in await call_off(room, room.alice)

    assert "forfeited Challenge 1" in barred
    assert "tournament" not in seen_by(room, room.bob).lower()
    posted = "\n".join(map(text_of, log.history()))
    for told in (posted, private(await room.type(room.alice, "casino log"))):
        assert "started Challenge 1" in told
        assert "called off Challenge 1" in told


@pytest.mark.parametrize("kind", ["Challenges", "Tournaments"])
async def test_whoever_played_has_a_record_and_whoever_stayed_away_has_none(room, kind):
    absent = room.member("Dan")
    if kind == "Challenges":
        await challenge(room)
    else:
        await open_lobby(room, room.bob, room.carol, rounds=1)
    await press(room, absent, "Enter")
    await press(room, room.alice, "Start")
    await stack(room, "T T T T T 6 6 7")
    for member in (room.bob, room.carol):
        await room.bet(member, 10)
    await room.wait(20)
    await room.wait(MINUTE)

    won = private(await room.type(room.bob, "blackjack stats"))
    lost = private(await room.type(room.bob, "blackjack stats", member=room.carol))

    assert won.endswith(f"All time\n{kind} won 1 of 1")
    assert lost.endswith(f"All time\n{kind} won 0 of 1")
    assert "no rounds" not in (won + lost).lower()
    assert "no rounds yet" in private(await room.type(absent, "blackjack stats"))


async def test_a_timed_bar_keeps_a_sealed_bet_and_refuses_no_typed_one(room):
    await open_lobby(room, room.bob, room.carol, rounds=1)
    await press(room, room.alice, "Start")
    await stack(room, "T T T T T 7")
    await room.bet(room.bob, 500)

    await bar(room, room.bob, HOUR)

    assert "Bob 1,000 ✅" in text_of(lowest(room, "Bet"))
    await room.bet(room.carol, 10)
    assert "barred" not in private(await room.bet(room.bob, 10))
    await room.wait(MINUTE)
    assert "#1 Bob 1,500 · wins 200 chips" in text_of(room.channel.history()[-1])


async def test_a_timed_bar_leaves_an_entrant_their_time_to_bet(room):
    await open_lobby(room, room.bob, room.carol, rounds=1)
    await press(room, room.alice, "Start")
    await stack(room, ANN_WINS)
    await room.bet(room.carol, 10)

    await bar(room, room.bob, HOUR)

    assert "💤" not in seen_by(room, room.carol)
    assert "Bob · bet 200" in private(await room.bet(room.bob, 200))


@pytest.mark.parametrize("how", ["withdrawal", "call-off", "bar", "too few"])
async def test_you_are_in_goes_when_it_is_no_longer_true(room, how):
    await open_lobby(room, room.bob, *([] if how == "too few" else [room.carol]))
    assert "You are in" in seen_by(room, room.bob)

    if how == "withdrawal":
        await press(room, room.bob, "Withdraw")
    elif how == "call-off":
        await call_off(room, room.alice)
    elif how == "bar":
        await bar(room, room.bob, HOUR)
    await room.wait(10 * MINUTE if how == "too few" else 1)

    assert "You are in" not in seen_by(room, room.bob)
    assert ("You are in" in seen_by(room, room.carol)) == (how in ("withdrawal", "bar"))


async def test_you_are_in_goes_before_the_bot_loses_the_means_to_remove_it(room):
    await open_lobby(room, room.bob, minutes=60)

    await room.wait(15 * MINUTE)

    assert "You are in" not in seen_by(room, room.bob)


async def test_withdrawing_on_a_private_copy_keeps_the_copy(room):
    await open_lobby(room)
    copy = (await room.type(room.bob, "blackjack tournaments")).response.message
    entered = await room.bob.click(copy, label="Enter")

    await room.bob.click(entered.response.message, label="Withdraw")
    await room.wait(1)

    assert seen_by(room, room.bob).count("nobody yet") == 2
