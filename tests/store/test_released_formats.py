"""What an earlier release stored opens whole, and plays on."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.casino import ANN, BOB, CAT, HERE, Casino, problems_of

DATA = Path(__file__).parents[1] / "data"


async def test_format_1_goes_on_from_the_middle_of_a_split(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((DATA / "format-1.sql").read_text())

    async with Casino(str(tmp_path / "old.db")) as casino:
        table = await casino.play(ANN, "stand stand")

        assert [await casino.chips(member) for member in (ANN, BOB)] == [1015, 975]
        assert (table.settings.chip_name, table.phrases[0].text) == ("gems", "good luck")
        assert table.settings.rules.dealer_hits_soft_17
        assert (await casino.cashier.balance(HERE, CAT.id))[0].next_daily_at
        assert await casino.admin.season(HERE.guild_id) == 2
        assert await problems_of(casino.db) == []
