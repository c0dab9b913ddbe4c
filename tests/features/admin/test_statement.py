from bot.casino.bank.ledger import Kind
from bot.features.admin.service import PAGE
from bot.game.chips import CHIP
from bot.runtime.caller import Member
from tests.support.casino import ANN, BOB, BOSS, CAT, GUILD


async def test_each_entry_has_who_and_the_balance_after(casino):
    await casino.give(ANN, BOB, 100)
    await casino.give(CAT, ANN, 7)
    await casino.admin.adjust(casino.caller(BOSS), Kind.TAKE, ANN, 2 * CHIP, "a fine")
    await casino.privacy.delete(casino.caller(CAT))

    entries = await casino.admin.ledger_page(GUILD, ANN.id, 0)

    assert [(e.kind, e.balance / CHIP, e.other_member, e.admin) for e in entries] == [
        ("take", 905, None, BOSS),
        ("gift_received", 907, Member(-1, ""), None),
        ("gift_sent", 900, BOB, None),
        ("start", 1000, None, None),
    ]


async def test_the_balance_runs_on_across_pages(casino):
    for _ in range(PAGE + 1):
        await casino.give(ANN, BOB, 1)

    entries = await casino.admin.ledger_page(GUILD, ANN.id, 1)

    assert [entry.balance / CHIP for entry in entries] == [999, 1000]
