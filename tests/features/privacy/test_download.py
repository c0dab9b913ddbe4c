import asyncio
import gzip
import json
import re

from bot.casino.admin_log import ACTS_WITH_CHIPS, ACTS_WITH_DATES
from bot.features.privacy import download
from bot.runtime.catalogs import catalog
from tests.support.casino import ANN, BOB, GUILD, race


async def add_entries(casino, count: int) -> None:
    """Their notes compress poorly."""
    await casino.set_chips(ANN, 1000)
    entries = [
        (GUILD, ANN.id, f"key {n}", "set", 0, 0, "mint", 0, 0, f"{pow(3, n, 2**127 - 1):x}")
        for n in range(count)
    ]
    columns = "guild_id, user_id, key, kind, wallet, held, account, other, at, note"
    await casino.db.write(GUILD, lambda tx: tx.insert_many(f"ledger ({columns})", entries))


async def files_of(casino, member=ANN, size_limit=2**20) -> dict[str, bytes]:
    files = {}

    async def send(name, data):
        files[name] = data

    await casino.privacy.download(casino.caller(member), size_limit, send)
    return files


async def test_a_member_who_has_nothing_stored_gets_every_part_empty(casino):
    found = await casino.download(ANN)

    assert (found.pop("guild_id"), found.pop("user_id")) == (str(GUILD), str(ANN.id))
    assert found.keys() > {*download.PARTS, *download.LONG_PARTS}
    assert not any(found.values())


async def test_rewording_the_admin_log_changes_no_unit(casino, monkeypatch):
    monkeypatch.setitem(catalog("en"), "act.set", "changed the balance of {member}")
    await casino.set_chips(ANN, 250)

    [act] = (await casino.download(ANN))["admin_acts_on_you"]

    assert act["amount"] == 250


def test_each_act_that_the_log_shows_with_chips_or_a_date_declares_that_unit():
    def acts_showing(formats):
        return {
            key.split(".")[1]
            for key, sentence in catalog("en").items()
            if key.startswith("act.") and re.search(rf"{{amount:({formats})}}", sentence)
        }

    assert acts_showing("amount|chips|signed") <= ACTS_WITH_CHIPS
    assert acts_showing("date") <= ACTS_WITH_DATES


async def test_a_download_that_is_too_large_is_gzipped_and_then_split(casino):
    await add_entries(casino, 1500)

    plain = (await files_of(casino))["my-data.json"]
    packed = (await files_of(casino, size_limit=len(plain) - 1))["my-data.json.gz"]
    parts = await files_of(casino, size_limit=25_000)

    assert len(json.loads(plain)["ledger"]) == 1502
    assert gzip.decompress(packed) == plain
    assert len(parts) > 1
    assert max(map(len, parts.values())) <= 25_000
    entries = []
    for number, (name, data) in enumerate(parts.items(), 1):
        assert name.startswith(f"my-data-{number}.json")
        entries += json.loads(gzip.decompress(data) if name.endswith("gz") else data)["ledger"]
    assert entries == json.loads(plain)["ledger"]


async def test_a_member_has_one_download_at_a_time(casino):
    outcomes = await race(files_of(casino), files_of(casino), files_of(casino, BOB))

    assert outcomes == ["accepted", "accepted", "download_under_way"]
    assert await files_of(casino)


async def test_a_long_download_lets_other_long_reads_and_downloads_in(casino):
    await add_entries(casino, 4000)
    long = asyncio.create_task(files_of(casino))
    await asyncio.sleep(0)

    await casino.admin.economy(GUILD)
    await files_of(casino, BOB)

    assert not long.done()
    await long
