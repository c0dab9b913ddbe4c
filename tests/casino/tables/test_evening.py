"""A few minutes of the benchmark's evening. Its clock is virtual, so every run is the same."""

from tests.benchmarks.evening import Crowd, Evening


async def test_a_full_table_plays_twice_as_fast_at_once_as_in_seat_order(tmp_path):
    paces = [
        await Evening(tmp_path / f"{order}.db", Crowd(7)).hands_a_minute(10, seat_order=order)
        for order in (False, True)
    ]

    assert paces[0] > 2 * paces[1]


async def test_no_bet_of_a_crowded_channel_is_refused(tmp_path):
    evening = Evening(tmp_path / "crowd.db", Crowd(25, takes_solo=True))

    assert await evening.hands_a_minute(3) > 5
    assert evening.refused_bets == 0
