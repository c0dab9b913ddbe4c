from pathlib import Path

from bot.features.leaderboard.boards import Board
from bot.game.chips import CHIP
from bot.runtime.caller import Place
from tests.store import frozen
from tests.support.casino import ANN, BOB, BOSS, GUILD, HERE, OTHER_GUILD, Casino
from tests.support.paths import DATA

FORMAT_1 = (DATA / "format-1.sql").read_text("utf-8")


async def thaw_after(sql: str, url: str, folder: Path) -> None:
    """In season 2, Ann has played and Bob has not."""
    (folder / "changed.sql").write_text(f"{FORMAT_1}\n{sql}", "utf-8")
    await frozen.thaw("changed", url, folder)


async def test_an_upgraded_server_keeps_its_gifts_until_an_admin_chooses(database_url, tmp_path):
    await thaw_after(f"INSERT INTO guilds VALUES ({OTHER_GUILD}, 1, NULL);", database_url, tmp_path)

    async with Casino(database_url) as casino:

        async def days(guild_id):
            return (await casino.cashier.settings(Place(guild_id))).min_account_days

        async def configure(changes, request):
            admin = casino.caller(BOSS)._replace(request=request)
            await casino.configuration.configure(admin, Place(GUILD), changes)

        assert [await days(each) for each in (GUILD, OTHER_GUILD, 1)] == [0, 0, 7]
        assert (await casino.cashier.settings(HERE)).chip_name == "gems"
        await configure({"seats": 2}, "another setting")
        assert await days(GUILD) == 0
        await configure(None, "reset")
        assert await days(GUILD) == 7


async def test_players_stay_ranked_and_a_lost_top_up_is_let_go(database_url, tmp_path):
    entries = [(ANN.id, "top_up"), (ANN.id, "daily"), (BOB.id, "daily"), (BOB.id, "top_up")]
    sql = "UPDATE wallets SET not_for_gifts = 10000 WHERE user_id > 0;" + "".join(
        f"INSERT INTO ledger VALUES ({n}, {GUILD}, {who}, '{n}', '{kind}', 0, 0, 'mint', 0, 0, '');"
        for n, (who, kind) in enumerate(entries, 100)
    )
    await thaw_after(sql, database_url, tmp_path)

    async with Casino(database_url) as casino:
        for board, score in (Board.CHIPS, 995), (Board.WEEK, -5):
            rows = (await casino.leaderboard.page(HERE, ANN.id, board, None, 0)).rows
            assert [(row.name, row.score / CHIP) for row in rows] == [("Ann", score)]
        kept = [(await casino.wallet(member)).not_for_gifts / CHIP for member in (ANN, BOB)]
        assert kept == [0, 100]
