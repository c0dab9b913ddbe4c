import discord
import pytest
from discord.ext import commands

from bot.features.exchange.terms import ExchangeTerms, store_terms
from bot.features.exchange.unbelievaboat import UnbelievaBoat
from bot.runtime.caller import Caller, Member, Place
from tests.cogs.room import Room, answer_of, buttons_of, is_table, private, text_of
from tests.standin.unbelievaboat import APP_ID, TOKEN, UnbelievaBoatStandIn
from tests.support.casino import problems_of


@pytest.fixture
async def boat():
    async with UnbelievaBoatStandIn() as boat:
        yield boat


@pytest.fixture
async def casino(tmp_path, boat):
    async with Room(
        str(tmp_path / "blackjack.db"), cash_api=UnbelievaBoat(TOKEN, boat.url)
    ) as room:
        yield room
        assert await problems_of(room.db) == []


async def open_at(casino, rate, label="Open", **more):
    question = answer_of(await casino.type(casino.alice, "casino exchange", rate=rate, **more))
    return await casino.press(casino.alice, label, question)


async def test_an_admin_opens_it_and_then_members_exchange(casino, boat):
    alice, bob = casino.alice, casino.bob
    asked = await casino.type(alice, "casino exchange", rate="2.5", daily_cap="1k")
    assert "closed" in private(await casino.type(bob, "exchange in", amount="10"))
    assert "taken out" not in private(await casino.type(bob, "balance"))
    assert "Only chips that were bought" in private(asked)
    assert len(private(asked).splitlines()) <= 5
    assert buttons_of(answer_of(asked)) == ["Open", "Cancel"]

    opened = await casino.press(alice, "Open", answer_of(asked))

    assert "Open:" in text_of(opened.response)
    assert (await casino.services.cashier.settings(casino.place)).rules.penetration == 0

    assert "Of that, 0 can be taken out" in private(await casino.type(bob, "balance"))
    assert "You can take out 0" in private(await casino.type(bob, "exchange out", amount="all"))
    bought = private(await casino.type(bob, "exchange in", amount="101"))
    assert "40 cash for 100 chips" in bought
    assert "rounded down" in bought
    assert "100 can be taken out" in private(await casino.type(bob, "balance"))
    assert "100 chips for 40 cash" in private(await casino.type(bob, "exchange out", amount="all"))
    assert (await casino.chips(bob), boat.cash[bob.id]) == ((1000, 0), 5000)
    assert "2.5 chips for 1 cash" in private(await casino.type(alice, "casino log"))
    assert "Closed" in private(await casino.type(alice, "casino exchange", rate="0"))


async def test_rules_that_favour_the_player_get_no_button_and_close_an_exchange_at_a_start(casino):
    admin = Caller(casino.place, Member(0, ""), "en", "generous")
    await casino.services.configuration.configure(admin, casino.place, {"blackjack_pays": "2:1"})
    refusal = private(await casino.type(casino.alice, "casino exchange", rate="1"))
    assert f"those of <#{casino.channel.id}> would" in refusal
    guild_id = casino.guild.id
    await casino.db.write(guild_id, lambda tx: store_terms(tx, guild_id, ExchangeTerms(100)))

    await casino.restart()

    assert "Closed" in private(await casino.type(casino.alice, "casino exchange"))
    assert f"<#{casino.channel.id}> favour" in private(
        await casino.type(casino.alice, "casino log")
    )


async def test_moving_a_channel_under_rules_that_add_up_to_favour_the_player_closes_it(casino):
    category, configure = (
        casino.guild.create_category("Lounge"),
        casino.services.configuration.configure,
    )
    server = Place(casino.guild.id)
    for place, changes in (
        (server, {"blackjack_pays": "6:5"}),
        (server._replace(channel_id=category.id), {"blackjack_pays": "3:2"}),
        (casino.place, {"decks": 1}),
    ):
        await configure(Caller(place, Member(0, ""), "en", str(place)), place, changes)
    await open_at(casino, "1")

    await casino.bot.get_channel(casino.channel.id).edit(category=discord.Object(category.id))
    await casino.wait(1)

    assert "Closed" in private(await casino.type(casino.alice, "casino exchange"))


async def test_an_admin_returns_what_a_maximum_balance_cut_off(casino, boat):
    await open_at(casino, "1")
    await casino.type(casino.bob, "exchange in", amount="500")
    boat.fates.append("clamped")
    assert "only 50." in private(await casino.type(casino.bob, "exchange out", amount="500"))

    state = answer_of(await casino.type(casino.alice, "casino exchange"))
    assert "The rest is 450 chips" in text_of(state)
    settled = await casino.press(casino.alice, "Return the rest", state)
    await casino.wait(1)

    assert "Your answer: Return the rest" in text_of(settled.response)
    assert "the rest is back in your wallet" in text_of(casino.channel.history()[-1])
    assert await casino.chips(casino.bob) == (1450, 0)


async def test_a_preset_keeps_its_name_while_the_exchange_shuffles(casino):
    await open_at(casino, "1")

    assert "Standard" in private(await casino.type(casino.alice, "casino settings"))


async def test_opening_keeps_a_cap_that_was_set_after_the_question(casino):
    question = answer_of(await casino.type(casino.alice, "casino exchange", rate="1"))
    await casino.type(casino.alice, "casino exchange", daily_cap="300")

    await casino.press(casino.alice, "Open", question)

    await casino.type(casino.bob, "exchange in", amount="400")
    assert "300 chips a day" in private(await casino.type(casino.bob, "exchange out", amount="301"))


@pytest.mark.parametrize("rate", ["-1", "0.001", "0.333", "half", "1:10", "1.000", "2b"])
async def test_a_rate_that_cannot_be_one_is_refused_with_its_range(casino, rate):
    refusal = private(await casino.type(casino.alice, "casino exchange", rate=rate))

    assert "from 0.01 to 1,000,000,000 with at most two decimals" in refusal


async def test_a_missing_authorisation_gives_its_link(casino, boat):
    await open_at(casino, "1")
    await casino.type(casino.bob, "exchange in", amount="5")
    boat.is_allowed = False

    link = f"https://unbelievaboat.com/applications/authorize?app_id={APP_ID}&guild_id={casino.guild.id}"
    assert link in private(await casino.type(casino.alice, "casino exchange", rate="2"))
    assert link in private(await casino.type(casino.bob, "exchange out", amount="5"))


async def test_the_member_is_told_of_a_doubt_and_of_how_an_admin_settled_it(casino, boat):
    await open_at(casino, "1")
    boat.fates.append("lost")

    told = private(await casino.type(casino.bob, "exchange in", amount="100"))
    assert "is in doubt" in private(await casino.type(casino.bob, "privacy delete"))
    assert "Manage Server" in private(await casino.type(casino.bob, "casino exchange"))
    listed = await casino.type(casino.alice, "casino exchange")
    assert boat.log[0].reason in told
    assert boat.log[0].reason in private(listed)
    settled = await casino.press(casino.alice, "It is in the log", answer_of(listed))
    assert "is settled. Your answer: It is in the log" in text_of(settled.response)
    again = await casino.press(casino.alice, "Back to the exchange", settled.response)
    assert "No transfer is in doubt" in text_of(again.response)

    assert await casino.chips(casino.bob) == (1100, 0)
    assert f"<@{casino.bob.id}>, your transfer has gone through" in text_of(
        casino.channel.last_message
    )
    assert boat.log[0].reason.split()[-1] in text_of(casino.channel.last_message)


@pytest.mark.parametrize(("fate", "news"), [("ok", "as they were"), ("lost", "could not finish")])
async def test_the_member_hears_what_became_of_cash_that_was_put_back_later(
    casino, boat, fate, news
):
    await open_at(casino, "1")
    boat.fates += ["spent", "long429", "long429", fate]
    assert "keeps trying" in private(await casino.type(casino.bob, "exchange in", amount="100"))

    await casino.wait(61)

    assert boat.cash[casino.bob.id] == 0
    assert news in text_of(casino.channel.last_message)


async def test_a_member_who_overdraws_is_told_that_the_cash_is_back(casino, boat):
    await open_at(casino, "1")
    boat.fates.append("spent")

    told = private(await casino.type(casino.bob, "exchange in", amount="100"))

    assert "100 cash has been put back" in told
    assert (await casino.chips(casino.bob), boat.cash[casino.bob.id]) == ((1000, 0), 0)


async def test_bought_chips_are_named_before_a_deletion_a_reset_or_a_new_rate(casino):
    alice, bob = casino.alice, casino.bob
    await open_at(casino, "10")
    assert "bought" not in private(await casino.type(bob, "privacy delete"))
    await casino.type(bob, "exchange in", amount="3000")

    assert "3,000 chips that you bought" in private(await casino.type(bob, "privacy delete"))
    await casino.type(alice, "casino exchange", rate="0")
    assert "3,000 can be taken out" in private(await casino.type(bob, "balance"))
    season = await casino.type(alice, "casino season", keep_wallets=False)
    assert "Bought chips stay" in private(season)
    reopening = private(await casino.type(alice, "casino exchange", rate="2"))
    assert "3,000 chips, which will be worth 1,500 cash (300 at the last rate)" in reopening


async def test_a_hand_says_why_chips_bought_during_it_cannot_double(casino):
    await open_at(casino, "1")
    await casino.stack("6 T 5 T 2")
    await casino.type(casino.bob, "bj", amount="all")

    await casino.type(casino.bob, "exchange in", amount="2000")
    await casino.wait(2)

    [table] = filter(is_table, casino.channel.history())
    assert "mix of bought and free, for: Double" in text_of(table)
    assert "Double" not in buttons_of(table)


@pytest.mark.slow
async def test_a_bet_that_is_too_large_is_offered_the_exchange_while_it_is_open(casino, boat):
    bob = casino.bob
    assert buttons_of(answer_of(await casino.bet(bob, 1500))) == []
    await open_at(casino, "2")
    boat.requests.clear()

    form = await casino.press(bob, "Exchange cash", answer_of(await casino.bet(bob, 1500)))
    assert boat.requests == []

    assert "250 cash for 500 chips" in private(await bob.submit_modal(form, {"amount": "500"}))


@pytest.mark.parametrize("is_barred", [False, True])
async def test_a_result_offers_it_to_one_who_is_left_short_and_may_use_it(casino, is_barred):
    bob = casino.bob
    await open_at(casino, "1")
    await casino.bet(bob, 1000, "T T 7 T")
    if is_barred:
        await casino.type(casino.alice, "casino bar", member=bob)

    await casino.press(bob, "Stand")

    assert ("Exchange cash" in buttons_of(casino.table)) != is_barred
    if not is_barred:
        form = await casino.press(bob, "Exchange cash")
        await bob.submit_modal(form, {"amount": "half"})
        await casino.wait(1)
        assert await casino.chips(bob) == (2500, 0)
        assert "Exchange cash" not in buttons_of(casino.table)


async def test_without_a_token_there_is_no_command_and_nothing_is_shared(room):
    assert [c for c in room.bot.tree.walk_commands() if "exchange" in c.qualified_name] == []
    policy = private(await room.type(room.bob, "privacy info"))
    assert "Never read: your messages" in policy
    assert "Nothing is sold or shared" in policy


async def test_the_policy_tells_of_the_exchange_and_of_other_cogs(casino):
    policy = private(await casino.type(casino.bob, "privacy info"))
    assert "Sent to UnbelievaBoat" in policy
    assert "or shared" not in policy
    assert "Other code" not in policy

    await casino.bot.add_cog(commands.Cog())

    policy = private(await casino.type(casino.bob, "privacy info"))
    assert "Other code" in policy
    assert "Never read" not in policy


async def test_the_policy_tells_of_more_intents(tmp_path):
    intents = discord.Intents(guild_messages=True)
    async with Room(str(tmp_path / "blackjack.db"), intents=intents) as room:
        policy = private(await room.type(room.bob, "privacy info"))

    assert "`guild_messages`" in policy
    assert "can read messages" in policy
    assert "Never read" not in policy
