from bot.casino.bank.amounts import Share
from bot.casino.bank.ledger import Kind
from bot.casino.history.rounds import find_stats
from bot.features.admin.service import PAGE, Economy
from bot.features.leaderboard.boards import Board
from bot.game.chips import CHIP, MAX_WALLET
from bot.store.schema import guild_tables
from tests.support.casino import (
    ABROAD,
    ANN,
    BOB,
    BOSS,
    CAT,
    GUILD,
    HERE,
    OTHER_GUILD,
    race,
    refused,
)


async def adjust(casino, kind: Kind, chips: int, request=None) -> float:
    request = request or casino.caller(BOSS)
    _, wallet = await casino.admin.adjust(request, kind, ANN, chips * CHIP, "a prize")
    return wallet.balance / CHIP


def bring_in(casino, balances, progress=lambda done: None):
    return casino.balances.set_all(casino.caller(BOSS), balances, progress)


async def test_grant_take_and_set_are_recorded_with_who_and_why(casino):
    assert await adjust(casino, Kind.GRANT, 50) == 1050
    assert await adjust(casino, Kind.TAKE, 20) == 1030
    assert await adjust(casino, Kind.SET, 0) == 0

    actions = await casino.admin.log_page(GUILD, 0)

    assert [act.act for act in actions] == ["set", "take", "grant"]
    assert {(a.admin_id, a.member_id, a.note) for a in actions} == {(BOSS.id, ANN.id, "a prize")}


async def test_an_adjustment_stays_between_nothing_and_a_full_wallet(casino):
    with refused("amount_not_positive"):
        await adjust(casino, Kind.GRANT, -1)
    with refused("balance_negative"):
        await adjust(casino, Kind.SET, -5)
    with refused("wallet_full"):
        await adjust(casino, Kind.GRANT, MAX_WALLET // CHIP)
    with refused("take_too_much"):
        await adjust(casino, Kind.TAKE, 1001)


async def test_a_share_of_the_wallet_can_be_taken_and_not_granted(casino):
    with refused("amount_needs_number"):
        await casino.admin.adjust(casino.caller(BOSS), Kind.GRANT, ANN, Share.ALL, "")

    await casino.admin.adjust(casino.caller(BOSS), Kind.TAKE, ANN, Share.HALF, "")

    assert await casino.chips(ANN) == 500


async def test_a_wallet_emptied_during_a_hand_never_goes_below_zero(casino):
    await casino.deal("T T 7 T")

    await adjust(casino, Kind.TAKE, 990)
    await casino.play(ANN, "stand")

    assert await casino.chips(ANN) == 0


async def test_a_repeated_grant_pays_once(casino):
    request = casino.caller(BOSS)

    outcomes = await race(*(adjust(casino, Kind.GRANT, 5, request) for _ in range(2)))

    assert outcomes == ["accepted", "already_done"]


async def test_a_ledger_is_paged_newest_first(casino):
    for chips in range(1, PAGE + 2):
        await adjust(casino, Kind.GRANT, chips)

    last_page = await casino.admin.ledger_page(GUILD, ANN.id, 1)

    assert [(e.kind, e.wallet) for e in last_page] == [("grant", CHIP), ("start", 1000 * CHIP)]


async def test_the_economy_accounts_for_every_chip(casino):
    await casino.deal("T T 7 T")
    await casino.play(ANN, "stand")
    await casino.deal("T T T 7", bet=30)
    await casino.give(ANN, BOB, 5)

    assert await casino.admin.economy(GUILD) == Economy(
        members=2,
        in_wallets=1960 * CHIP,
        in_play=30 * CHIP,
        created=2000 * CHIP,
        won_by_house=10 * CHIP,
        season=1,
    )


async def test_a_void_returns_every_stake_once(casino):
    await casino.deal("T A T 7")
    shown = await casino.play(ANN, "insure")
    await casino.bet(BOB, 20)

    assert await casino.admin.void(casino.caller(BOSS), HERE.channel_id) == 35 * CHIP

    with refused("nothing_to_void"):
        await casino.admin.void(casino.caller(BOSS), HERE.channel_id)
    with refused("stale"):
        await casino.click(ANN, "stand", shown)
    assert (await casino.chips(ANN), await casino.chips(BOB)) == (1000, 1000)
    assert casino.shown[-1].display.voided


async def test_a_void_and_the_last_move_cannot_both_happen(casino):
    shown = await casino.deal("T T T 7")

    outcomes = await race(
        casino.admin.void(casino.caller(BOSS), HERE.channel_id), casino.click(ANN, "stand", shown)
    )

    assert outcomes.count("accepted") == 1


async def test_a_barred_member_finishes_their_hand_and_bets_no_more_until_let_back(casino):
    await casino.deal("T T T 7")
    await casino.admin.bar(casino.caller(BOSS), ANN, "")

    await casino.play(ANN, "stand")
    with refused("barred"):
        await casino.bet(ANN, 10)
    with refused("barred"):
        await casino.cashier.daily(casino.caller(ANN))
    await casino.admin.unbar(casino.caller(BOSS), ANN.id)

    assert (await casino.bet(ANN, 10)).number == 2


async def test_a_season_returns_stakes_resets_everyone_and_keeps_the_leaderboard(casino):
    await casino.deal("A 9 T")
    await casino.deal("T T T 7")
    await casino.set_chips(BOB, 3)

    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)

    old = await casino.leaderboard.page(HERE, ANN.id, Board.CHIPS, 1, 0)
    assert [(row.name, row.score) for row in old.rows] == [("Ann", 1015 * CHIP), ("Bob", 3 * CHIP)]
    assert (await casino.chips(ANN), await casino.chips(BOB)) == (1000, 1000)
    assert await casino.db.read(lambda tx: find_stats(tx, GUILD, ANN.id)) is None
    assert casino.shown[-1].display.voided


async def test_confirming_a_season_twice_starts_one(casino):
    outcomes = await race(
        *(casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False) for _ in range(2))
    )

    assert outcomes == ["accepted", "already_done"]
    assert await casino.seasons.current(GUILD) == 2


async def test_an_import_sets_balances_and_a_second_changes_nothing(casino):
    await casino.set_chips(ANN, 5)
    balances = {ANN.id: 250, **{number: number - 1 for number in range(1, 1001)}}
    progress = []

    assert await bring_in(casino, balances, progress.append) == 1001
    assert await bring_in(casino, balances) == 0

    assert dict(await casino.balances.of(GUILD)) == balances
    assert progress == [250, 500, 750, 1000, 1001]


async def test_an_import_leaves_stakes_on_the_table(casino):
    await casino.deal("T T T 7")

    await bring_in(casino, {ANN.id: 0})
    await casino.play(ANN, "stand")

    assert await casino.chips(ANN) == 20


async def test_nothing_done_in_one_server_touches_another(casino):
    async def everything_abroad():
        sql = "SELECT * FROM {} WHERE guild_id = ?"
        tables = await casino.db.read(guild_tables)
        return [set(await casino.rows(sql.format(table), OTHER_GUILD)) for table in tables]

    await casino.give(CAT, BOB, 1, ABROAD)
    await casino.privacy.delete(casino.caller(CAT, ABROAD))
    await casino.seasons.end(casino.caller(BOSS, ABROAD), 1, keep_wallets=False)
    await casino.admin.bar(casino.caller(BOSS, ABROAD), BOB, "")
    await casino.deal("A 9 T", place=ABROAD)
    await casino.deal("T T T 7", place=ABROAD)
    before = await everything_abroad()

    with refused("nothing_to_void"):
        await casino.admin.void(casino.caller(BOSS), ABROAD.channel_id)
    with refused("not_barred"):
        await casino.admin.unbar(casino.caller(BOSS), BOB.id)
    await casino.configure(seats=2)
    await casino.give(ANN, BOB, 5)
    await bring_in(casino, {ANN.id: 1, CAT.id: 2})
    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)
    await casino.tables.wind_up(GUILD)
    for member in (ANN, BOB, BOSS):
        await casino.privacy.delete(casino.caller(member))

    assert await everything_abroad() == before


async def test_one_server_sees_nothing_of_another(casino):
    await casino.set_chips(ANN, 50, ABROAD)
    await casino.deal("A 9 T", place=ABROAD)

    assert await casino.admin.economy(GUILD) == Economy(0, 0, 0, 0, 0, 1)
    assert await casino.admin.log_page(GUILD, 0) == []
    assert await casino.admin.ledger_page(GUILD, ANN.id, 0) == []
    assert await casino.balances.of(GUILD) == []
    assert (await casino.leaderboard.page(HERE, ANN.id, Board.NET, None, 0)).rows == []
    download = await casino.download(ANN)
    assert {key for key, value in download.items() if value} == {"guild_id", "user_id"}


async def test_the_log_keeps_who_acted_after_they_delete_their_data(casino):
    await casino.admin.adjust(casino.caller(BOSS), Kind.GRANT, BOSS, 10**6 * CHIP, "mine")
    await casino.admin.adjust(casino.caller(ANN), Kind.TAKE, BOSS, CHIP, "a fine")
    await casino.give(BOSS, BOB, 10**6)

    await casino.privacy.delete(casino.caller(BOSS))

    fine, grant = await casino.admin.log_page(GUILD, 0)
    assert (grant.admin_id, grant.admin_name, grant.member_id) == (*BOSS, BOSS.id)
    assert (fine.admin_id, fine.member_id, fine.note) == (ANN.id, -1, "")
