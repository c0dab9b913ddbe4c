from datetime import UTC, datetime
from itertools import islice

import pytest

from bot.features.schedule.storage import season_end
from tests.store import frozen
from tests.store.support import run_outside, visit
from tests.support.casino import GUILD


def midnight(month, day):
    return int(datetime(2030, month, day, tzinfo=UTC).timestamp())


@pytest.mark.parametrize(
    ("first", "stored_next", "coming"),
    [
        ((3, 31), (4, 30), [(5, 1), (5, 31), (7, 1)]),
        ((3, 1), (4, 1), [(4, 1), (5, 1), (6, 1)]),
    ],
)
async def test_a_stored_monthly_season_ends_once_on_the_day_that_was_typed(
    database_url, first, stored_next, coming
):
    await frozen.thaw("format-3", database_url)
    dates = f"first_at = {midnight(*first)}, next_at = {midnight(*stored_next)}"
    await run_outside(database_url, f"UPDATE schedule SET {dates} WHERE kind = 'season'")

    entry = await visit(database_url, lambda tx: season_end(tx, GUILD))

    later = islice(entry.recurrence.dates(after=entry.next_at), 2)
    assert [entry.next_at, *later] == [midnight(*day) for day in coming]
