import pytest

from bot.casino.history.archive import each_round
from bot.clock import HOUR
from bot.features.maintenance.audit import Tally, audit
from bot.game.record import replay_line
from tests.support.casino import ANN, BOB, GUILD

DAMAGE = {
    "UPDATE wallets SET balance = balance + 1": "1009.01 in their wallet, but their postings",
    "UPDATE wallets SET held = 0": "has 0 held, but their postings come to 10",
    "DELETE FROM tables": "has 10 held, but their open stakes come to 0",
    f"DELETE FROM wallets WHERE user_id = {BOB.id}": f"{BOB.id} has postings but no wallet",
    f"DELETE FROM wallets WHERE user_id = {ANN.id}": f"{ANN.id} has an open stake but no wallet",
    "DELETE FROM ledger WHERE kind = 'gift_sent'": "gifts sent and received differ",
    "UPDATE tables SET state = '{}'": "cannot be read",
    "UPDATE seats SET net = 0": "replays to [20], but [0] is stored",
    "DELETE FROM seats": "has 20 from the house, but their rounds come to 0",
    "DELETE FROM rounds": "has seats but is missing",
    "UPDATE rounds SET story = 'torn'": "cannot be replayed",
    """UPDATE rounds SET story = REPLACE(story, '[0,"stand",0]', '')""": "does not end with",
    """UPDATE rounds SET story = REPLACE(story, '"stand"', '"insure"')""": "cannot be replayed",
    """UPDATE rounds SET story = REPLACE(story, '"cards":["', '"cards":["X')""": "be replayed",
    """UPDATE shoes SET proof = REPLACE(proof, '"salt": "', '"salt": "x')""": "the shuffle gives",
    "UPDATE shoes SET proof = '[]'": "fails",
    "UPDATE shoes SET proof = 'torn'": "fails",
}


class RollBack(Exception):
    pass


@pytest.fixture(autouse=True)
async def some_play(casino):
    await casino.deal("T T T 7", bet=20)
    await casino.play(ANN, "stand")
    await casino.clock.advance(HOUR)
    await casino.give(ANN, BOB, 1)
    await casino.deal("T T 7 T")


async def problems_after(casino, *statements: str) -> str:
    problems = []

    async def work(tx):
        for statement in statements:
            await tx.run(statement)
        await audit(tx, problems.append)
        raise RollBack

    with pytest.raises(RollBack):
        await casino.db.write(GUILD, work)
    return "\n".join(problems)


async def test_sound_books_pass_and_everything_is_counted(casino):
    tally = await casino.db.read(lambda tx: audit(tx, pytest.fail))

    assert tally == Tally(wallets=2, rounds=1, shoes=1, problems=0)


async def test_each_kind_of_damage_is_named(casino):
    for damage, words in DAMAGE.items():
        assert words in await problems_after(casino, damage), damage


async def test_an_entry_that_does_not_sum_to_zero_is_named(casino):
    lift_check = "PRAGMA ignore_check_constraints = ON"
    if casino.url.startswith("postgresql"):
        lift_check = "ALTER TABLE ledger DROP CONSTRAINT ledger_check"

    problems = await problems_after(casino, lift_check, "UPDATE ledger SET other = other + 1")

    assert "do not sum to zero" in problems


async def test_an_exported_round_replays(casino):
    async def lines(tx):
        return [stored.as_line() async for stored in each_round(tx, GUILD)]

    [line] = await casino.db.read(lines)

    assert replay_line(line).is_over
    assert (line["players"], line["net"]) == ([str(ANN.id)], [20])
