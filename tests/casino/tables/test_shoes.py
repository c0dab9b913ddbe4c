import traceback

import pytest

from bot.casino.history.rounds import find_proof
from bot.casino.tables.storage import decode_table
from bot.casino.tables.table import IDLE_SECONDS
from bot.game.proof import check_proof
from tests.support.casino import ABROAD, ANN, BOB, BOSS, HERE, refused


async def proof(casino, place=HERE, prefix=""):
    found = await casino.db.read(lambda tx: find_proof(tx, place, prefix))
    return found and found[0]


async def play_a_round(casino):
    table = await casino.bet(ANN, 1)
    while state := table.open_round:
        table = await casino.click(ANN, "stand" if state.turn else "decline", table)
    return table


async def test_any_number_of_rounds_is_dealt_and_the_proofs_account_for_every_card(casino):
    await casino.configure(decks=1)
    seen: dict[str, list[str]] = {}
    for _ in range(70):
        round_log = (await play_a_round(casino)).round_log
        seen.setdefault(round_log.commitment, []).extend(round_log.record.cards)
    await casino.clock.advance(IDLE_SECONDS)

    assert len(seen) > 5
    for commitment, cards in seen.items():
        revealed = await proof(casino, prefix=commitment[:12])
        assert revealed["dealt"].split() == cards
        assert check_proof(revealed) == len(set(cards))


async def test_a_shoe_is_the_one_that_was_promised_before_it(casino):
    promised = await casino.tables.open(casino.caller(ANN))
    await casino.bet(ANN, 1)

    dealt = await casino.tables.deal(casino.caller(ANN), 1)

    assert dealt.round_log.commitment == promised.next_commitment != dealt.next_commitment


async def test_a_secret_stays_hidden_until_the_shoe_has_been_idle_for_ten_minutes(casino):
    table = await casino.deal("A 9 T")

    await casino.clock.advance(IDLE_SECONDS - 1)
    assert await proof(casino, prefix=table.round_log.commitment) is None
    await casino.clock.advance(1)

    assert (await proof(casino))["secret"] == table.shoe.secret


async def test_a_secret_stays_hidden_however_long_a_round_takes(casino):
    await casino.configure(solo_seconds=3600)
    await casino.deal("A 9 T")
    await casino.deal("T T T 7")

    await casino.clock.advance(3599)
    await casino.restart(down_for=3600)

    assert await proof(casino) is None


async def test_a_shoe_with_no_penetration_is_revealed_after_every_round(casino):
    await casino.configure(penetration=0)

    table = await play_a_round(casino)

    assert (await proof(casino))["commitment"] == table.round_log.commitment


async def test_a_change_of_decks_ends_the_shoe_at_the_next_deal(casino):
    old = await casino.deal("T T T 7")
    await casino.configure(decks=2)
    await casino.play(ANN, "stand")
    assert await proof(casino) is None

    new = await casino.bet(ANN, 1)

    assert (await proof(casino))["secret"] == old.shoe.secret
    assert new.shoe.decks == 2


async def test_a_voided_round_ends_its_shoe(casino):
    table = await casino.deal("T T T 7")

    await casino.admin.void(casino.caller(BOSS), HERE.channel_id)

    assert (await proof(casino))["dealt"].split()[-4:] == list(table.round_log.record.cards)
    assert await proof(casino, ABROAD, table.round_log.commitment) is None


async def test_no_secret_is_in_a_repr_an_error_or_a_members_download(casino):
    await casino.deal("A 9 T")
    table = await casino.deal("T T T 7")
    [(state,)] = await casino.rows("SELECT state FROM tables")
    with pytest.raises(ValueError, match="cannot be read") as caught:
        decode_table(state.replace('"decks"', '"dekcs"'))

    texts = repr([table, table.shoe, traceback.format_exception(caught.value)])
    texts += repr(await casino.download(ANN))

    assert table.shoe.secret[:8] not in texts
    assert table.next_secret[:8] not in texts


async def test_phrases_salt_the_next_shoe_and_not_this_one(casino):
    await casino.deal("A 9 T")

    await casino.tables.add_phrase(casino.caller(ANN), " lucky \n seven ")
    table = await casino.tables.add_phrase(casino.caller(BOB), "大吉")
    await casino.clock.advance(IDLE_SECONDS)

    assert table.shoe.salt == ""
    assert (await casino.bet(ANN, 1)).shoe.salt == "lucky seven\n大吉"


async def test_a_phrase_comes_only_after_a_commitment_has_been_shown(casino):
    with refused("phrase_too_early"):
        await casino.tables.add_phrase(casino.caller(ANN), "lucky")


async def test_a_member_gives_one_phrase_that_can_be_shown_as_it_is(casino):
    await casino.tables.open(casino.caller(ANN))

    for unfit in (" ", "x" * 65, "a`b", "a\u200bb", "a\u200db", "🃏\u200d🃏"):
        with refused("phrase_unfit"):
            await casino.tables.add_phrase(casino.caller(ANN), unfit)
    await casino.tables.add_phrase(casino.caller(ANN), "lucky 👨‍👩‍👧 🏴󠁧󠁢󠁳󠁣󠁴󠁿")
    with refused("phrase_given"):
        await casino.tables.add_phrase(casino.caller(ANN), "luckier")
