"""Chooses a file's table, and in it the fields of the member, the server and the money."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import chain, islice
from typing import NamedTuple

from bot.imports import names
from bot.imports.amounts import rough_number
from bot.imports.ids import is_like_id
from bot.imports.maybe_money import Survey
from bot.imports.names import called, is_money_within, name_of
from bot.imports.rows import Fields, RawRow, RawTable, excerpt, listed
from bot.imports.text import as_text
from bot.refusal import Refusal

QUESTIONS = ("import_which_table", "import_which_member", "import_which_money", "import_which_mark")
"""The refusals that an admin answers by choosing."""

_SAMPLE_ROWS = 500
_MAX_FIELDS = 500


@dataclass(frozen=True)
class Columns:
    """What was chosen, and what else could be."""

    chosen: Fields
    """It lacks whatever could not be told."""
    ids: dict[str, str]
    """The fields that hold Discord ids, each with an example."""
    numbers: dict[str, str]
    """Likewise, those that hold other numbers."""
    tables: dict[str, str]
    """The file's tables that hold ids, each with the names of its numbers."""

    def in_doubt(self, rivals: dict[str, str]) -> "Columns":
        """With no money chosen, and the fields that might be money first among the numbers."""
        likely = {field: self.numbers.get(field, "") for field in self.chosen.money}
        numbers = likely | rivals | self.numbers
        return replace(self, chosen=replace(self.chosen, money=()), numbers=numbers)

    @property
    def left_out(self) -> list[str]:
        used = (self.chosen.member, self.chosen.server, *self.chosen.money)
        return [field for field in self.numbers if field not in used]


class _Table(NamedTuple):
    records: RawTable
    columns: Columns
    sample: list[RawRow]
    is_own: bool
    """Whether it keeps balances by server, and has this one's."""

    @property
    def name(self) -> str:
        return self.records.name

    @property
    def may_hold_money(self) -> bool:
        return bool(self.columns.chosen.money) or any(map(is_money_within, self.records.fields))

    def is_fallback_for(self, other: "_Table") -> bool:
        """As `guilds.global.users.*` and `users.*` are for `guilds.*.users.*`."""
        mine, theirs = self.columns.chosen, other.columns.chosen
        if mine.server or not other.is_own or "*" not in other.name:
            return False
        is_alike = fnmatchcase(self.name, other.name) or other.name.endswith(self.name)
        return is_alike and bool({*mine.money} & {*theirs.money})


def choose(
    tables: list[RawTable], guild_id: int, picked: Fields
) -> tuple[RawTable | None, Columns]:
    """The table is None if several are as likely."""
    described = {table.name: _describe(table, guild_id) for table in tables}
    with_ids = [table for table in described.values() if table.columns.chosen.member != ""]
    if picked.table is not None:
        likely = [described[_find(picked.table, list(described))]]
    elif not (likely := _likely(with_ids)):
        raise _nothing_in(list(described.values()))
    offered = {table.name: excerpt(", ".join(table.columns.numbers)) for table in likely + with_ids}
    if len(likely) > 1:
        return None, Columns(Fields(), {}, {}, offered)
    table, columns, sample, _ = likely[0]
    table.is_empty = not sample
    chosen = _as_picked(columns.chosen, picked, table.fields)
    return table, replace(columns, chosen=chosen, tables=offered)


def _likely(tables: list[_Table]) -> list[_Table]:
    if not (named := [table for table in tables if table.may_hold_money]):
        return tables
    named = [table for table in named if table.columns.ids] or named
    rank = min(table.records.rank for table in named)
    named = [table for table in named if table.records.rank == rank]
    # The money, or more of it, may be in another table under a name that is not known.
    return [table for table in named if not any(map(table.is_fallback_for, named))] + [
        table
        for table in tables
        if table.records.rank == rank and table.columns.ids and not table.may_hold_money
        if Survey(table.records.fields, table.columns.chosen, table.sample).rivals()
    ]


def require_complete(table: RawTable | None, columns: Columns) -> RawTable:
    if table is None:
        raise Refusal("import_which_table", names=listed(columns.tables))
    if table.is_empty:
        raise Refusal("import_no_members")
    if not columns.chosen.member:
        if not columns.ids:
            raise Refusal("import_no_ids")
        raise Refusal("import_which_member", names=listed(columns.ids))
    if not columns.chosen.money:
        if not columns.numbers:
            raise Refusal("import_unknown_format")
        raise Refusal("import_which_money", names=listed(columns.numbers))
    return table


def _describe(table: RawTable, guild_id: int) -> _Table:
    """The member's field is empty if there is none, and None if there are several."""
    in_memory = table.records if isinstance(table.records, list) else None
    records = iter(table.records)
    sample = list(islice(records, _SAMPLE_ROWS))
    table.records = chain(sample, records)
    values = {
        field: [text for record in sample if (text := as_text(record.cells.get(field)))]
        for field in table.fields[:_MAX_FIELDS]
    }

    def holding(is_such: Callable[[str], bool]) -> dict[str, str]:
        found = {field: list(filter(is_such, texts)) for field, texts in values.items()}
        return {
            field: excerpt(next((text for text in such if text != "0"), "0"))
            for field, such in found.items()
            if such and 2 * len(such) >= len(values[field])
        }

    ids = holding(is_like_id)
    numbers = holding(lambda text: rough_number(text) is not None)
    numbers = {f: example for f, example in numbers.items() if f not in ids or names.is_money(f)}
    ids = {field: example for field, example in ids.items() if field not in numbers}

    ours = [f for f in ids if str(guild_id) in values[f] and not called([f], names.MEMBER[:1])]
    server = next(iter(called(ids, names.SERVER) or ours), "")
    member = table.known.member or _member({f: values[f] for f in values if f != server}, ids)
    others = [field for field in table.fields if field not in (member, server)]
    money = table.known.money or _money(table, others, numbers)
    servers = (as_text(record.cells.get(server)) for record in in_memory or sample)
    is_own = bool(server) and str(guild_id) in servers
    columns = Columns(Fields(member, money, server, table.name), ids, numbers, {})
    return _Table(table, columns, sample, is_own)


def _member(values: dict[str, list[str]], ids: Collection[str]) -> str | None:
    found = (
        called([field for field in values if any(map(is_like_id, values[field]))], names.MEMBER)
        or called(values, names.MEMBER[:2])
        or [f for f in values if f in ids and not names.NOT_A_MEMBER.search(name_of(f))]
    )
    return None if len(found) > 1 else "".join(found)


def _money(table: RawTable, fields: list[str], numbers: Collection[str]) -> tuple[str, ...]:
    """Wallet and bank are added up, unless there is a total. The survey checks the choice."""
    if not table.has_names:
        found = fields if len(fields) == 1 else list(numbers)
        return tuple(found) if len(found) == 1 else ()
    if not any(map(names.is_money, fields)):  # As in {"economy": {"wallet": 5, "bank": 7}}.
        by_name = {field.rpartition(".")[2]: field for field in numbers if is_money_within(field)}
        if len({field.rpartition(".")[0] for field in by_name.values()}) != 1:
            return ()
        return tuple(by_name[name] for name in _money(table, list(by_name), by_name))
    wallets = called(fields, names.WALLET)
    banks = called([field for field in fields if field in numbers or not wallets], names.BANK)
    if banks and (totals := called(fields, names.TOTAL)):
        wallets, banks = totals, []
    elif called(fields, names.WALLET[:1]) and called(fields, names.CASH):
        banks = []  # Beside the cash, a balance is the total.
    return () if len(wallets) > 1 or len(banks) > 1 else (*wallets, *banks)


def _as_picked(chosen: Fields, picked: Fields, fields: list[str]) -> Fields:
    chosen = replace(chosen, decimal_mark=picked.decimal_mark, trust_ids=picked.trust_ids)
    if picked.member is not None:
        chosen = replace(chosen, member=_find(picked.member, fields))
    if picked.server is not None:
        chosen = replace(chosen, server=picked.server and _find(picked.server, fields))
    if picked.money:
        chosen = replace(chosen, money=tuple({_find(name, fields): 0 for name in picked.money}))
    return chosen


def _find(name: str, among: list[str]) -> str:
    alike = [name] if name in among else [f for f in among if name_of(f) == name_of(name)]
    if len(alike) != 1:
        raise Refusal("import_no_such_field", name=excerpt(name), names=listed(among))
    return alike[0]


def _nothing_in(tables: list[_Table]) -> Refusal:
    if any(table.sample and any(map(is_money_within, table.records.fields)) for table in tables):
        return Refusal("import_no_ids")
    if tables and all(table.sample and table.records.fields for table in tables):
        is_json = any(table.records.source == "json" for table in tables)
        return Refusal("import_unknown_format") if is_json else Refusal("import_no_ids")
    return Refusal("import_no_members")
