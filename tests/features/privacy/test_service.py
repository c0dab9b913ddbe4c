import json

from bot.casino.history.rounds import latest_rounds
from bot.clock import DAY
from bot.game.chips import CHIP
from bot.game.record import replay_line
from bot.store.schema import guild_tables
from tests.support.casino import ANN, BOB, BOSS, GUILD, HERE, NEXT_DOOR, race, refused


async def play_together(casino, place=HERE):
    await casino.deal("T T T T T 7", ANN, BOB, place=place)
    await casino.play(ANN, "stand", place)
    await casino.play(BOB, "stand", place)


async def everything_stored(casino) -> str:
    tables = await casino.db.read(guild_tables)
    return repr([await casino.rows(f"SELECT * FROM {table}") for table in tables])


def delete(casino, member=ANN):
    return casino.privacy.delete(casino.caller(member))


async def test_a_download_is_json_in_chips_and_names_nobody_else(casino):
    await play_together(casino)
    await casino.give(ANN, BOB, 1)

    text = json.dumps(await casino.download(ANN))

    download = json.loads(text)
    assert download["wallet"]["balance"] == 1009
    assert [entry["wallet"] for entry in download["ledger"]] == [1000, -10, 20, -1]
    assert replay_line(download["rounds"][0]).is_over
    assert str(BOB.id) not in text
    assert BOB.name not in text


async def test_a_deletion_leaves_neither_id_nor_name_anywhere(casino):
    await play_together(casino)
    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)
    await casino.tables.add_phrase(casino.caller(ANN), "lucky")
    await play_together(casino, NEXT_DOOR)
    await casino.tables.leave(casino.caller(ANN, NEXT_DOOR))
    await casino.admin.bar(casino.caller(BOSS), ANN, "Ann was rude")

    await delete(casino)
    await casino.admin.unbar(casino.caller(BOSS), ANN.id)

    stored = await everything_stored(casino)
    assert str(ANN.id) not in stored
    assert ANN.name not in stored


async def test_a_deletion_reaches_a_table_that_was_voided_after_the_member_left(casino):
    await play_together(casino)
    await casino.tables.leave(casino.caller(ANN))
    await casino.tables.open(casino.caller(BOB))
    await casino.bet(BOB, 10)
    await casino.admin.void(casino.caller(BOSS), HERE.channel_id)

    await delete(casino)

    assert str(ANN.id) not in await everything_stored(casino)


async def test_a_deletion_leaves_other_players_rounds_whole(casino):
    await play_together(casino)

    await delete(casino)

    [past] = await casino.db.read(lambda tx: latest_rounds(tx, GUILD, BOB.id, 0, 10))
    assert (past.seat, len(past.round_log.round.seats)) == (1, 2)
    assert await casino.balances.of(GUILD) == [(BOB.id, 1010 * CHIP)]


async def test_a_deletion_dodges_no_loss(casino):
    await casino.deal("T T 7 T")

    with refused("delete_in_play"):
        await delete(casino)


async def test_two_deletions_at_once_close_one_wallet(casino):
    await casino.set_chips(ANN, 5)

    await race(delete(casino), delete(casino))

    assert await casino.rows("SELECT user_id, balance FROM wallets") == [(-1, 0)]


async def test_a_bar_outlasts_a_deletion_and_an_import(casino):
    await casino.admin.bar(casino.caller(BOSS), ANN, "")

    await delete(casino)
    with refused("barred"):
        await casino.bet(ANN, 1)
    await casino.balances.set_all(casino.caller(BOSS), {ANN.id: 500})

    with refused("barred"):
        await casino.bet(ANN, 1)


async def test_nothing_but_time_ends_a_break(casino):
    until = await casino.privacy.take_break(casino.caller(ANN), days=7)

    assert await casino.privacy.take_break(casino.caller(ANN), days=1) == until
    with refused("not_barred"):
        await casino.admin.unbar(casino.caller(BOSS), ANN.id)
    await delete(casino)
    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)
    with refused("on_break", until=until):
        await casino.bet(ANN, 1)

    await casino.clock.advance(7 * DAY)
    assert (await casino.bet(ANN, 1)).number == 1
