from bot.history.proofs import last_shoe_played, note_last_phrase, salt_of
from bot.history.pruning import prune_shoes
from tests.support.casino import ANN, BOB, GUILD, HERE


async def test_only_the_author_of_the_very_last_phrase_is_named_until_it_is_pruned(casino):
    async def last_by(salt):
        return (await casino.db.read(lambda tx: salt_of(tx, GUILD, "ab12", salt))).last_by

    await casino.db.write(GUILD, lambda tx: note_last_phrase(tx, GUILD, "ab12", BOB.id, 2, 100))
    await casino.db.write(GUILD, lambda tx: note_last_phrase(tx, GUILD, "ab12", ANN.id, 1, 100))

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
