"""What an earlier release stored opens whole, and plays on."""

import json

import pytest

from bot.casino.bank.amounts import Share
from bot.casino.tables.storage import decode_table, encode_table
from bot.cli.database import opened
from bot.clock import DAY
from bot.features.exchange.transfers import Direction
from bot.features.exchange.unbelievaboat import UnbelievaBoat
from bot.features.leaderboard.boards import Board
from bot.features.seasons.ending import SeasonPlan
from bot.game.chips import CHIP
from bot.store.base import Unavailable
from tests.features.tournaments.support import Night
from tests.standin.unbelievaboat import TOKEN, UnbelievaBoatStandIn
from tests.store import frozen
from tests.store.support import run_outside
from tests.support.casino import ANN, BOB, CAT, GUILD, HERE, NEXT_DOOR, Casino, problems_of
from tests.support.points import points_board

CHIPS = "SELECT guild_id, user_id, balance, held FROM wallets ORDER BY 1, 2"
HISTORY = """SELECT (SELECT COUNT(*) FROM rounds), (SELECT COUNT(*) FROM shoes), COUNT(*)
    FROM ledger WHERE kind <> 'upgrade'"""


@pytest.mark.parametrize("name", frozen.NAMES)
async def test_a_frozen_database_opens_with_its_chips_and_history(name, database_url):
    await frozen.thaw(name, database_url)
    before = [await run_outside(database_url, sql) for sql in (CHIPS, HISTORY)]

    async with Casino(database_url) as casino:
        assert [await casino.rows(sql) for sql in (CHIPS, HISTORY)] == before
        assert await problems_of(casino.db) == []


async def test_an_old_file_can_be_audited_and_is_left_byte_for_byte(tmp_path):
    path = tmp_path / "old.db"
    await frozen.thaw("format-1", str(path))
    await run_outside(str(path), "PRAGMA journal_mode = WAL")
    before, chips = path.read_bytes(), await run_outside(str(path), CHIPS)

    async with opened(str(path), read_only=True) as db:
        assert await problems_of(db) == []
        assert await db.read(lambda tx: tx.all(CHIPS), slow=True) == chips
        with pytest.raises(Unavailable):
            await db.read(lambda tx: tx.run("DELETE FROM wallets"))

    assert path.read_bytes() == before


async def test_a_database_frozen_today_plays_on(database_url, tmp_path):
    async with Casino(str(tmp_path / "today.db")) as casino:
        await casino.deal("T 9 T 8")
    name = frozen.freeze(tmp_path / "today.db", "open-round", tmp_path).stem
    await frozen.thaw(name, database_url, tmp_path)

    async with Casino(database_url) as casino:
        await casino.play(ANN, "stand")

        assert await casino.chips(ANN) == 1010


async def test_format_1_goes_on_from_the_middle_of_a_split(database_url):
    await frozen.thaw("format-1", database_url)

    async with Casino(database_url) as casino:
        table = await casino.play(ANN, "stand stand")

        assert [await casino.chips(member) for member in (ANN, BOB)] == [1015, 975]
        assert (table.settings.chip_name, table.phrases[0].text) == ("gems", "good luck")
        assert table.settings.rules.dealer_hits_soft_17
        assert (await casino.cashier.balance(HERE, CAT.id))[0].next_daily_at
        assert await casino.seasons.current(HERE.guild_id) == 2
        assert await problems_of(casino.db) == []


async def test_format_2_goes_on_at_a_group_a_solo_and_a_tournament_table(database_url):
    await frozen.thaw("format-2", database_url)

    async with Casino(database_url) as casino:
        group = await casino.play(ANN, "stand", NEXT_DOOR)
        solo = await casino.play(CAT, "stand", NEXT_DOOR)
        night = Night(casino)
        await night.bet({BOB: 10})
        await night.stand(ANN, BOB)

        assert [move.seat for move in group.round_log.record.moves] == [1, 0]
        assert (solo.slot, solo.display.last_hand_of(CAT.id).net) == (CAT.id, 15 * CHIP)
        # Ann has also paid 300 for a role, and takes both fees of 100.
        assert [await casino.chips(member) for member in (ANN, BOB, CAT)] == [810, 910, 1035]
        planned = await casino.seasons.planned(HERE.guild_id)
        assert (planned.next_at, planned.place) == (1767873600, HERE)
        assert SeasonPlan.of(planned) == SeasonPlan(keeps_wallets=True, prize=Board.CHIPS)
        assert await problems_of(casino.db) == []


async def test_format_3_goes_on_with_its_tables_schedule_keys_and_a_transfer_in_doubt(database_url):
    await frozen.thaw("format-3", database_url)

    async with Casino(database_url) as casino:
        await casino.play(ANN, "stand", NEXT_DOOR)
        await casino.play(CAT, "stand", NEXT_DOOR)
        await Night(casino).stand(ANN, BOB)
        await casino.chips_api.add(GUILD, BOB.id, 50, reason="A shift", key="shift:1")

        # Ann brought in 100, paid 300 for a role and takes both fees. Cat's 200 are in doubt.
        assert [await casino.chips(member) for member in (ANN, BOB, CAT)] == [920, 960, 810]
        assert await casino.rows("SELECT state FROM transfers ORDER BY 1") == [
            ("done",),
            ("in_doubt",),
        ]
        assert await casino.rows("SELECT rounds FROM records WHERE user_id = ?", ANN.id) == [(2,)]
        events = await casino.schedule.entries(GUILD)
        assert [event.recurrence.repeat for event in events] == ["weekly", "monthly"]
        assert await problems_of(casino.db) == []


async def test_format_3s_exchange_and_schedule_go_on_after_a_whole_start(database_url):
    await frozen.thaw("format-3", database_url)

    async with UnbelievaBoatStandIn() as boat, Casino(database_url) as casino:
        casino.cash_api = UnbelievaBoat(TOKEN, boat.url)
        await casino.restart()
        await casino.play(ANN, "stand", NEXT_DOOR)
        await casino.play(CAT, "stand", NEXT_DOOR)
        await Night(casino).stand(ANN, BOB)
        await casino.exchange.transfer(casino.caller(CAT), Direction.OUT, Share.ALL)
        await casino.clock.advance(8 * DAY)

        assert (await casino.chips(CAT), boat.cash[CAT.id]) == (0, 5000 + 81)
        assert await casino.rows("SELECT COUNT(*) FROM tournaments") == [(2,)]
        assert await casino.seasons.current(GUILD) == 3
        assert [await casino.chips(member) for member in (ANN, BOB)] == [920, 960]
        assert await problems_of(casino.db) == []


async def test_format_4_goes_on_with_its_points_and_bought_chips(database_url):
    await frozen.thaw("format-4", database_url)

    async with Casino(database_url) as casino:
        await casino.restart()
        group = await casino.play(ANN, "stand", NEXT_DOOR)
        await casino.play(CAT, "stand", NEXT_DOOR)
        await Night(casino).stand(ANN, BOB)
        await casino.chips_api.add(GUILD, BOB.id, 50, reason="A shift", key="shift:1")

        # Ann takes both fees. Cat won 100 with a wallet of which 1,000 in 2,500 were bought.
        assert [await casino.chips(member) for member in (ANN, BOB, CAT)] == [1120, 920, 2600]
        assert (await casino.wallet(CAT)).bought == 1040 * CHIP
        assert [len(group.players[0].ten.hands), group.players[1].ten] == [2, None]
        assert await points_board(casino) == [(1, "Bob", 14)]
        events = await casino.schedule.entries(GUILD)
        assert [event.recurrence.time_zone for event in events] == ["Asia/Tokyo"] * 2
        assert await problems_of(casino.db) == []


@pytest.mark.parametrize("name", [name for name in frozen.NAMES if name < "format-4"])
async def test_every_field_of_a_frozen_table_is_still_read(name, database_url):
    await frozen.thaw(name, database_url)
    states = "SELECT state FROM tables ORDER BY channel_id, state"
    before = [json.loads(state) for (state,) in await run_outside(database_url, states)]

    async with opened(database_url) as db:
        rows = await db.read(lambda tx: tx.column(states))

    tables = {table.next_secret: table for table in map(decode_table, rows)}
    assert len(tables) == len(before) > 0
    for old in before:
        table = tables[old["next_secret"]]
        assert (table.slot, bool(table.round_log)) == (old.pop("owner", 0), "story" in old)
        if totals_and_net := old.pop("last_hand", None):
            [last] = table.display.last_round
            assert [list(last.totals), last.dealer_total, last.net] == totals_and_net
        assert table.display.language == old.pop("first_language")
        for field in old.keys() - {"story"}:
            [part] = [each for each in (table, table.timers, table.display) if hasattr(each, field)]
            assert getattr(part, field), field  # Only values other than the default were stored.
            if not isinstance(old[field], dict | list):
                assert getattr(part, field) == old[field], field


@pytest.mark.parametrize("name", [name for name in frozen.NAMES if name >= "format-4"])
async def test_a_frozen_table_loses_nothing_by_being_read_and_stored(name, database_url):
    await frozen.thaw(name, database_url)

    states = [state for (state,) in await run_outside(database_url, "SELECT state FROM tables")]

    assert states
    for state in states:
        assert json.loads(encode_table(decode_table(state))) == json.loads(state)
