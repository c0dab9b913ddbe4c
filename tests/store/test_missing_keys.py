"""JSON from format 2 gains the keys that came later, and keeps those that it had."""

import json

from bot.cli.database import opened
from tests.store import frozen
from tests.store.support import run_outside
from tests.support.casino import GUILD


async def test_seasons_and_results_from_format_2_get_every_key(database_url):
    await frozen.thaw("format-2", database_url)
    for kind, facts in [
        ("season", {"season": 1}),
        ("season", {"prize": "net", "tied": {"net": 9}}),
        ("tournament_result", {"number": 1}),
        ("gift", {"amount": 5}),
    ]:
        await run_outside(
            database_url,
            "INSERT INTO announcements (guild_id, channel_id, kind, language, members, facts, at)"
            f" VALUES ({GUILD}, 1, '{kind}', 'en', '[]', '{json.dumps(facts)}', 0)",
        )
    await run_outside(
        database_url, f"INSERT INTO jobs VALUES ({GUILD}, 'job', 'season', '{{}}', 'tables', 0, 0)"
    )

    async with opened(database_url) as db:

        async def stored(sql):
            return [json.loads(each) for each in await db.read(lambda tx: tx.column(sql))]

        facts = await stored("SELECT facts FROM announcements ORDER BY id")
        [terms] = await stored("SELECT terms FROM schedule")
        [arguments] = await stored("SELECT arguments FROM jobs")

    old, newer, result, gift = facts
    assert (old["season"], old["prize"], old["tied"]) == (1, "chips", {})
    assert (newer["prize"], newer["tied"]) == ("net", {"net": 9})
    assert (result["number"], result["winners"], gift) == (1, 0, {"amount": 5})
    assert (terms["keeps_wallets"], terms["prize"], arguments["prize"]) == (True, "chips", "chips")
