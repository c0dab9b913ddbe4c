"""Solo tables, and which table a bet goes to."""

from bot.casino.history.rounds import find_proof
from bot.casino.tables.betting import Bet, Seating
from bot.casino.tables.display import SoloReason
from bot.casino.tables.operations import return_waiting_bets
from bot.casino.tables.table import IDLE_SECONDS, SHARED
from bot.clock import MINUTE
from bot.game.chips import CHIP
from bot.game.proof import check_proof
from tests.support.casino import ANN, BOB, BOSS, CAT, GUILD, HERE, refused

WIN, BLACKJACK, BOTH_WIN = "T T T 7", "A 9 T", "T T T T T 7"


async def finish(casino, member, table):
    while (state := table.open_round) and table.is_playing(member.id):
        table = await casino.click(member, "stand" if state.turn else "decline", table)
    return table


async def test_a_waiting_bet_is_taken_solo_once_and_leaves_the_channels_table(casino):
    dealt = await casino.deal(WIN)
    await casino.bet(BOB, 25)
    instead = Bet(25 * CHIP, BOB.id, was_waiting=True)

    table, seating = await casino.tables.bet(casino.caller(BOB), instead)
    await finish(casino, BOB, table)

    assert (table.slot, table.players[0].bet, seating) == (BOB.id, 25 * CHIP, Seating.DEALT)
    shared, _ = casino.shown[-2:]
    assert (shared.bets, shared.timers.deadline) == ([], dealt.timers.deadline)
    with refused("bet_not_waiting"):
        await casino.tables.bet(casino.caller(BOB), instead)


async def test_a_receipt_for_a_bet_that_has_changed_stakes_nothing(casino):
    await casino.deal(WIN)
    await casino.bet(BOB, 500)

    with refused("bet_not_waiting"):
        await casino.tables.bet(casino.caller(BOB), Bet(25 * CHIP, BOB.id, was_waiting=True))


async def test_typed_bets_go_solo_until_the_member_joins_opens_the_table_or_stays_away(casino):
    async def join():
        table, _ = await casino.tables.bet(casino.caller(ANN), Bet(CHIP, SHARED))
        await finish(casino, ANN, table)

    for way_back in (
        join,
        lambda: casino.tables.open(casino.caller(ANN)),
        lambda: casino.clock.advance(IDLE_SECONDS),
    ):
        await casino.solo(ANN, BLACKJACK)
        assert (await finish(casino, ANN, await casino.bet(ANN, 1))).slot == ANN.id

        await way_back()

        table = await finish(casino, ANN, await casino.bet(ANN, 1))
        assert table.slot == SHARED
        await casino.clock.advance(6 * MINUTE)


async def test_nobody_shortens_a_solo_clock(casino):
    dealt = await casino.solo(ANN, WIN)

    await casino.deal(WIN, BOB)
    await casino.bet(CAT, 10)
    await casino.clock.advance(299)

    assert (await casino.tables.find(HERE, ANN.id)).timers.deadline == dealt.timers.deadline


async def test_an_idle_solo_table_leaves_only_its_proof(casino):
    table = await casino.solo(ANN, BLACKJACK)

    await casino.restart()
    await casino.clock.advance(IDLE_SECONDS)

    proof, _ = await casino.db.read(lambda tx: find_proof(tx, HERE, table.round_log.commitment))
    assert check_proof(proof)
    assert await casino.rows("SELECT 1 FROM tables UNION SELECT 1 FROM table_members") == []
    assert (len(casino.table_timeouts), casino.clock.timers_set) == (0, 0)


async def test_the_buttons_of_a_removed_solo_table_do_nothing_to_the_next(casino):
    old, _ = await casino.tables.bet(casino.caller(ANN), Bet(CHIP, ANN.id))
    await casino.clock.advance(3 * IDLE_SECONDS)

    new, _ = await casino.tables.bet(casino.caller(ANN), Bet(CHIP, ANN.id))

    assert new.number > old.number
    assert new.round_log.commitment != old.round_log.commitment


async def test_a_bet_at_a_full_table_is_dealt_solo(casino):
    await casino.configure(seats=1)
    await casino.deal(WIN)
    await casino.bet(BOB, 10)

    table = await casino.bet(CAT, 10)

    assert (table.slot, table.display.solo_reason) == (CAT.id, SoloReason.FULL)


async def test_a_channel_can_deal_solo_whenever_it_is_busy_and_join_still_joins(casino):
    await casino.configure(solo="auto")
    assert (await casino.deal(WIN)).slot == SHARED

    typed = await casino.bet(BOB, 10)
    _, joined = await casino.tables.bet(casino.caller(CAT), Bet(CHIP, SHARED))

    assert (typed.slot, typed.display.solo_reason, joined) == (
        BOB.id,
        SoloReason.BUSY,
        Seating.QUEUED,
    )


async def test_solo_tables_can_be_forbidden(casino):
    await casino.solo(ANN, BLACKJACK)
    await casino.configure(solo="off")

    with refused("turned_off"):
        await casino.tables.bet(casino.caller(ANN), Bet(CHIP, ANN.id))
    assert (await casino.bet(ANN, 1)).slot == SHARED


async def test_after_two_timeouts_in_a_row_bets_go_solo_for_ten_minutes(casino):
    async def round_in_which_bob(moves: bool):
        await casino.deal(BOTH_WIN, ANN, BOB)
        await casino.play(ANN, "stand")
        await (casino.play(BOB, "stand") if moves else casino.clock.advance(30))

    for moves in (False, True, False, False):
        await round_in_which_bob(moves)

    for _ in range(2):
        table, _ = await casino.tables.bet(casino.caller(BOB), Bet(CHIP, SHARED))
        assert (table.slot, table.display.solo_reason) == (BOB.id, SoloReason.TIMED_OUT)
        await finish(casino, BOB, table)
        await casino.clock.advance(5 * MINUTE)
    assert (await casino.bet(BOB, 1)).slot == SHARED


async def test_a_void_covers_a_channels_solo_tables(casino):
    await casino.solo(ANN, WIN)
    await casino.deal(WIN, BOB)
    casino.shown.clear()

    returned = await casino.admin.void(casino.caller(BOSS), HERE.channel_id)

    assert ([table.slot for table in casino.shown], returned) == ([SHARED, ANN.id], 20 * CHIP)


async def test_returning_the_last_awaited_members_bet_deals_to_the_others(casino):
    await casino.deal("A A 9 T T", ANN, BOB)
    await casino.bet(ANN, 10)
    moment = casino.tables.moment()

    await casino.gate.write(GUILD, lambda tx: return_waiting_bets(tx, GUILD, BOB.id, moment))

    table = casino.shown[-1]
    assert (table.number, [player.name for player in table.players]) == (2, ["Ann"])


async def test_a_deletion_of_data_removes_the_members_solo_table(casino):
    await casino.solo(ANN, BLACKJACK)

    await casino.privacy.delete(casino.caller(ANN))

    assert await casino.rows("SELECT 1 FROM tables UNION SELECT 1 FROM table_members") == []


async def test_a_phrase_salts_the_table_that_the_member_plays_at(casino):
    await casino.solo(ANN, BLACKJACK)

    table = await casino.tables.add_phrase(casino.caller(ANN), "lucky")

    assert (table.slot, table.phrases[0].text) == (ANN.id, "lucky")
