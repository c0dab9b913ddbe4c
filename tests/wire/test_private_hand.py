import pytest

from bot.casino.tables.table import AWAY_SECONDS
from bot.clock import MINUTE
from bot.ui.live.tokens import TOKEN_SECONDS
from cogs.hand import SHARE_EVERY_SECONDS
from tests.standin.live import ADMIN, LiveBot
from tests.standin.server import PATIENCE_SECONDS
from tests.support.shoes import stack_shoe
from tests.wire.group import BOTH_WIN, bet, deal, labels, members, press, private, public

WIN = "T T T 7"
FIRST_TABLE = -11


@pytest.fixture
def ann(bot):
    return bot.player(name="Ann")


@pytest.fixture
def bob(bot, ann):
    return bot.player(name="Bob", channel_id=ann.channel_id)


async def solo(bot, player, cards, amount="10"):
    await bot.stack(player, cards, solo=True)
    message = (await player.slash("blackjack solo", amount=amount)).message
    await bot.settle()
    return message


async def test_a_receipt_becomes_the_hand_and_then_the_result(bot, ann, bob):
    await bot.stack(ann, "8 T T 8 9 7")
    await ann.slash("blackjack table")
    receipt = await bet(bot, ann)
    await bet(bot, bob)
    assert receipt.is_private
    assert "Play solo" in labels(receipt)

    await bot.wait(15)
    assert ann.hand.id == receipt.id
    assert f"<t:{int(bot.clock.now()) + 30}:R>" in ann.hand.text
    assert ">: Bob\N{NO-BREAK SPACE}19" in ann.hand.text
    assert ("Split" in labels(ann.hand), "Split" in labels(bob.hand)) == (True, False)

    await press(bot, ann, "Stand")
    assert "Waiting for **Bob**" in ann.hand.text
    await press(bot, bob, "Stand")

    assert private(ann) == [ann.hand]
    assert ann.hand.id == receipt.id
    assert "Lost 10 chips" in ann.hand.text
    assert "Won 10 chips" in bob.hand.text
    await press(bot, ann, "Bet again")
    assert await bot.chips(ann) == (980, 10)
    assert "Place your bets" in bob.hand.text


async def test_a_move_on_either_shows_on_both_and_costs_the_others_no_edit(bot, discord, ann, bob):
    await deal(bot, "2 T T 3 T 7 4 5", ann, bob)
    bobs = bob.hand

    await press(bot, ann, "Hit")
    assert "> 9\n" in public(ann)[-1].text
    await press(bot, ann, "Hit", public(ann)[-1])

    assert "> 14\n" in ann.hand.text
    assert bob.hand is bobs


async def test_a_stale_hand_changes_nothing_and_is_mended_where_it_is(bot, discord, ann, bob):
    await deal(bot, "2 T T 3 T 7 4 5", ann, bob)
    old = ann.hand
    await press(bot, ann, "Hit")
    discord.rest.messages[old.id] = old

    await press(bot, ann, "Hit")

    assert private(ann) == [ann.hand]
    assert "> 9\n" in ann.hand.text
    assert "moved on" in ann.hand.text


@pytest.mark.parametrize("command", ["bj", "blackjack solo", "blackjack table"])
@pytest.mark.parametrize("is_solo", [False, True], ids=["in a group", "solo"])
async def test_a_command_brings_an_open_hand_down_and_stakes_nothing(
    bot, ann, bob, command, is_solo
):
    await (solo(bot, ann, WIN) if is_solo else deal(bot, BOTH_WIN, ann, bob))
    posted = [message.id for message in public(ann)]

    for _ in range(2):
        bob.chat()
        await ann.slash(command, **({} if "table" in command else {"amount": "100"}))
        await bot.settle()
        assert private(ann) == [ann.screen[-1]]

    assert [message.id for message in public(ann)] == posted
    assert await bot.chips(ann) == (990, 10)
    await press(bot, ann, "Stand")


@pytest.mark.parametrize("asked_on", [private, public])
async def test_a_hint_is_on_the_hand_until_its_next_move(bot, ann, bob, asked_on):
    await deal(bot, "2 T T 3 T 7 4", ann, bob)

    await press(bot, ann, "Hint", asked_on(ann)[-1])
    await press(bot, bob, "Stand")
    assert private(ann) == [ann.hand]
    assert "**Hit** is best" in ann.hand.text

    assert "is best" not in (await press(bot, ann, "Hit")).text


async def test_leaving_by_command_is_told_on_the_hand(bot, ann, bob):
    await deal(bot, BOTH_WIN, ann, bob)

    await ann.slash("blackjack leave")
    await bot.settle()

    assert private(ann) == [ann.hand] == ann.screen[-1:]
    assert "The next round will not wait for you" in ann.hand.text


async def test_a_solo_table_is_private_and_a_move_is_one_call(bot, discord, ann):
    await solo(bot, ann, WIN)
    before = discord.rest.calls.total()

    await press(bot, ann, "Stand")
    await bot.wait(MINUTE)

    assert discord.rest.calls.total() == before + 1
    assert public(ann) == []
    assert "Won 10 chips" in ann.hand.text


async def test_an_admin_can_make_solo_tables_public_and_those_play_on_afterwards(bot, ann):
    await bot.configure(public_solo=True)
    table = await solo(bot, ann, WIN)
    await bot.configure(public_solo=False)

    result = await press(bot, ann, "Stand", table)
    await bot.stack(ann, WIN, solo=True)
    again = await press(bot, ann, "Bet again", result)
    await bot.wait(5 * MINUTE)

    assert (table.is_private, again.id, private(ann)) == (False, table.id, [])
    assert "Time ran out" in ann.screen[-1].text
    assert (await bet(bot, ann)).is_private


async def test_a_solo_hand_whose_answer_is_lost_waits_for_the_next_command(bot, discord, ann):
    discord.inject("callback", status=404, code=10062, times=1)
    ann.patience = 0.2

    with pytest.raises(TimeoutError):
        await solo(bot, ann, WIN)
    await bot.wait(MINUTE)
    assert ann.screen == []

    ann.patience = PATIENCE_SECONDS
    hand = await bet(bot, ann)
    assert (hand.is_private, "Stand" in labels(hand)) == (True, True)
    assert await bot.chips(ann) == (990, 10)


async def test_share_posts_a_result_within_its_limit(bot, ann):
    await solo(bot, ann, "A 9 T 7")

    shared = await press(bot, ann, "Share")
    refused = await press(bot, ann, "Share")
    await bot.wait(SHARE_EVERY_SECONDS)
    await press(bot, ann, "Share")

    assert ("Won 15 chips" in shared.text, shared.controls) == (True, {})
    assert "just posted" in refused.text
    assert len(public(ann)) == 2


async def test_the_coachs_line_is_opt_in_and_follows_the_answer(bot, ann):
    async def stand_on_twelve():
        await solo(bot, ann, "T 9 2 T", "100")
        return await press(bot, ann, "Stand")

    await stand_on_twelve()
    assert "🎓" not in ann.hand.text
    await ann.slash("blackjack coach")

    answer = await stand_on_twelve()

    assert "🎓" not in answer.text
    assert "With hard 12 against 9, **Hit** was best. Stand costs" in ann.hand.text
    await bot.stack(ann, WIN, solo=True)
    assert "🎓" not in (await press(bot, ann, "Bet again")).text


async def test_a_solo_bet_says_that_it_gave_up_a_waiting_seat(bot, discord, ann, bob):
    await bot.configure(public_solo=True)
    old = await solo(bot, ann, "A 9 T 7")
    await bob.slash("blackjack table")
    form = await press(bot, ann, "Join", public(ann)[-1])
    await ann.submit(form, amount="50")
    await bet(bot, ann, "60")
    await bot.stack(ann, WIN, solo=True)

    dealt = await press(bot, ann, "Bet again", old)

    assert "its seat is given up" in dealt.text
    assert not any("60" in message.text.partition("-#")[0] for message in private(ann))
    assert await bot.chips(ann) == (1005, 10)


@pytest.mark.parametrize("is_solo", [False, True], ids=["at the channel's table", "solo"])
async def test_the_last_chip_is_followed_by_a_claim_that_mends_the_result(bot, ann, is_solo):
    async def lose_all():
        await bot.stack(ann, "T T 6 9", solo=is_solo)
        hand = await ann.slash("blackjack solo" if is_solo else "bj", amount="all")
        return await press(bot, ann, "Stand", hand.message)

    for chips in (500, 100):
        result = await lose_all()
        assert "Too few chips" in result.text
        await press(bot, ann, "Claim", result)
        assert "Too few" not in bot.discord.rest.messages[result.id].text
        assert await bot.chips(ann) == (chips, 0)

    result = await lose_all()
    assert "has more from" in result.text
    assert "Claim chips" not in labels(result)


async def test_a_claim_by_command_mends_the_result_too(bot, ann):
    await solo(bot, ann, "T A 6 T", "all")
    await press(bot, ann, "No thanks")

    await ann.slash("daily")
    await bot.settle()

    assert "Too few" not in ann.hand.text


async def test_each_refusal_with_a_hand_open_says_what_to_press(bot, ann, bob):
    await solo(bot, bob, WIN)
    assert "Finish it with **Hit**" in (await bob.slash("blackjack leave")).message.text
    await press(bot, bob, "Stand")

    await bot.stack(ann, WIN)
    table = await bet(bot, ann)
    assert "Finish it with" in (await press(bot, ann, "Join", table)).text


async def test_a_hand_that_can_no_longer_be_edited_does_not_stay_to_mislead(bot, ann, bob):
    await bot.configure(turn_seconds=300)
    await deal(bot, "2 T T 2 T 7 2 2 2", ann, bob)
    await press(bot, bob, "Stand")

    for _ in range(3):
        await bot.wait(TOKEN_SECONDS / 3 + 10)
        await press(bot, ann, "Hit")

    assert private(bob) == []


async def test_after_a_restart_the_deal_calls_its_players_and_a_click_mends_a_hand(discord, url):
    async with LiveBot(discord, url) as bot:
        ann, bob = members(bot, "Ann", "Bob")
        await ann.slash("blackjack table")
        for player in (ann, bob):
            await bet(bot, player)
        await bot.wait(1)

    async with LiveBot(discord, url, bot.clock) as bot:
        await bot.stack(ann, BOTH_WIN)  # A start retires every shoe.
        await press(bot, ann, "Deal now")
        assert bob.screen[-1].pinged == {ann.user_id, bob.user_id}
        assert "Stand" in labels(bob.screen[-1])

        await press(bot, bob, "Play solo")
        for player in (ann, bob):
            await press(bot, player, "Stand")
        assert [await bot.chips(each) for each in (ann, bob)] == [(1010, 0)] * 2
        assert all("Won 10 chips" in each.hand.text for each in (ann, bob))


async def test_an_entrant_plays_a_tournament_on_one_private_message(bot, ann, bob):
    admin = bot.player(channel_id=ann.channel_id, permissions=ADMIN)
    lobby = (await admin.slash("casino tournament", fee="10", rounds=2)).message
    for player in (ann, bob):
        await press(bot, player, "Enter", lobby)
    await press(bot, admin, "Start", lobby)
    (first,) = private(ann)
    place = (await bot.services.tournaments.find(ann.guild_id))[0].place
    await stack_shoe(bot.db, place, "T T T T 6 7", now=bot.clock.now(), slot=FIRST_TABLE)

    for player in (ann, bob):
        await player.submit(await press(bot, player, "Bet"), amount="100")
    await bot.settle()
    await press(bot, ann, "Stand")
    await bot.wait(30)

    assert ann.hand.id == first.id
    assert "Your stack: **1,100** · place **#1**" in ann.hand.text
    assert "Won 100\n" in ann.hand.text
    assert "A bet or a move ends that" in public(ann)[-1].text
    await stack_shoe(bot.db, place, BOTH_WIN, now=bot.clock.now(), slot=FIRST_TABLE)
    await bet(bot, ann)
    for message in (bob.hand, public(bob)[-1]):
        assert f"<t:{int(bot.clock.now()) + AWAY_SECONDS}:R>" in message.text
        assert "to be waited for again" in message.text
    assert f"<t:{int(bot.clock.now()) + 30}:R>" in ann.hand.text


async def test_a_typed_bet_shows_at_one_of_several_tables(bot):
    admin, *players = members(bot, "Admin", *(f"P{n}" for n in range(8)), permissions=ADMIN)
    lobby = (await admin.slash("casino tournament", fee="0", rounds=1)).message
    for player in players:
        await player.press(lobby, "Enter")
    await press(bot, admin, "Start", lobby)

    await bet(bot, players[0], "77")
    assert any("P0 1,000 ✅" in message.text for message in public(admin))
    await bot.wait(17)

    assert players[0].screen[-1] is players[0].hand
    assert "sealed" not in players[0].hand.text
    assert all(each.hand.text.count("Table") == 1 for each in players)
