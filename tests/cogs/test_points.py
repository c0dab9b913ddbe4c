from bot.clock import DAY
from tests.cogs.room import answer_of, buttons_of, private, text_of
from tests.support.casino import problems_of
from tests.support.points import EXACT_BEST


async def win(room, member):
    await room.bet(member, 10, "T 9 T 8")
    await room.press(member, "Stand")


async def test_a_daily_ten_from_its_first_result_to_the_board(room):
    assert "next 10 hands score" in private(await room.type(room.alice, "balance"))

    await win(room, room.alice)
    assert f"🟩{'⬜' * 9} 2 pts\n-# Daily ten: right play +1 · win +1" in room.shown

    await room.bet(room.alice, 10, "T T 2 7")
    await room.press(room.alice, "Stand")
    assert "not by the chart +0 · no win +0" in room.shown
    assert "The chart says Hit on hard 12 against Q." in room.shown
    assert "Share" not in buttons_of(room.table)

    await room.bet(room.alice, 10, "T 9 T 8")
    await room.press(room.alice, "Hint")
    await room.press(room.alice, "Stand")
    assert "Hint used +0 · win +1" in room.shown

    for _ in range(7):
        await win(room, room.alice)
    tenth, squares = room.table, f"🟩🟥🟨{'🟩' * 7} 17 pts"
    assert squares in text_of(tenth)
    assert "#1 today" in text_of(tenth)

    assert "your own daily ten" in private(await room.press(room.bob, "Share", tenth))
    await room.press(room.alice, "Share", tenth)
    assert f"Alice's daily ten\n-# January 29, 2026\n{squares}" in text_of(
        room.channel.history()[-1]
    )
    assert "done already" in private(await room.press(room.alice, "Share", tenth))

    assert "🥇 Alice · 17 points" in text_of(answer_of(await room.type(room.bob, "leaderboard")))
    assert squares in private(await room.type(room.alice, "balance"))
    stats = private(await room.type(room.alice, "blackjack stats"))
    assert "Best daily ten 17 · longest run 1 day" in stats


async def test_a_move_that_was_best_for_the_exact_cards_gets_its_point_in_one_more_edit(room):
    await room.bet(room.alice, 10, EXACT_BEST[0])
    for label in ("Hit", "Stand"):
        await room.press(room.alice, label)
    assert "The chart says Hit" in room.shown
    before = room.calls

    await room.wait(5)

    assert "right play +1" in room.shown
    assert "Hand 1 got its point back" in room.shown
    assert "The chart says" not in room.shown
    assert len(room.calls_since(before)) == 1


async def test_a_point_that_comes_back_after_the_next_deal_is_explained_once(room):
    await room.bet(room.alice, 10, EXACT_BEST[0])
    for label in ("Hit", "Stand"):
        await room.press(room.alice, label)
    assert "mistake" not in room.shown
    await room.bet(room.alice, 10, "T 9 T 8")
    await room.wait(5)
    assert "Hand 1 got its point back" in private(await room.type(room.alice, "balance"))
    assert await problems_of(room.db) == []

    await room.press(room.alice, "Stand")
    assert "🟨🟩⬜" in room.shown
    assert "Hand 1 got its point back" in room.shown

    await win(room, room.alice)
    assert "5 pts" in room.shown
    assert "point back" not in room.shown


async def test_a_group_is_told_whose_point_came_back(room):
    await room.bet(room.alice, 10, EXACT_BEST[0])
    for label in ("Hit", "Stand"):
        await room.press(room.alice, label)
    await room.wait(5)

    await room.seat("T T T T T 7", room.alice, room.bob)
    for member in (room.alice, room.bob):
        await room.press(member, "Stand")

    assert "Alice 🟨🟩 3 pts\n-# 🃏 Hand 1 got its point back" in room.shown


async def test_advice_to_split_names_the_pair(room):
    await room.bet(room.alice, 10, "3 4 3 T 5")
    await room.press(room.alice, "Stand")
    assert "The chart says Split on the pair 3-3 against 4." in room.shown

    await room.bet(room.alice, 10, "A 6 A T")
    assert "Split is best with the pair A-A" in private(await room.press(room.alice, "Hint"))


async def test_a_hint_says_that_it_costs_a_point_only_during_the_ten(room):
    async def is_warned():
        await room.bet(room.alice, 10, "T 9 T 8")
        hint = private(await room.press(room.alice, "Hint"))
        await room.press(room.alice, "Stand")
        return "costs this hand's point" in hint

    for _ in range(9):
        await room.bet(room.alice, 10, "A 9 T 7")

    assert [await is_warned(), await is_warned()] == [True, False]


async def test_the_seasons_board_says_how_a_tie_is_broken(room):
    assert "better sixth day" in text_of(await room.board(room.alice, "Season"))


async def test_last_weeks_winner_wears_a_crown(room):
    for _ in range(10):
        await room.bet(room.alice, 10, "A 9 T 7")
    assert "👑" not in room.shown
    await room.wait(7 * DAY)

    await room.bet(room.alice, 10, "T 9 T 8")

    assert "👑 Alice" in room.shown
