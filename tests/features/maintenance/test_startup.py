"""Every start retires the stored secrets, and a start from a backup calls off its play."""

from pathlib import Path

import pytest

from bot.casino.history.proofs import salt_of
from bot.casino.history.rounds import find_proof
from bot.casino.tables.storage import each_table
from bot.features.maintenance.restore import restore
from bot.features.tournaments.tournament import Cause, Status
from bot.game.chips import CHIP
from bot.game.proof import check_proof
from bot.runtime.shards import Shards
from bot.store import sqlite_file
from tests.features.tournaments.support import BOTH_WIN, Night
from tests.support.casino import (
    ABROAD,
    ANN,
    BOB,
    BOSS,
    CAT,
    GUILD,
    HERE,
    NEXT_DOOR,
    Casino,
    problems_of,
    refused,
)


async def stored_secrets(casino) -> set[str]:
    async def read(tx):
        tables = [table async for table in each_table(tx)]
        return {t.next_secret for t in tables} | {t.shoe.secret for t in tables if t.shoe}

    return await casino.db.read(read)


async def cards_proved(casino, table) -> int:
    commitment = table.round_log.commitment
    proof, _ = await casino.db.read(lambda tx: find_proof(tx, table.place, commitment))
    return check_proof(proof)


@pytest.mark.parametrize("is_solo", [False, True])
async def test_a_crash_resumes_the_open_round_and_then_its_shoe_ends(casino, is_solo):
    shown = await (casino.solo(ANN, "T T T 7") if is_solo else casino.deal("T T T 7"))
    stored = await stored_secrets(casino)

    await casino.restart()
    over = await casino.click(ANN, "stand", shown)

    assert await casino.chips(ANN) == 1010
    assert await cards_proved(casino, shown) == shown.shoe.position + 4
    dealt = await casino.bet(ANN, 10)
    assert (dealt.slot, dealt.round_log.commitment) == (shown.slot, over.next_commitment)
    assert over.next_secret not in stored


async def test_a_resting_table_shows_its_new_commitment_and_keeps_its_phrases(casino):
    await casino.deal("T T T 7")
    last = await casino.play(ANN, "stand")
    await casino.tables.add_phrase(casino.caller(ANN), "mine")
    stored = await stored_secrets(casino)

    await casino.restart()

    [redrawn] = casino.shown
    assert await cards_proved(casino, last) == last.shoe.position
    shoe = (await casino.bet(ANN, 10)).shoe
    assert (shoe.commitment, shoe.salt) == (redrawn.next_commitment, "mine")
    assert shoe.secret not in stored
    salt = await casino.db.read(lambda tx: salt_of(tx, GUILD, shoe.commitment, shoe.salt))
    assert (salt.is_carried, salt.last_by) == (True, None)


async def test_the_author_of_a_carried_phrase_may_add_one_that_binds_the_host(casino):
    await casino.tables.open(casino.caller(ANN))
    await casino.tables.add_phrase(casino.caller(ANN), "before")
    await casino.restart()

    table = await casino.tables.add_phrase(casino.caller(ANN), "after")

    with refused("phrase_given"):
        await casino.tables.add_phrase(casino.caller(ANN), "again")
    salt = await casino.db.read(
        lambda tx: salt_of(tx, GUILD, table.next_commitment, "before\nafter")
    )
    assert (salt.is_carried, salt.last_by) == (False, ANN.id)


async def test_a_tournament_goes_on_from_a_new_secret(casino):
    night = Night(casino)
    await night.begin()
    await night.deal(BOTH_WIN, {ANN: 10, BOB: 10})
    stored = await stored_secrets(casino)

    await night.restart()
    await night.stand(ANN, BOB)
    promised = await night.table()
    await night.bet({ANN: 10, BOB: 10})

    assert (await night.table()).round_log.commitment == promised.next_commitment
    assert promised.next_secret not in stored


async def test_a_start_leaves_the_tables_of_other_shards_alone(casino):
    await casino.deal("T T T 7")
    abroad = await casino.deal("T T T 7", place=ABROAD)

    await casino.restart(shards=Shards(2, ((GUILD >> 22) % 2,)))

    assert (await casino.tables.find(HERE)).shoe_is_retired
    assert (await casino.tables.find(ABROAD)).next_secret == abroad.next_secret


@pytest.mark.parametrize("way", ["restore", "copied by hand", "postgres"])
async def test_going_back_returns_open_stakes_and_closes_the_exchange(way, tmp_path, request):
    file, backup = tmp_path / "blackjack.db", tmp_path / "backup.db"
    postgres = request.getfixturevalue("postgres") if way == "postgres" else None
    url = request.getfixturevalue("postgres_url") if postgres else str(file)
    async with Casino(url) as casino:
        night = Night(casino)
        await night.begin()
        await night.deal(BOTH_WIN, {ANN: 10, BOB: 10})
        shown = await casino.deal("T T T 7", place=NEXT_DOOR)
        await casino.solo(CAT, "T T T 7", place=NEXT_DOOR)
        await casino.exchange_admin.set_terms(casino.caller(BOSS), CHIP)
        stored = await stored_secrets(casino)
        if postgres:
            postgres.run_from_the_manual("pg_dump", url)
        else:
            await sqlite_file.copy(file, backup)
        await casino.click(ANN, "stand", shown)
        await casino.stop()

        if postgres:
            postgres.run_from_the_manual("pg_restore", url)
        elif way == "restore":
            await restore(backup, file, casino.clock)
        else:
            for each in tmp_path.glob("blackjack.db*"):
                each.unlink()
            Path(backup).rename(file)
        await casino.start()
        await casino.restart()

        assert [await casino.chips(member) for member in (ANN, BOB, CAT)] == [1000] * 3
        tournament = await night.state()
        assert (tournament.status, tournament.cancelled_for) == (Status.CANCELLED, Cause.RESTORED)
        assert not (await casino.exchange_admin.overview(GUILD)).terms.rate
        assert not stored & await stored_secrets(casino)
        assert await cards_proved(casino, shown)
        assert await problems_of(casino.db) == []

        # Only the first start takes it for a backup.
        shown = await casino.deal("T T T 7", place=NEXT_DOOR)
        await casino.restart()
        await casino.click(ANN, "stand", shown)
        assert await casino.chips(ANN) == 1010
