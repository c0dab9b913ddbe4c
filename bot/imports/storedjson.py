"""Hands the JSON in a database's cells to the reader of JSON files."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from bot.imports import jsontree
from bot.imports.ids import is_like_id
from bot.imports.jsontables import ID_IN_KEY, tables_in
from bot.imports.limits import MAX_JSON_VALUES, MAX_TEXT_BYTES, MEBIBYTE
from bot.imports.names import is_money
from bot.imports.rows import RawTable, too_complex
from bot.imports.text import as_text
from bot.refusal import Refusal

_SAMPLE_ROWS = 500
_OBJECT = re.compile(r'[\s\[]*+\{\s*["}]')


class StoredJson:
    """One database's. It may hold as much as one JSON file."""

    def __init__(self, guild_id: int) -> None:
        self._guild_id = guild_id
        self._chars = self._values = 0

    def tables(
        self, name: str, columns: list[str], rows: Iterator[Sequence[object]]
    ) -> list[RawTable]:
        """There are none in a table with neither JSON nor ids inside its keys."""
        sample = list(islice(rows, _SAMPLE_ROWS))
        rows = chain(sample, rows)
        has_objects = any(_is_object(cell) for row in sample for cell in row)
        has_ids = any(is_like_id(as_text(cell)) for row in sample for cell in row)
        has_keys = not has_ids and any(ID_IN_KEY.search(str(row[0])) for row in sample)
        is_store = len(columns) == 2 and not is_money(columns[1])

        document: object
        if columns == ["ID", "json"] or (is_store and (has_objects or has_keys)):
            # As quick.db and enmap do, it keeps one object, with a row for each key.
            document = jsontree.object_of([(str(key), self._read(value)) for key, value in rows])
        elif has_keys:
            document = jsontree.object_of(
                [(str(key), self._row(columns[1:], cells)) for key, *cells in rows]
            )
        elif has_objects:
            document = [self._row(columns, cells) for cells in rows]
        else:
            return []
        jsontree.require_shallow([document])
        tables = tables_in([document], self._guild_id, "sqlite")
        for table in tables:
            table.name = f"{name}.{table.name}".replace(".[]", "", 1)
        return tables

    def _row(self, columns: list[str], cells: Sequence[object]) -> dict[str, object]:
        self._spend(0, len(cells))
        return {
            column: self._read(cell) if _is_object(cell) else cell
            for column, cell in zip(columns, cells, strict=True)
        }

    def _read(self, cell: object) -> object:
        """What is not JSON stays as it is, to be refused with its row if it matters."""
        if not isinstance(cell, str):
            self._spend(0, 1)
            return cell
        self._spend(len(cell), 1 + jsontree.count_values(cell))
        with suppress(Refusal):
            match jsontree.parse(f"[{cell}]"):
                case [[value]]:
                    return value
        return cell

    def _spend(self, chars: int, values: int) -> None:
        self._chars += chars
        self._values += values
        if self._chars > MAX_TEXT_BYTES:
            raise Refusal("import_too_large", limit=MAX_TEXT_BYTES // MEBIBYTE)
        if self._values > MAX_JSON_VALUES:
            raise too_complex("JSON values", MAX_JSON_VALUES)


def _is_object(cell: object) -> bool:
    return isinstance(cell, str) and _OBJECT.match(cell) is not None
