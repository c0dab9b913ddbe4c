"""Each belief in docs/reliability.md is false here. Play may be slower, but is all seen."""

import asyncio

import pytest

from bot.casino.tables.storage import saved_tables
from bot.clock import HOUR
from bot.features.tournaments.tournament import MAX_ENTRANTS
from bot.game.rules import MAX_SEATS
from bot.ui.context import DEFER_AFTER_SECONDS
from tests.standin.live import ADMIN, LiveBot
from tests.standin.player import WAYS_TO_STAND
from tests.standin.server import until
from tests.support.casino import problems_of
from tests.support.clock import running_clock
from tests.wire.group import BOTH_WIN, bet, labels, members, press, private, public

SPEED = 20
"""The bot's clock and Discord's rate limits both run this many times faster than real time."""
GLANCE_SECONDS = 0.1


@pytest.fixture(autouse=True)
def harsh(discord):
    discord.be_harsh()


def watch(bot, timeouts):
    def hear(commit):
        for table, _ in saved_tables(commit):
            if table.round_log and table.round_log.timed_out:
                timeouts.add((table.slot, table.number))

    bot.services.commits.listen(hear)
    bot.discord.rest.limits.are_on, bot.discord.rest.limits.speed = True, SPEED


async def stand_when_asked(player, is_over):
    """They look only at their own hand, unless a later table calls them by name."""
    while not is_over():
        called = [m for m in public(player) if player.user_id in m.pinged and "dealt" in m.text]
        shown = max(filter(None, [*called, player.hand]), key=lambda m: m.id, default=None)
        is_theirs = shown and (shown.is_private or f"⏳ **{player.name}**" in shown.text)
        if is_theirs and (move := shown.button(*WAYS_TO_STAND)):
            await player.click(shown, move)
        elif shown and shown.is_private and "place your bets" in shown.text:
            await player.slash("bj", amount="20")
        await asyncio.sleep(GLANCE_SECONDS)


@pytest.mark.parametrize("restarts", [False, True], ids=["", "across a restart"])
@pytest.mark.parametrize("count", [MAX_SEATS, MAX_ENTRANTS], ids=["seven", "a tournament"])
async def test_no_click_is_lost_and_no_turn_runs_out_unseen(discord, url, count, restarts):
    timeouts, is_tournament = set(), count > MAX_SEATS

    async def take_seats(bot):
        admin, *players = members(bot, "Admin", *map("P{}".format, range(count)), permissions=ADMIN)
        await bot.configure(bet_seconds=120)
        if is_tournament:
            lobby = (await admin.slash("casino tournament", fee="10", rounds=1)).message
            for player in players:
                await player.press(lobby, "Enter")
            await press(bot, admin, "Start", lobby)
        else:
            await bot.stack(admin, "[2-9] " * MAX_SEATS + "7")
            await admin.slash("blackjack table")
        for player in players[1:]:
            await player.slash("bj", amount="20")
        await bot.wait(1)
        return players

    async def play(bot, players):
        def is_over():
            said = "the result" if is_tournament else "Bet again"
            return any(said in str((m.text, labels(m))) for m in public(players[0]))

        watch(bot, timeouts)
        async with running_clock(SPEED, bot.clock):
            await players[0].slash("bj", amount="20")
            await asyncio.gather(*(stand_when_asked(player, is_over) for player in players))
        discord.rest.limits.are_on = False
        await bot.settle()
        assert await problems_of(bot.db) == []

    async with LiveBot(discord, url) as bot:
        players = await take_seats(bot)
        if not restarts:
            await play(bot, players)
    if restarts:
        async with LiveBot(discord, url, bot.clock) as bot:
            await play(bot, players)

    assert (timeouts, discord.failed_clicks) == (set(), [])
    assert all(each.is_acknowledged for each in discord.rest.interactions.values())


async def test_with_no_word_of_the_last_message_those_who_waited_are_pinged(bot):
    ann, bob = members(bot, "Ann", "Bob")
    await bot.stack(ann, BOTH_WIN)
    await ann.slash("blackjack table")
    for player in (ann, bob):
        await bet(bot, player)

    await bot.wait(15)

    assert public(ann)[-1].pinged == {ann.user_id, bob.user_id}


async def test_a_hand_is_replaced_before_it_is_too_old_to_edit(bot, discord):
    (ann,) = members(bot, "Ann")
    await bot.stack(ann, "T T T 7", solo=True)
    old = (await ann.slash("blackjack solo", amount="10")).message
    discord.rest.seconds_ahead = 2 * HOUR

    result = await press(bot, ann, "Stand")

    assert (result.id > old.id, "Won 10 chips" in result.text) == (True, True)


async def test_a_picture_follows_a_deferred_answer_in_a_message_of_its_own(bot, discord):
    (ann,) = members(bot, "Ann")
    await bot.stack(ann, "A 9 T 7")
    await bet(bot, ann)

    async with bot.client.get_cog("Coach")._drawing:
        asking = asyncio.create_task(ann.slash("blackjack stats"))
        await until(lambda: len(discord.rest.interactions) == 2 and bot.is_busy)
        while not private(ann):
            bot.clock.ring_next(bot.clock.now() + DEFER_AFTER_SECONDS)
            await asyncio.sleep(0.01)
    await asking
    await until(lambda: ann.screen[-1].files)


async def test_no_menu_names_a_role_that_has_been_deleted(bot, discord):
    admin = bot.player(permissions=ADMIN)
    role = await discord.add_role(admin.guild_id, "Moderator")
    await bot.configure(moderator_role=role.id)
    await discord.delete_role(admin.guild_id, role)
    panel = (await admin.slash("casino settings")).message

    page = await press(bot, admin, "🛡️", panel)

    assert [part["default_values"] for part in page.parts if "default_values" in part] == [[], []]
