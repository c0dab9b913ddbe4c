"""Wanted cards through the real shuffle, by finding a shoe that holds them.

Cards are ranks in the order dealt: one to each seat, the up card, a second to each seat, the hole
card, then the draws. `T` is any ten-value, and `?` is any card. Each other card makes a search 13
times longer, and eight can take minutes, so what is found is kept in the untracked
`.shoes_cache/`. `python -m tests.support.shoes` moves it into `shoes.json`, to be committed.
"""

import hashlib
import json
import re
import time
from pathlib import Path
from random import Random
from weakref import WeakKeyDictionary

import numpy as np
from filelock import FileLock

from bot.casino.settings.layers import load_settings
from bot.casino.tables.display import Display
from bot.casino.tables.service import Tables
from bot.casino.tables.storage import find_table, save_table
from bot.casino.tables.table import COMPANY_SECONDS, IDLE_SECONDS, SHARED, Table, TableKey
from bot.game.cards import DECK
from bot.game.shoe import SECRET_BYTES, Shoe
from bot.store.guilds import register_guild

TRACKED = Path(__file__).with_name("shoes.json")
CACHE = Path(__file__).with_name(".shoes_cache") / "shoes.json"
ROOM_FOR_A_ROUND = 20
SHOES_AT_ONCE = 500
ROUNDS_APART = 100

_tables_of_shoe = WeakKeyDictionary()


async def stack_shoe(
    db, place, cards: str, *, now: float | None = None, language="en", slot=SHARED
) -> Shoe:
    """Make the next round at `place` deal `cards` first. Change the house rules before this.

    `now` is the bot's time, if that is not `time.time()`. `language` is for a table made here.
    """
    now = time.time() if now is None else now
    rules = (await db.read(lambda tx: load_settings(tx, place))).rules
    cut_card = int(rules.decks * len(DECK) * rules.penetration)
    shoe = shoe_dealing(cards, rules.decks, latest=max(0, cut_card - ROOM_FOR_A_ROUND))

    async def work(tx):
        await register_guild(tx, place.guild_id)
        table = await find_table(tx, TableKey(*place[:2], slot))
        secret = hashlib.sha256(repr((*place[:2], slot, now)).encode()).hexdigest()
        table = table or Table(place, Display(language), secret, slot=slot)
        assert not table.open_round, "the round under way needs its shoe"
        table.shoe = shoe
        if slot != SHARED and not table.tournament:
            # The ledger knows such a table's round by its shoe and its number. No two real tables
            # have the same shoe, but two stacked ones may, so their numbers are kept apart.
            users = _tables_of_shoe.setdefault(db, {}).setdefault((place.guild_id, shoe.secret), {})
            earlier = users.setdefault(table.next_secret, len(users))
            table.number = max(table.number, earlier * ROUNDS_APART)
        if now - table.timers.ended_at >= IDLE_SECONDS:
            table.timers.ended_at = now - COMPANY_SECONDS - 1
        await save_table(tx, table)

    await db.write(place.guild_id, work)
    return shoe


def secret_dealing(cards: str, decks: int = 6) -> str:
    """For `Tables(new_secret=...)`: a fresh shoe that begins so. Quick for four or five cards."""
    return shoe_dealing(cards, decks, latest=0).secret


def shoe_dealing(cards: str, decks: int, latest: int) -> Shoe:
    """A shoe whose next cards are these, at a position up to `latest`."""
    wanted = re.compile("".join(cards.split()).replace("T", "[TJQK]").replace("?", "."))
    key = f"{cards}, {decks} decks, by {latest}"
    if not (found := _found().get(key)):
        found = _search(wanted, len(cards.split()), decks, latest)
        _remember(key, found)
    number, position = map(int, found.split())
    shoe = Shoe(_secret(number).hex(), "", decks, position)
    assert wanted.match("".join(card[0] for card in shoe.remaining())), "the shuffle has changed"
    return shoe


def _found() -> dict[str, str]:
    return _read(CACHE) | _read(TRACKED)


def _remember(key: str, found: str) -> None:
    CACHE.parent.mkdir(exist_ok=True)
    with FileLock(CACHE.with_suffix(".lock")):
        _write(CACHE, _read(CACHE) | {key: found})


def track_cached_shoes() -> None:
    _write(TRACKED, _found())
    CACHE.unlink(missing_ok=True)


def _read(file: Path) -> dict[str, str]:
    return json.loads(file.read_text()) if file.exists() else {}


def _write(file: Path, shoes: dict[str, str]) -> None:
    """By a rename, so that a test in another process never reads half a file."""
    draft = file.with_suffix(".draft")
    draft.write_text(json.dumps(shoes, indent=0, sort_keys=True) + "\n")
    draft.replace(file)


def _secret(number: int) -> bytes:
    return hashlib.sha256(b"%d" % number).digest()


def _search(wanted: re.Pattern, length: int, decks: int, latest: int) -> str:
    width = latest + length
    first = 0
    while True:
        ranks = _shuffled_ranks(range(first, first + SHOES_AT_ONCE), decks)
        ranks[:, width] = ord("\n")
        if match := wanted.search(ranks[:, : width + 1].tobytes().decode()):
            row, position = divmod(match.start(), width + 1)
            return f"{first + row} {position}"
        first += SHOES_AT_ONCE


def _shuffled_ranks(numbers: range, decks: int) -> np.ndarray:
    """The shuffle of many shoes at once, for speed. `shoe_dealing` checks it by the real one."""
    size = decks * len(DECK)
    messages = [b":%d" % block for block in range(-(-size // 8))]
    blocks = []
    for number in numbers:
        key = np.frombuffer(_secret(number) + bytes(64 - SECRET_BYTES), np.uint8)
        inner, outer = hashlib.sha256(key ^ 0x36), hashlib.sha256(key ^ 0x5C)
        for message in messages:
            (first := inner.copy()).update(message)
            (second := outer.copy()).update(first.digest())
            blocks.append(second.digest())
    words = np.frombuffer(b"".join(blocks), ">u4").reshape(len(numbers), -1)
    ranks = np.tile(np.array([ord(card[0]) for card in DECK], np.uint8), (len(numbers), decks))
    rows = np.arange(len(numbers))
    for step, last in enumerate(range(size - 1, 0, -1)):
        other = words[:, step] % (last + 1)
        ranks[rows, other], ranks[:, last] = ranks[:, last].copy(), ranks[rows, other]
    return ranks


def seed_shoes(tables: Tables, random: Random) -> None:
    """Give a real bot's tables secrets that are the same in every run."""
    tables.new_secret = lambda: random.randbytes(SECRET_BYTES).hex()


if __name__ == "__main__":
    track_cached_shoes()
