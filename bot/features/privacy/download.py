"""A copy of all that is stored about a member, written a page at a time."""

import json
import re
import zlib
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from io import BytesIO
from typing import Any, NamedTuple, TypeAlias

from bot.casino.admin_log import ACTS_WITH_CHIPS, ACTS_WITH_DATES
from bot.casino.announcements import announcements_naming
from bot.casino.bank.tombstones import UNTIL_LIFTED, find_tombstones
from bot.casino.bank.wallet import find_wallet
from bot.casino.history.all_time import find_record
from bot.casino.history.proofs import phrases_added, tournament_shoes
from bot.casino.history.round_log import decode_round_log
from bot.casino.history.rounds import ROUNDS_AFTER, find_stats
from bot.casino.tables.operations import phrases_of
from bot.features.exchange.transfers import transfers_for_download
from bot.features.privacy.member_tables import MEMBER_TABLES, MemberTable
from bot.features.roles.member_roles import roles_for_download
from bot.features.tournaments.operations import tournaments_for_download
from bot.game.chips import to_json
from bot.store.base import Row, Tx

ROWS_PER_PAGE = 100
"""A page is turned into JSON on the event loop, so it must take only a few milliseconds."""
MAX_FILE_BYTES = 8 * 2**20
"""A file is held in memory until it is sent, so a higher limit of the server's goes unused."""

_AMOUNTS = {
    *("balance", "held", "last_bet", "not_for_gifts", "wallet"),
    *("given_that_day", "week_net", "in_fees", "bought", "held_bought"),
    *("net", "best_win", "reviewed_net", "expected", "given_up"),
}
"""The fields of wallets, statistics and ledger entries that hold hundredths of a chip."""
_TIME = re.compile(r"(.+_)?(at|until|ends)|week")
"""The names that hold a time, in any part."""

Part: TypeAlias = Callable[[Tx, int, int], Awaitable[Any]]
"""Takes a server's id and a member's. Returns anything that JSON can hold."""


class LongPart(NamedTuple):
    sql: str
    """The query takes a server, a member, and the last id read. Each row begins with its id."""
    as_json: Callable[[Row], dict[str, Any]]


def in_chips(row: Mapping[str, Any], amounts: Collection[str] = _AMOUNTS) -> dict[str, Any]:
    """Amounts become chips. Ids become text, since many readers of JSON would round them."""
    shown = dict(row)
    for name, value in row.items():
        if name in amounts:
            shown[name] = to_json(round(value))
        elif name.endswith("_id"):
            shown[name] = str(value)
    return shown


def with_dates(found: Any) -> Any:
    if isinstance(found, list):
        return list(map(with_dates, found))
    if not isinstance(found, dict):
        return found
    return {
        name: _date(value) if _TIME.fullmatch(name) else with_dates(value)
        for name, value in found.items()
    }


def _date(moment: Any) -> Any:
    """ISO 8601, in UTC. A time that was never set is stored as 0."""
    if isinstance(moment, dict):
        return {name: _date(each) for name, each in moment.items()}
    if not isinstance(moment, int | float):
        return moment
    if moment >= UNTIL_LIFTED:
        return "until lifted"
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%dT%H:%M:%SZ}" if moment else None


def _named(columns: str) -> Callable[[Row], dict[str, Any]]:
    names = columns.split(", ")
    return lambda row: in_chips(dict(zip(names, row, strict=True)))


def _rows_of(table: MemberTable) -> Part:
    async def part(tx: Tx, guild_id: int, user_id: int) -> list[dict[str, Any]]:
        return [
            in_chips(table.readable(dict(zip(table.columns, row, strict=True))), table.amounts)
            for row in await table.rows_of(tx, guild_id, user_id)
        ]

    return part


def many_rows(table: str, columns: str, who: str = "user_id") -> LongPart:
    sql = f"SELECT id, {columns} FROM {table} WHERE guild_id = ? AND {who} = ? AND id > ?"
    return LongPart(f"{sql} ORDER BY id", _named(f"id, {columns}"))


def _record(find: Part) -> Part:
    async def part(tx: Tx, guild_id: int, user_id: int) -> dict[str, Any] | None:
        found = await find(tx, guild_id, user_id)
        return in_chips(asdict(found)) if found else None

    return part


def _round(row: Row) -> dict[str, Any]:
    number, seat, at, round_log = row
    line = decode_round_log(round_log).record.as_line()
    return {"id": number, "at": at, "your_seat": seat + 1, **line}


def _acts(columns: str, who: str) -> LongPart:
    """The column `amount` holds chips, a date or a plain number, depending on the act."""
    stored = many_rows("admin_acts", f"{columns}, amount", who)

    def as_json(row: Row) -> dict[str, Any]:
        act = stored.as_json(row)
        amount = act.pop("amount")
        if act["act"] in ACTS_WITH_CHIPS:
            return act | {"amount": to_json(amount)}
        if act["act"] in ACTS_WITH_DATES:
            return act | {"until": amount}
        return act | {"number": amount} if amount else act

    return LongPart(stored.sql, as_json)


async def _phrases(tx: Tx, guild_id: int, user_id: int) -> list[str]:
    """A phrase that was added before format 3 is stored only in its table's state."""
    added = [each.text for each in await phrases_added(tx, guild_id, user_id) if each.text]
    return added + [text for text in await phrases_of(tx, guild_id, user_id) if text not in added]


def _shoes_salted(*, only_last: bool) -> Part:
    async def part(tx: Tx, guild_id: int, user_id: int) -> list[dict[str, Any]]:
        return [
            {"at": each.at, "commitment": each.commitment, "phrase": each.text or None}
            for each in await phrases_added(tx, guild_id, user_id)
            if each.is_last or not only_last
        ]

    return part


async def _announcements(tx: Tx, guild_id: int, user_id: int) -> list[dict[str, Any]]:
    waiting = await announcements_naming(tx, guild_id, user_id)
    return [{"at": each.at, "kind": each.kind} for each in waiting]


_TABLE_MEMBERS = MemberTable(name="table_members", download_as="tables", columns=("channel_id",))
"""Not in `MEMBER_TABLES`, because a deletion removes these rows by saving each game table."""

PARTS: dict[str, Part] = {
    "wallet": _record(find_wallet),
    "statistics": _record(find_stats),
    "all_time": _record(find_record),
    **{table.download_as: _rows_of(table) for table in MEMBER_TABLES},
    "roles": roles_for_download,
    "transfers": transfers_for_download,
    "announcements_to_be_posted": _announcements,
    "tables": _rows_of(_TABLE_MEMBERS),
    "phrases": _phrases,
    "tournaments": tournaments_for_download,
    "tournament_shoes": tournament_shoes,
    "shoes_with_your_phrase": _shoes_salted(only_last=False),
    "shoes_whose_last_phrase_was_yours": _shoes_salted(only_last=True),
}
LONG_PARTS = {
    "ledger": many_rows("ledger", "at, kind, wallet, held, bought, note"),
    "rounds": LongPart(ROUNDS_AFTER, _round),
    "admin_acts_on_you": _acts("at, act, note", "member_id"),
    "admin_acts_by_you": _acts("at, act", "admin_id"),
}


async def short_parts(tx: Tx, guild_id: int, user_id: int, now: int) -> dict[str, Any]:
    parts = {
        **{name: await part(tx, guild_id, user_id) for name, part in PARTS.items()},
        "kept_after_deletion_until": await find_tombstones(tx, guild_id, user_id, now),
    }
    return dict(with_dates(parts))


async def page_of(part: LongPart, guild_id: int, user_id: int, after: int, tx: Tx) -> Sequence[Row]:
    return await tx.all(f"{part.sql} LIMIT {ROWS_PER_PAGE}", guild_id, user_id, after)


def as_items(part: LongPart, page: Sequence[Row]) -> str:
    """Write each row as a line of JSON, for `JsonFile.extend`."""
    items = (with_dates(part.as_json(row)) for row in page)
    return ",\n  ".join(json.dumps(item, ensure_ascii=False) for item in items)


class JsonFile:
    """One JSON object, whose last members are lists that grow. It is gzipped if it has to be."""

    def __init__(self, head: Mapping[str, Any], size_limit: int) -> None:
        self._size_limit = min(size_limit, MAX_FILE_BYTES)
        self._plain: BytesIO | None = BytesIO()
        self._gzip = zlib.compressobj(wbits=zlib.MAX_WBITS | 16)
        self._gzipped = BytesIO()
        self._list_end = ""
        self._comma = ""
        self._write(json.dumps(head, ensure_ascii=False, indent=1).removesuffix("\n}"))

    def has_room_for(self, items: str) -> bool:
        spare = 1024  # for the names of lists, and the ends of the JSON and of gzip
        return self._gzipped.tell() + len(items.encode()) + spare <= self._size_limit

    def begin_list(self, name: str) -> None:
        self._write(f'{self._list_end},\n "{name}": [')
        self._list_end, self._comma = "\n ]", ""

    def extend(self, items: str) -> None:
        self._write(f"{self._comma}\n  {items}")
        self._comma = ","

    def finish(self, stem: str) -> tuple[str, bytes]:
        self._write(f"{self._list_end}\n}}\n")
        if self._plain is not None:
            return f"{stem}.json", self._plain.getvalue()
        self._gzipped.write(self._gzip.flush())
        return f"{stem}.json.gz", self._gzipped.getvalue()

    def _write(self, text: str) -> None:
        data = text.encode()
        # Flushed each time, so that the size so far is known.
        self._gzipped.write(self._gzip.compress(data) + self._gzip.flush(zlib.Z_SYNC_FLUSH))
        if self._plain is not None:
            self._plain.write(data)
            if self._plain.tell() > self._size_limit:
                self._plain = None
