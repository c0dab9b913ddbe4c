from bot.features.maintenance.restore import restore
from bot.game.chips import CHIP
from tests.support.casino import BOSS, GUILD, Casino


async def test_restoring_closes_the_exchange_and_says_why(tmp_path, caplog):
    backup, database = tmp_path / "backup.db", tmp_path / "blackjack.db"
    async with Casino(str(backup)) as casino:
        await casino.exchange_admin.set_terms(casino.caller(BOSS), CHIP, 50 * CHIP)

    await restore(backup, database, casino.clock)

    async with Casino(str(database)) as casino:
        assert (await casino.exchange_admin.overview(GUILD)).terms == (0, 50 * CHIP)
        assert await casino.rows("SELECT 1 FROM admin_acts WHERE act = 'exchange_restored'")
    assert f"server {GUILD} is now closed" in caplog.text
