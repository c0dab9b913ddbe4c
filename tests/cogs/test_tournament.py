import pytest

from tests.cogs.room import buttons_of, parts_of, private, text_of
from tests.features.tournaments.support import ANN_WINS
from tests.support.shoes import stack_shoe

FIRST_TABLE = -11


def lowest(room, label):
    return [m for m in room.channel.history() if label in buttons_of(m)][-1]


def channel_text(room):
    return "\n".join(repr(parts_of(message)) for message in room.channel.history())


async def press(room, member, label):
    return await member.click(lowest(room, label), label=label)


async def open_lobby(room, *members, fee="100", rounds=2, **options):
    await room.configure(min_account_days=0)
    await room.type(room.alice, "casino tournament", fee=fee, rounds=rounds, **options)
    for member in members:
        await press(room, member, "Enter")


async def stack(room, cards):
    await stack_shoe(room.db, room.place, cards, now=room.clock.now(), slot=FIRST_TABLE)


async def test_from_the_lobby_to_the_result(room):
    alice, bob, carol = room.alice, room.bob, room.carol
    await open_lobby(room, bob, carol, added="50")
    lobby = text_of(lowest(room, "Enter"))
    assert "Entry fee: 100 chips" in lobby
    assert "250 chips (🥇\xa0250), with 50 from the house" in lobby
    assert "(2 of 70): Bob, Carol" in lobby
    assert "moderator" in private(await press(room, bob, "Start"))
    await press(room, alice, "Start")
    assert "Your stack: 1,000" in private(await press(room, bob, "My table"))
    assert "not in this contest" in private(await press(room, alice, "Bet"))

    await stack(room, ANN_WINS)
    assert "377 for round 1 is sealed" in private(await room.bet(bob, 377))
    assert "Bob 1,000 ✅\nCarol 1,000" in text_of(lowest(room, "Bet"))
    assert " 377" not in channel_text(room)
    await carol.submit_modal(await press(room, carol, "Bet"), {"amount": "half"})
    assert buttons_of(lowest(room, "Stand")) == ["Hit", "Stand", "Double", "Split", "Surrender"]
    assert "not in this round at this table" in private(await press(room, alice, "Stand"))
    for member in (bob, carol):
        await press(room, member, "Stand")

    shown = text_of(lowest(room, "Bet"))
    assert "#1 Bob 1,377\n#2 Carol 500" in shown
    assert "Final round (2 of 2): place your bets" in shown
    assert "Balance" not in shown
    await stack(room, ANN_WINS)
    for member in (bob, carol):
        await room.bet(member, 10)
    await room.restart()
    for member in (bob, carol):
        await press(room, member, "Stand")

    result = "#1 Bob 1,387 · wins 250 chips\n#2 Carol 490"
    assert result in text_of(room.channel.history()[-1])
    assert "Next" not in text_of(room.channel.history()[-2])  # no shoe is to come
    assert await room.chips(bob) == (1150, 0)
    assert {label for m in room.channel.history() for label in buttons_of(m)} == {"Ranking"}
    assert result in private(await room.type(carol, "blackjack tournaments"))
    assert "Carol 490 👈" in private(await press(room, carol, "Ranking"))


async def test_a_moderator_runs_one_but_adds_no_chips(room):
    role = room.guild.create_role("Moderator")
    mod = room.guild.add_member(room.env.create_user("Mod"), roles=[role])
    await room.configure(moderator_role=role.id, min_account_days=0)
    terms = {"fee": "10", "rounds": 1}

    assert "moderator" in private(await room.type(room.bob, "casino tournament", **terms))
    refusal = private(await room.type(mod, "casino tournament", **terms, added="5"))
    assert "Adding to the pool" in refusal
    await room.type(mod, "casino tournament", **terms)
    await press(room, room.bob, "Enter")
    question = await press(room, mod, "Call off")
    await mod.click(question.response.message, label="Call off")

    assert await room.chips(room.bob) == (1000, 0)
    lobby, notice = map(text_of, room.channel.history())
    assert "A moderator called it off. Every fee of 10 chips has been returned." in lobby
    assert "A moderator called it off" in notice
    assert "called off Tournament 1" in private(await room.type(mod, "casino log"))


@pytest.mark.parametrize("fee", ["all", "10%", "1.5", "lots"])
async def test_a_fee_that_is_no_whole_number_opens_nothing(room, fee):
    assert private(await room.type(room.alice, "casino tournament", fee=fee, rounds=1))

    assert "no tournament yet" in private(await room.type(room.bob, "blackjack tournaments"))


async def test_a_deleted_lobby_is_posted_again_and_a_deleted_channel_returns_the_fees(room):
    await open_lobby(room, room.bob, room.carol)
    await (
        room.bot.get_channel(room.channel.id).get_partial_message(lowest(room, "Enter").id).delete()
    )

    await room.wait(600)
    assert "Under way" in text_of(lowest(room, "My table"))
    await room.bot.get_channel(room.channel.id).delete()
    await room.env.settle()

    assert await room.chips(room.bob) == (1000, 0)


async def test_past_tournaments_can_be_paged_through(room):
    await open_lobby(room, room.bob)
    await room.wait(600)
    await open_lobby(room, fee="0")

    newest = await room.type(room.bob, "blackjack tournaments")
    assert "Entry is free" in private(newest)
    earlier = await room.bob.click(newest.response.message, label="Previous")

    assert "since it needs 2 entrants" in text_of(earlier.response)


async def test_a_moderator_who_plays_is_not_offered_the_call_off_that_an_admin_is(room):
    role = room.guild.create_role("Moderator")
    mod = room.guild.add_member(room.env.create_user("Mod"), roles=[role])
    await room.configure(moderator_role=role.id)
    await open_lobby(room, mod, room.alice)
    assert "In play as entry fees: 100 chips" in private(await room.type(mod, "balance"))
    await press(room, mod, "Start")

    assert "No shoe has ended at this" in private(await room.type(mod, "blackjack verify"))
    assert "that you are in" in private(await press(room, mod, "Call off"))
    question = await press(room, room.alice, "Call off")
    await room.alice.click(question.response.message, label="Call off")

    assert "over, so nothing was staked" in private(await room.type(mod, "bj", amount="all"))
    assert await room.chips(mod) == (1000, 0)


async def test_a_seasons_confirmation_warns_of_an_open_tournament(room):
    options = {"keep_wallets": False}
    assert "⚠️" not in private(await room.type(room.alice, "casino season", **options))
    await open_lobby(room)

    question = private(await room.type(room.alice, "casino season", **options))

    assert "Not over yet: Tournament 1." in question
    keeping = await room.type(room.alice, "casino season")
    assert "⚠️" not in private(keeping)


async def test_a_free_lobby_promises_no_pool_and_a_refusal_no_button_of_a_moderators(room):
    await open_lobby(room, fee="free")

    lobby = text_of(lowest(room, "Enter"))
    assert "(0 of 70): nobody yet" in lobby
    assert "pool" not in lobby

    async def challenge(fee):
        return private(await room.type(room.bob, "blackjack challenge", fee=fee, rounds=1))

    assert (await challenge("10")).endswith("number:1` shows it.")
    assert (await challenge("all")).startswith("`all` is not a whole number")
