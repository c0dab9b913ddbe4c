"""Each of Discord's errors, at each place where the bot talks to it.

Every error has a channel of its own and all are tried at once, since discord.py sleeps for real.
"""

import asyncio
import re
import threading
from typing import NamedTuple

import pytest

from bot.casino.tables.window import MOVE_EVERY_SECONDS
from bot.clock import HOUR, MINUTE
from bot.ui.context import DEFER_AFTER_SECONDS
from bot.ui.live.message import RETRY_SECONDS
from tests.standin.live import LiveBot
from tests.standin.player import Player
from tests.standin.server import until

WIN = "T T T 7"
TRIES = 5
"""How often discord.py sends a request that gets a 429."""


class Error(NamedTuple):
    status: int
    code: int = 0
    times: int = 1


PASSING = [Error(429), Error(429, times=TRIES), Error(500), Error(503)]
EXPIRED = [Error(404, 10062), Error(401, 50027), Error(404, 10015)]
GONE = [Error(404, 10008), Error(429, 30046)]
NO_ACCESS = [Error(404, 10003), Error(403, 50001), Error(403, 50013)]
CLOSED_THREAD = [Error(400, 50083), Error(403, 160005)]
OUR_BUG = [Error(400, 50035), Error(400, 40094)]
FINAL = [*NO_ACCESS, *CLOSED_THREAD, *OUR_BUG]
EVERY_ERROR = [*PASSING, *EXPIRED, Error(400, 40060), *GONE, *FINAL]


class Trial:
    """A member, in a channel where Discord is going to answer with `error`."""

    def __init__(self, bot, error: Error) -> None:
        self.bot, self.error, self.player = bot, error, bot.player(name="Bob")
        self.faults = []

    def __repr__(self) -> str:
        return f"{self.error}: {self.table}"

    @property
    def table(self):
        return self.bot.discord.table_in(self.player.channel_id)

    @property
    def hits(self) -> int:
        return sum(fault.hits for fault in self.faults)

    def friend(self) -> Player:
        return self.bot.player(channel_id=self.player.channel_id, name="Carol")

    def fail(self, *routes: str, **how) -> None:
        how = self.error._asdict() | {"channel_id": self.player.channel_id} | how
        self.faults += [self.bot.discord.inject(route, **how) for route in routes]

    async def deal(self, cards: str = WIN) -> None:
        await self.bot.stack(self.player, cards)
        await self.player.slash("blackjack bet", amount="10")

    async def seat_two(self) -> Player:
        await self.bot.stack(self.player, "T T T T T 7")
        await self.player.slash("blackjack table")
        for player in (self.player, friend := self.friend()):
            await player.slash("blackjack bet", amount="10")
        await self.bot.settle()
        await self.player.press(self.table, "Deal")
        await self.bot.settle()
        return friend


@pytest.fixture
def trials(bot):
    return [Trial(bot, error) for error in EVERY_ERROR]


async def with_failing_answers(bot, trials, request):
    """Make a request for each trial. Its answer fails, and so may never come."""
    before = [trial.hits for trial in trials]
    for trial in trials:
        trial.fail("callback")
    requests = [asyncio.create_task(request(trial)) for trial in trials]
    await until(lambda: all(t.hits > hits for t, hits in zip(trials, before, strict=True)))
    await bot.settle()
    for each in requests:
        each.cancel()


async def expect_settled_and_shown(bot, trials):
    """After a final refusal nothing is sent until a member asks for the table."""
    await bot.wait(6 * MINUTE)
    for trial in trials:
        assert trial.hits, trial
        assert await bot.chips(trial.player) == (1010, 0), trial
        if trial.error in FINAL:
            await trial.player.slash("blackjack table")
        assert re.search(r"Won 10 chips|\+10", trial.table.text), trial
    await bot.wait(HOUR)
    assert len(bot.services.live.presenter) == 0


async def test_a_failed_answer_to_a_bet_still_deals_one_round(bot, trials):
    await with_failing_answers(bot, trials, Trial.deal)

    for trial in trials:
        assert await bot.chips(trial.player) == (990, 10), trial
        assert trial.error in FINAL or trial.table.button(":stand"), trial
    await expect_settled_and_shown(bot, trials)


async def test_a_failed_answer_to_a_move_leaves_the_move_standing(bot, trials):
    for trial in trials:
        await trial.deal("T T 8 7 2")

    await with_failing_answers(bot, trials, lambda trial: trial.player.press(trial.table, "Hit"))

    for trial in trials:
        assert trial.error in FINAL or "> 20\n" in trial.table.text.partition("Bob")[2], trial
    await expect_settled_and_shown(bot, trials)


@pytest.mark.parametrize("route", ["edit_message", "post_message"])
async def test_a_timeout_is_settled_whatever_becomes_of_its_message(bot, discord, trials, route):
    for trial in trials:
        await trial.deal()
        if route == "post_message":
            del discord.rest.messages[trial.table.id]
        trial.fail(route)

    await expect_settled_and_shown(bot, trials)


async def test_a_groups_timeout_is_settled_whatever_becomes_of_its_token(bot, trials):
    for trial in trials:
        friend = await trial.seat_two()
        await friend.press(trial.table, "Stand")
        await bot.settle()
        trial.fail("edit_answer")

    await expect_settled_and_shown(bot, trials)


async def test_no_error_from_a_private_answer_or_a_form_disturbs_the_table(bot, trials):
    for trial in trials:
        await trial.deal()
    friends = {trial: trial.friend() for trial in trials}

    await with_failing_answers(bot, trials, lambda t: friends[t].slash("bj", amount="7"))
    await with_failing_answers(bot, trials, lambda t: friends[t].press(t.table, "Join"))

    for trial, friend in friends.items():
        assert "Carol\xa07" in trial.table.text.replace("*", ""), trial
        assert await bot.chips(friend) == (993, 7), trial


async def test_no_error_from_retiring_a_message_disturbs_the_new_one(bot, trials):
    for trial in trials:
        await trial.deal()
    await bot.wait(MOVE_EVERY_SECONDS)

    for trial in trials:
        trial.fail("edit_message")
    moved = [(await trial.player.slash("blackjack table")).message for trial in trials]
    await bot.settle()

    for trial, message in zip(trials, moved, strict=True):
        assert trial.table.id == message.id, trial
        await trial.player.press(message, "Stand")
    await expect_settled_and_shown(bot, trials)


async def test_a_refusal_is_not_retried(bot):
    trials = [Trial(bot, error) for error in FINAL]
    for trial in trials:
        await trial.seat_two()
        trial.fail("edit_message", "post_message", "edit_answer", times=100)

    await bot.wait(HOUR)

    assert len(bot.services.live.presenter) == 0
    for trial in trials:
        assert trial.hits == 3, trial  # the table and its two hands
        assert await bot.chips(trial.player) == (1010, 0), trial


async def test_an_outage_is_retried_a_few_times_ever_more_slowly(bot):
    trial = Trial(bot, Error(503, times=100))
    await trial.deal()
    trial.fail("edit_message")

    await bot.wait(HOUR)

    assert trial.hits == 2 + len(RETRY_SECONDS)
    assert len(bot.services.live.presenter) == 0


async def test_our_own_mistake_is_logged_as_an_error(bot, caplog):
    await with_failing_answers(bot, [Trial(bot, Error(400, 50035))], Trial.deal)

    assert [record.levelname for record in caplog.records if "50035" in record.message] == ["ERROR"]


@pytest.mark.parametrize("route", ["follow_up", "edit_answer"])
async def test_a_failed_follow_up_to_a_slow_bet_leaves_the_round_standing(
    bot, discord, trials, route
):
    for trial in trials:
        await bot.stack(trial.player, WIN)
        trial.fail(route)
    may_finish, timers = threading.Event(), bot.clock.timers_set

    async def long_transaction(tx):
        may_finish.wait()

    blocker = asyncio.create_task(bot.db.write(discord.guild_ids[0], long_transaction))
    bets = [asyncio.create_task(trial.player.slash("bj", amount="10")) for trial in trials]
    try:
        await until(lambda: bot.clock.timers_set >= timers + len(trials))
        late = bot.clock.now() + DEFER_AFTER_SECONDS
        while bot.clock.ring_next(late):
            pass
        await until(lambda: discord.rest.calls["callback"] == len(trials))
    finally:
        may_finish.set()
    await blocker

    await expect_settled_and_shown(bot, trials)
    for bet in bets:
        bet.cancel()


async def test_a_result_that_is_still_to_be_shown_is_not_lost_to_the_next_bet(bot, discord):
    trial = Trial(bot, Error(503, times=2))
    await trial.deal()
    first = trial.table
    trial.fail("edit_message")
    await bot.wait(5 * MINUTE)

    await trial.deal()
    await bot.settle()

    assert trial.table.id > first.id
    assert "1,010" in discord.rest.messages[first.id].text


async def test_a_message_found_gone_at_the_last_retry_ends_the_retries(bot):
    trial = Trial(bot, Error(503, times=1 + len(RETRY_SECONDS)))
    await trial.deal()
    trial.fail("edit_message")
    trial.fail("edit_message", status=404, code=10008, times=1)

    await bot.wait(HOUR)

    assert len(bot.services.live.presenter) == 0


@pytest.mark.parametrize(
    "error", [Error(429, times=TRIES), Error(503), Error(403, 50001), Error(400, 50035)], ids=str
)
async def test_no_error_at_the_start_stops_play_and_only_passing_ones_are_retried(
    discord, url, error
):
    routes = ("get_commands", "list_emoji")
    for route in routes:
        discord.inject(route, **error._asdict())

    async with LiveBot(discord, url) as bot:
        await bot.wait(10 * MINUTE)
        assert "1,000" in (await bot.player().slash("balance")).message.text

    retries = [discord.rest.calls[route] - error.times for route in routes]
    assert retries == [error in PASSING] * 2
