import asyncio
from random import Random

from bot.game.chips import CHIP
from tests.standin.live import ADMIN, LiveBot
from tests.standin.player import WAYS_TO_STAND
from tests.standin.server import until
from tests.support.casino import problems_of
from tests.support.clock import running_clock

ROUNDS = 2
GIVE_UP_SECONDS = 120


async def lobby_with(bot, count):
    admin = bot.player(permissions=ADMIN)
    players = [bot.player(channel_id=admin.channel_id, name=f"P{n}") for n in range(count)]
    lobby = (await admin.slash("casino tournament", fee="10", rounds=ROUNDS)).message
    for player in players:
        await player.press(lobby, "Enter")
    return admin, players, lobby


def public(discord):
    return [message for message in discord.rest.messages.values() if not message.is_private]


async def play(player, random):
    """Bet and stand on their own hand. Half type their bets."""
    types, bets = random.random() < 0.5, 0
    while "is over" not in (hand := await until(lambda: player.hand, every=0.2)).text:
        if f"{bets + 1} of {ROUNDS}" in hand.text and "place your bets" in hand.text:
            bets, amount = bets + 1, str(random.randrange(11, 400))
            if types:
                await player.slash("bj", amount=amount)
            else:
                await player.submit((await player.press(hand, "Bet")).form, amount=amount)
        elif move := hand.button(*WAYS_TO_STAND):
            await player.click(hand, move)
        await asyncio.sleep(random.uniform(0.2, 1))
    return bets


async def test_seventy_play_without_a_rate_limit_a_lost_click_or_a_timeout(discord, url):
    """With Discord's delays and limits."""
    async with running_clock() as clock, LiveBot(discord, url, clock) as bot:
        admin, _, lobby = await lobby_with(bot, 0)
        players = [bot.player(channel_id=admin.channel_id, name=f"P{n}") for n in range(70)]
        discord.be_realistic()
        await asyncio.gather(*(player.press(lobby, "Enter") for player in players))
        await until(lambda: len(discord.rest.readers) == 70)
        await until(lambda: "70 of 70" in discord.rest.messages[lobby.id].text)

        await admin.press(lobby, "Start")
        playing = asyncio.gather(*(play(each, Random(n)) for n, each in enumerate(players)))
        clock.call_later(GIVE_UP_SECONDS, playing.cancel)
        await asyncio.wait([playing])

        assert playing.result() == [ROUNDS] * 70
        await until(lambda: "the result" in discord.table_in(admin.channel_id).text)
        assert (discord.rest.rate_limited, discord.failed_clicks) == ([], [])
        assert not any("ran out" in message.text for message in discord.rest.messages.values())
        assert (discord.rest.calls["post_message"], discord.rest.calls["follow_up"]) == (11, 0)
        assert sum([round((await bot.chips(each))[0] * CHIP) for each in players]) == 70_000 * CHIP
        assert await problems_of(bot.db) == []


async def test_each_table_mentions_only_its_own_who_have_waited_and_only_once(bot, discord):
    admin, early, lobby = await lobby_with(bot, 8)
    await bot.wait(11)
    await admin.press(lobby, "Enter")

    await admin.press(lobby, "Start")
    await bot.wait(300)

    _, *tables, result = public(discord)
    tables.sort(key=lambda table: "Table 2" in table.text)
    assert [table.pinged for table in tables] == [{p.user_id for p in early[n::2]} for n in (0, 1)]
    assert ("nobody played" in result.text, result.pinged) == (True, set())


async def test_the_start_brings_each_entrant_their_hand_under_every_table(bot, discord):
    admin, players, lobby = await lobby_with(bot, 15)
    await bot.settle()
    discord.rest.jitter = (0.001, 0.02)

    await admin.press(lobby, "Start")
    await bot.settle()

    for player in players:
        _, *tables, hand = player.screen
        assert [table.is_private for table in tables] == [False] * 3
        assert (hand.is_private, "place your bets" in hand.text) == (True, True)


async def test_entering_costs_no_follow_up_and_nor_does_the_start_of_many_tables(bot, discord):
    admin, players, lobby = await lobby_with(bot, 23)
    await players.pop().press(lobby, "Withdraw")
    await bot.settle()
    receipts = [player.screen[-1].id for player in players]
    assert "22 of 70" in discord.rest.messages[lobby.id].text

    await admin.press(lobby, "Start")
    await bot.settle()

    assert [player.hand.id for player in players] == receipts
    assert discord.rest.calls["follow_up"] == 0


async def test_one_whose_receipt_is_overtaken_by_the_start_still_gets_their_hand(bot, discord):
    admin, _, lobby = await lobby_with(bot, 1)
    await bot.settle()
    last = bot.player(channel_id=admin.channel_id)
    slow = discord.inject("callback", after_effect=True, times=1)
    await last.press(lobby, "Enter")
    await admin.press(lobby, "Start")
    await until(lambda: discord.rest.calls["post_message"])

    slow.released.set()
    await bot.settle()

    assert "place your bets" in last.hand.text


async def test_a_challenger_and_a_friend_with_an_older_hand_each_get_one_hand(bot):
    ann = bot.player(name="Ann")
    bob = bot.player(name="Bob", channel_id=ann.channel_id)
    await bot.stack(bob, "A 9 T 7", solo=True)
    await bob.slash("blackjack solo", amount="10")
    lobby = (await ann.slash("blackjack challenge", fee="free", rounds=1)).message
    await bob.press(lobby, "Enter")
    await bot.settle()

    await ann.press(lobby, "Start")
    await bot.settle()

    for player in (ann, bob):
        assert [message.is_private for message in player.screen] == [False, False, True]
        assert "Your stack: **1,000**" in player.hand.text


async def test_a_hand_that_cannot_be_brought_down_is_shown_on_the_receipt(bot, discord):
    admin, players, lobby = await lobby_with(bot, 2)
    await bot.settle()
    receipts = [player.screen[-1].id for player in players]
    discord.inject("follow_up", status=403, code=50001)

    await admin.press(lobby, "Start")
    await bot.settle()

    assert [player.hand.id for player in players] == receipts


async def test_a_channel_that_went_while_the_bot_was_down_returns_the_fees(discord, url):
    async with LiveBot(discord, url) as bot:
        admin, [player], _ = await lobby_with(bot, 1)
    for route in ("post_message", "edit_message"):
        discord.inject(route, status=404, code=10003, channel_id=admin.channel_id)

    async with LiveBot(discord, url) as bot:
        assert await bot.chips(player) == (1000, 0)
