from bot.casino.history.proofs import last_shoe_played, salt_of, save_phrase_author
from bot.casino.history.pruning import prune_shoes
from tests.support.casino import ANN, BOB, GUILD, HERE


async def test_only_the_author_of_the_very_last_phrase_is_named_until_it_is_pruned(casino):
    async def last_by(salt):
        return (await casino.db.read(lambda tx: salt_of(tx, GUILD, "ab12", salt))).last_by

    await casino.db.write(
        GUILD, lambda tx: save_phrase_author(tx, GUILD, "ab12", 2, BOB.id, "b", 100)
    )
    await casino.db.write(
        GUILD, lambda tx: save_phrase_author(tx, GUILD, "ab12", 1, ANN.id, "a", 100)
    )

    assert (await last_by("a\nb"), await last_by("a\nb\nc")) == (BOB.id, None)
    await casino.db.write(GUILD, lambda tx: prune_shoes(tx, GUILD, 101, 10))
    assert await last_by("a\nb") is None


async def test_a_members_last_shoe_is_one_that_has_ended_lately(casino):
    async def last_shoe(since):
        return await casino.db.read(lambda tx: last_shoe_played(tx, HERE, ANN.id, since))

    table = await casino.deal("A 9 T 7")
    assert await last_shoe(0) == ""
    await casino.clock.advance(3600)

    assert await last_shoe(0) == table.round_log.commitment
    assert await last_shoe(int(casino.clock.now())) == ""


async def test_a_member_who_sat_out_the_shoe_that_they_salted_is_shown_that_one(casino):
    await casino.deal("A 9 T 7")
    salted = (await casino.tables.add_phrase(casino.caller(ANN), "mine")).next_commitment
    await casino.tables.add_phrase(casino.caller(BOB), "his")
    await casino.clock.advance(3600)
    await casino.bet(BOB, 10)
    found = await casino.download(ANN)
    await casino.clock.advance(3600)

    assert await casino.db.read(lambda tx: last_shoe_played(tx, HERE, ANN.id, 0)) == salted
    assert found["phrases"] == ["mine"]
    assert [each["commitment"] for each in found["shoes_with_your_phrase"]] == [salted]
    assert found["shoes_whose_last_phrase_was_yours"] == []
    assert len((await casino.download(BOB))["shoes_whose_last_phrase_was_yours"]) == 1
