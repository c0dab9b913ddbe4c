from dataclasses import astuple

import pytest

from bot.events import Events
from bot.store.commits import Commit
from tests.features.tournaments.support import ANN_WINS, Night
from tests.support.casino import ANN, BOB, BOSS, GUILD, HERE


@pytest.fixture
def heard(casino):
    heard = []
    events = Events(lambda name, event: heard.append((name, *astuple(event))))
    casino.commits.listen(events.on_commit)
    return heard


async def test_a_round_is_told_once_when_it_is_settled(casino, heard):
    await casino.deal("6 T T 5 6 7 T", ANN, BOB)
    await casino.play(ANN, "double")
    assert heard == []

    await casino.play(BOB, "stand")

    seats = ((ANN.id, 10, 20), (BOB.id, 10, -10))
    assert heard == [("blackjack_round", GUILD, HERE.channel_id, seats)]


async def test_a_void_round_and_a_cancelled_tournament_are_not_told(casino, heard):
    await casino.deal("T T 6 7")
    await casino.admin.void(casino.caller(BOSS), HERE.channel_id)
    night = Night(casino)
    await night.begin()
    await night.cancel()

    assert heard == []


async def test_a_tournament_is_told_and_its_rounds_are_not(casino, heard):
    night = Night(casino)
    await night.begin(rounds=1)
    await night.play(ANN_WINS, {ANN: 100, BOB: 100})
    await night.restart()

    places = ((ANN.id, 1, 200), (BOB.id, 2, 0))
    assert heard == [("blackjack_tournament", GUILD, HERE.channel_id, places, False)]


async def test_a_challenge_is_told_as_one(casino, heard):
    night = Night(casino)
    night.number = (await casino.tournaments.challenge(casino.caller(ANN), 0, 1)).number
    await night.enter(BOB)
    await night.start()
    await night.play(ANN_WINS, {ANN: 100, BOB: 100})

    places = ((ANN.id, 1, 0), (BOB.id, 2, 0))
    assert heard == [("blackjack_tournament", GUILD, HERE.channel_id, places, True)]


async def test_a_commit_in_doubt_is_not_told(casino):
    commits, heard = [], []
    casino.commits.listen(commits.append)
    await casino.deal("A 9 K 7")
    notes = [note for commit in commits for note in commit.notes]
    events = Events(lambda name, event: heard.append(event))

    events.on_commit(Commit(GUILD, notes, is_uncertain=True))
    assert heard == []
    events.on_commit(Commit(GUILD, notes))
    assert [seat.net for event in heard for seat in event.seats] == [15]
