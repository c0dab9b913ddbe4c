"""What format 4 counts as bought, in a format 3 database with play and transfers under way."""

from importlib import import_module

import pytest

from bot.game.chips import CHIP
from tests.store import frozen
from tests.store.support import run_outside
from tests.support.casino import ANN, BOB, BOSS, CAT, GUILD, NEXT_DOOR, Casino, problems_of

CLOSE = "UPDATE exchanges SET rate = 0"


async def thaw(url, *changes):
    """Ann has paid in 100. Cat's 200 out are in doubt. Ann and Bob have each paid a fee."""
    await frozen.thaw("format-3", url)
    for sql in changes:
        await run_outside(url, sql)


async def bought(casino):
    wallets = [await casino.wallet(member) for member in (ANN, BOB, CAT)]
    assert await problems_of(casino.db) == []
    return [(wallet.bought / CHIP, wallet.held_bought / CHIP) for wallet in wallets]


async def call_everything_off(casino):
    admin = casino.caller(BOSS)
    await casino.seasons.end(admin._replace(request="reset"), 2, keep_wallets=False)
    [doubt] = (await casino.exchange_admin.overview(GUILD)).in_doubt
    await casino.exchange_admin.settle(
        admin._replace(request="settle"), doubt.key, doubt.step, has_arrived=False
    )


async def test_all_that_an_open_exchange_would_take_is_bought(database_url):
    await thaw(database_url, f"UPDATE wallets SET not_for_gifts = 400 WHERE user_id = {CAT.id}")

    async with Casino(database_url) as casino:
        assert await bought(casino) == [(700, 10), (940, 10), (790, 6)]
        await call_everything_off(casino)
        assert await bought(casino) == [(810, 0), (1050, 0), (996, 0)]


async def test_an_open_round_is_paid_in_its_share(database_url):
    await thaw(database_url, f"UPDATE wallets SET not_for_gifts = 400 WHERE user_id = {CAT.id}")

    async with Casino(database_url) as casino:
        await casino.play(ANN, "stand", NEXT_DOOR)
        await casino.play(CAT, "stand", NEXT_DOOR)

        assert await bought(casino) == [(720, 0), (960, 0), (802, 0)]


async def test_where_it_is_closed_only_what_was_paid_in_is_bought(database_url):
    await thaw(database_url, CLOSE)

    async with Casino(database_url) as casino:
        assert await bought(casino) == [(100, 0), (0, 0), (0, 0)]
        await call_everything_off(casino)
        assert await bought(casino) == [(100, 0), (0, 0), (200, 0)]


@pytest.mark.parametrize(
    ("moves", "staked"),
    [
        ([], 1000),
        ([[0, "insure", 300], [0, "split", 0], [0, "double", 0], [1, "double", 0]], 3300),
        ([[0, "decline", 0], [0, "surrender", 0]], 500),
    ],
)
def test_it_reads_a_seats_stakes_from_its_moves(moves, staked):
    step = import_module("bot.store.migrations.0004_bought_chips")
    seat, other, waiting = {"bet": 1000}, {"bet": 700}, {"bet": 200}
    table = {"players": [seat, other], "bets": [waiting], "story": {"record": {"moves": moves}}}

    assert step._each_stake(table, is_playing=True)[::2] == [(seat, staked), (waiting, 200)]
    assert step._each_stake(table, is_playing=False) == [(waiting, 200)]
