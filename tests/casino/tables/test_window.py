import pytest

from bot.casino.tables.betting import Bet, Seating
from bot.casino.tables.dealer import GLANCE_SECONDS
from bot.casino.tables.display import LeftOutReason, SoloReason
from bot.casino.tables.operations import forget_member
from bot.casino.tables.table import COMPANY_SECONDS, SHARED, SHOWING_SECONDS, Status, TableKey
from bot.casino.tables.window import MOVE_EVERY_SECONDS
from bot.game.chips import CHIP
from bot.ui.i18n import translator_for
from bot.ui.views.seating import awaited_line, left_out_lines
from tests.support.casino import ANN, BOB, CAT, GUILD, HERE, refused

BOTH_WIN = "T T T T T 7"
WORDS = translator_for("en")


async def open_with_a_bet(casino):
    await casino.tables.open(casino.caller(ANN))
    return await casino.bet(ANN, 10)


async def play_together(casino):
    await casino.deal(BOTH_WIN, ANN, BOB)
    await casino.play(ANN, "stand")
    return await casino.play(BOB, "stand")


async def test_a_window_deals_15_seconds_after_its_first_bet(casino):
    await casino.tables.open(casino.caller(ANN))
    await casino.clock.advance(10)
    await casino.bet(ANN, 10)
    await casino.clock.advance(14)
    await casino.bet(BOB, 10)
    assert not casino.shown[-1].open_round

    [dealt] = await casino.shown_within(1)

    assert [player.name for player in dealt.players] == ["Ann", "Bob"]


async def test_a_window_with_no_bets_closes_and_is_forgotten(casino):
    await casino.tables.open(casino.caller(ANN))

    [table] = await casino.shown_within(15 + SHOWING_SECONDS)

    assert (table.is_live, (await casino.tables.find(HERE)).status) == (False, Status.CLOSED)
    assert len(casino.table_timeouts) == 0


async def test_a_full_table_is_dealt_at_once(casino):
    await casino.configure(seats=2)
    await open_with_a_bet(casino)

    assert (await casino.bet(BOB, 10)).number == 1


async def test_a_second_bet_replaces_the_first(casino):
    await open_with_a_bet(casino)

    await casino.bet(ANN, 1000)
    table = await casino.bet(ANN, 4)

    assert [bet.bet for bet in table.bets] == [4 * CHIP]
    assert await casino.chips(ANN) == 996


async def test_only_a_bettor_may_deal_early_and_only_once(casino):
    await open_with_a_bet(casino)

    with refused("not_seated"):
        await casino.tables.deal(casino.caller(BOB), 1)
    await casino.tables.deal(casino.caller(ANN), 1)
    with refused("stale"):
        await casino.tables.deal(casino.caller(ANN), 1)


async def test_leaving_before_the_deal_returns_the_stake_once(casino):
    await open_with_a_bet(casino)

    await casino.tables.leave(casino.caller(ANN))
    with refused("nothing_to_leave"):
        await casino.tables.leave(casino.caller(ANN))

    assert await casino.chips(ANN) == 1000


async def test_leaving_during_a_round_keeps_the_hand_and_frees_the_next_window(casino):
    await casino.deal(BOTH_WIN, ANN, BOB)

    _, returned = await casino.tables.leave(casino.caller(BOB))
    for member in (BOB, ANN):
        await casino.play(member, "stand")

    assert (returned, await casino.chips(BOB)) == (0, 1010)
    assert (await casino.bet(ANN, 10)).number == 2


async def test_a_seat_that_has_finished_is_told_so(casino):
    await casino.deal(BOTH_WIN, ANN, BOB)
    await casino.play(BOB, "stand")

    with refused("hand_finished"):
        await casino.play(BOB, "hit")


async def test_whoever_timed_out_is_not_waited_for(casino):
    await casino.deal(BOTH_WIN, ANN, BOB)
    await casino.play(ANN, "stand")
    await casino.clock.advance(30)

    assert (await casino.bet(ANN, 10)).number == 2


async def test_a_player_with_no_chips_left_is_not_waited_for(casino):
    await casino.set_chips(BOB, 10)
    await casino.deal("T T T T 6 7", ANN, BOB)
    for member in (ANN, BOB):
        await casino.play(member, "stand")

    assert (await casino.bet(ANN, 10)).number == 2


async def test_a_table_in_play_cannot_be_moved_again_and_again(casino):
    await casino.deal("T T T 7")

    moved = [(await casino.tables.open(casino.caller(BOB))).display.has_moved for _ in range(3)]
    moved.append((await casino.bet(ANN, 10)).display.has_moved)
    await casino.clock.advance(MOVE_EVERY_SECONDS)
    moved.append((await casino.tables.open(casino.caller(BOB))).display.has_moved)

    assert moved == [True, False, False, False, True]


async def test_a_barred_member_cannot_move_a_table_in_play(casino):
    await casino.deal("T T T 7")
    await casino.execute("UPDATE wallets SET barred = 1")

    with refused("barred"):
        await casino.tables.open(casino.caller(ANN))


async def test_only_the_player_whose_turn_it_is_may_move(casino):
    await casino.configure(seat_order=True)
    shown = await casino.deal(BOTH_WIN, ANN, BOB)

    with refused("not_your_turn"):
        await casino.click(BOB, "hit", shown)
    with refused("not_seated"):
        await casino.click(CAT, "hit", shown)


async def test_a_bet_during_a_round_waits_until_its_results_have_been_seen(casino):
    await casino.deal("T T T 7")

    _, seating = await casino.tables.bet(casino.caller(BOB), Bet(10 * CHIP))
    ended = await casino.play(ANN, "stand")
    await casino.clock.advance(15)

    assert (seating, ended.status, ended.number) == (Seating.QUEUED, Status.BETTING, 1)
    assert [player.name for player in casino.shown[-1].players] == ["Bob"]


async def test_the_next_round_is_dealt_when_the_last_rounds_players_have_all_bet(casino):
    await play_together(casino)

    assert (await casino.bet(ANN, 10)).number == 1
    assert (await casino.bet(BOB, 10)).number == 2


async def test_a_player_who_leaves_is_not_waited_for(casino):
    await play_together(casino)
    await casino.bet(ANN, 10)

    table, _ = await casino.tables.leave(casino.caller(BOB))

    assert table.number == 2


async def test_players_who_have_wandered_off_are_not_waited_for(casino):
    await play_together(casino)

    await casino.clock.advance(COMPANY_SECONDS + 1)

    assert (await casino.bet(ANN, 10)).number == 2


async def test_the_newest_message_is_remembered_without_changing_the_table(casino):
    shown = await casino.deal("T T T 7")

    for message_id in (5, 9, 7):
        await casino.tables.remember_messages(HERE.guild_id, {shown.key: message_id})
    await casino.tables.remember_messages(HERE.guild_id + 1, {shown.key._replace(guild_id=1): 99})

    table = await casino.tables.find(HERE)
    assert (table.display.message_id, table.version) == (9, shown.version)


async def test_a_bet_by_command_leaves_the_old_message_and_a_button_keeps_it(casino):
    async def message_after_a_bet(in_place: bool):
        await casino.stack("A 9 T")
        await casino.tables.remember_messages(HERE.guild_id, {TableKey(*HERE[:2]): 5})
        table, _ = await casino.tables.bet(casino.caller(ANN), Bet(CHIP, SHARED, in_place=in_place))
        return table.display.message_id

    assert await message_after_a_bet(in_place=True) == 5
    assert await message_after_a_bet(in_place=False) is None


async def test_seats_keep_their_order_whoever_bets_first(casino):
    await play_together(casino)

    for member in (CAT, BOB, ANN):
        table = await casino.bet(member, 10)

    assert [player.name for player in table.players] == ["Ann", "Bob", "Cat"]


@pytest.mark.parametrize("is_mid_round", [True, False])
async def test_a_newcomer_cannot_take_a_seat_that_is_kept(casino, is_mid_round):
    await casino.configure(seats=2)
    await (casino.deal(BOTH_WIN, ANN, BOB) if is_mid_round else play_together(casino))

    assert (await casino.bet(CAT, 10)).display.solo_reason is SoloReason.FULL

    for member in (ANN, BOB) if is_mid_round else ():
        await casino.play(member, "stand")
    await casino.bet(ANN, 10)
    await casino.clock.advance(14)
    table = await casino.bet(BOB, 10)
    assert ([player.name for player in table.players], table.display.left_out) == (
        ["Ann", "Bob"],
        [],
    )


async def test_a_seat_is_free_once_its_player_has_left_or_had_a_windows_time(casino):
    await casino.configure(seats=2)
    await casino.deal(BOTH_WIN, ANN, BOB)
    table = await casino.play(BOB, "stand")
    assert not table.has_seat_for(CAT.id, casino.clock.steady())

    table = await casino.play(ANN, "stand")
    assert table.has_seat_for(CAT.id, casino.clock.steady() + 15)

    table, _ = await casino.tables.leave(casino.caller(BOB))
    assert table.has_seat_for(CAT.id, casino.clock.steady())


async def test_with_no_solo_tables_the_first_to_bet_are_seated_and_the_rest_are_told(casino):
    await casino.configure(seats=2, solo="off")
    await play_together(casino)

    window = await casino.bet(CAT, 10)
    dealt = await casino.bet(ANN, 10)

    assert "One seat is left" in awaited_line(WORDS, window, casino.clock.steady())
    assert list(left_out_lines(WORDS, dealt)) == ["-# Not dealt in: **Bob**. Every seat was taken."]


async def test_a_window_waits_to_its_end_for_whoever_it_names(casino):
    await play_together(casino)
    await casino.clock.advance(COMPANY_SECONDS - 1)
    await casino.bet(ANN, 10)
    await casino.clock.advance(5)

    assert (await casino.bet(CAT, 10)).number == 1
    assert (await casino.shown_within(10))[-1].display.left_out == []


async def test_whoever_an_early_deal_left_out_is_told_until_they_bet(casino):
    await play_together(casino)
    await casino.bet(ANN, 10)
    await casino.stack("T T T 7")

    dealt = await casino.tables.deal(casino.caller(ANN), 2)

    assert dealt.left_out_of(BOB.id).reason is LeftOutReason.EARLY
    assert (await casino.bet(BOB, 10)).left_out_of(BOB.id) is None


async def test_a_member_who_deletes_their_data_is_no_longer_named_as_left_out(casino):
    await play_together(casino)
    await casino.bet(ANN, 10)
    await casino.tables.deal(casino.caller(ANN), 2)

    moment = casino.tables.moment()
    await casino.db.write(GUILD, lambda tx: forget_member(tx, GUILD, BOB.id, -1, moment))

    assert (await casino.tables.find(HERE)).display.left_out == []


@pytest.mark.parametrize(
    ("changes", "dealt", "told"),
    [
        (
            {"max_bet": 100 * CHIP},
            ["Ann"],
            "**Bob**. Bets here now go from 1 to 100. The bet",
        ),
        ({"min_bet": 20 * CHIP}, ["Bob"], "**Ann**. Bets here now go from 20 to"),
        ({"seats": 1}, ["Ann"], "**Bob**. Every seat was taken. The bet of 500 came back."),
        ({"max_bet": 5 * CHIP}, [], "**Ann**. Bets here now go from 1 to 5. The bet of 10"),
    ],
)
async def test_a_waiting_bet_that_new_settings_forbid_comes_back(casino, changes, dealt, told):
    await open_with_a_bet(casino)
    await casino.bet(BOB, 500)
    await casino.configure(**changes)

    table = (await casino.shown_within(15))[-1]

    assert [player.name for player in table.players] == dealt
    assert told in "".join(left_out_lines(WORDS, table))
    assert table.bets == []
    assert bool(table.open_round) == table.is_live
    for member in (ANN, BOB):
        assert member.name in dealt or await casino.chips(member) == 1000


async def test_after_the_only_player_times_out_a_waiting_bet_is_soon_dealt(casino):
    await casino.deal("T T T 7")
    await casino.bet(BOB, 10)

    result, *_, dealt = await casino.shown_within(30 + GLANCE_SECONDS)

    assert (result.number, dealt.number, dealt.players[0].name) == (1, 2, "Bob")
