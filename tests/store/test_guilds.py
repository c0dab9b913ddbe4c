from bot.store.guilds import erase_some
from tests.support.casino import GUILD, OTHER_GUILD


async def test_a_servers_rows_are_erased_a_few_at_a_time(casino):
    rows = [(guild_id, user_id) for user_id in (1, 2, 3) for guild_id in (OTHER_GUILD, GUILD)]
    await casino.db.write(GUILD, lambda tx: tx.insert_many("wallets (guild_id, user_id)", rows))

    erased = [
        await casino.db.write(GUILD, lambda tx: erase_some(tx, "wallets", GUILD, 2))
        for _ in range(3)
    ]

    assert erased == [2, 1, 0]
    assert await casino.rows("SELECT guild_id FROM wallets") == [(OTHER_GUILD,)] * 3
