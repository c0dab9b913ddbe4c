import pytest

from bot.features.maintenance.restore import restore
from bot.game.chips import CHIP
from tests.features.exchange.test_transfers import IN, OUT, in_doubt, move, settle
from tests.features.maintenance.test_later_changes import back_up, go_back
from tests.support.casino import ANN, BOB, BOSS, GUILD, Casino


@pytest.fixture
def reused_url(tmp_path):
    """Only a SQLite file is kept when it is replaced."""
    return str(tmp_path / "blackjack.db")


async def chips_and_bought(casino, member):
    wallet = await casino.wallet(member)
    return wallet.balance / CHIP, wallet.bought / CHIP


async def test_restoring_closes_the_exchange_and_says_why(tmp_path, caplog):
    backup, database = tmp_path / "backup.db", tmp_path / "blackjack.db"
    async with Casino(str(backup)) as casino:
        await casino.exchange_admin.set_terms(casino.caller(BOSS), CHIP, 50 * CHIP)

    await restore(backup, database, casino.clock)

    async with Casino(str(database)) as casino:
        assert (await casino.exchange_admin.overview(GUILD)).terms == (0, 50 * CHIP)
        assert await casino.rows("SELECT 1 FROM admin_acts WHERE act = 'exchange_restored'")
    assert f"server {GUILD} is now closed" in caplog.text


async def test_later_transfers_are_kept_with_their_bought_chips(casino):
    backup = await back_up(casino)
    await move(casino, OUT, 600)
    await move(casino, IN, 5000, BOB)
    await move(casino, OUT, 2000, BOB)

    assert (await go_back(casino, backup)).carried.transfers == 3
    assert (await go_back(casino, backup)).carried.transfers == 3

    assert await chips_and_bought(casino, ANN) == (400, 400)
    assert await chips_and_bought(casino, BOB) == (4000, 3000)


async def test_a_win_that_was_taken_out_and_then_undone_leaves_no_bought_chips(casino, caplog):
    backup = await back_up(casino)
    await casino.deal("T T T 7", bet=100)
    await casino.play(ANN, "stand")
    await move(casino, OUT, 1100)

    await go_back(casino, backup)

    assert await chips_and_bought(casino, ANN) == (0, 0)
    assert f"Member {ANN.id} of server {GUILD} keeps the cash for 100 chips" in caplog.text


@pytest.mark.parametrize("direction", [IN, OUT])
@pytest.mark.parametrize("fate", ["dropped", "lost"])
@pytest.mark.parametrize("doubted", ["before the backup", "after the backup"])
async def test_a_transfer_in_doubt_is_settled_once(casino, boat, direction, fate, doubted):
    boat.fates += [fate]
    if doubted == "before the backup":
        await move(casino, direction, 100)
        backup = await back_up(casino)
        await settle(casino, boat)
        await go_back(casino, backup)
    else:
        backup = await back_up(casino)
        await move(casino, direction, 100)
        await go_back(casino, backup)
        await settle(casino, boat)

    chips, bought = await chips_and_bought(casino, ANN)
    assert chips == bought == 1000 + 10 * (5000 - boat.cash[ANN.id])
    assert not await in_doubt(casino)


async def test_a_member_who_deleted_their_data_once_a_doubt_was_settled_stays_deleted(casino, boat):
    boat.fates += ["lost"]
    await move(casino, IN, 100)
    backup = await back_up(casino)
    await settle(casino, boat)
    await move(casino, OUT, 500)
    await casino.privacy.delete(casino.caller(ANN))

    assert (await go_back(casino, backup)).carried.deletions == 1

    assert not await casino.rows("SELECT 1 FROM transfers WHERE user_id > 0")
