"""Split a CSV into records: each row's number, as a spreadsheet would show it, and its cells."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bot.imports.limits import MAX_LINE_CHARS, MAX_LINES
from bot.imports.rows import too_complex
from bot.refusal import Refusal

_SEPARATORS = ",;\t|"
_HEADER_WITHIN_ROWS = 100
_HEADER_WITHIN_CHARS = 100_000

_DECLARED_SEPARATOR = re.compile(r'"?sep=([^\r\n"])', re.IGNORECASE)
_LINE = re.compile(rf"[^\r\n]{{1,{MAX_LINE_CHARS + 1}}}\r?\n?|\r\n?|\n")
_ID_DIGITS = re.compile(r"[0-9]{17}")


def separators(text: str) -> str:
    declared = _DECLARED_SEPARATOR.match(text)
    return declared[1] if declared else _SEPARATORS


def opening(text: str, separator: str) -> list[tuple[int, list[str]]]:
    """The first records, as far as a separator that may be the wrong one gets."""
    found = []
    with suppress(Refusal):
        for record in islice(records(text[:_HEADER_WITHIN_CHARS], separator), _HEADER_WITHIN_ROWS):
            found.append(record)
    return found


def records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Those that are not empty."""
    row = 0
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    try:
        for row, cells in enumerate(reader, 1):
            content = "".join(cells).strip(" \t\r\n\0\x1a\u00a0\u3000")
            if _spans_lines(content) and any(_holds_rows(cell, separator) for cell in cells):
                raise Refusal("import_open_quote", row=row)
            if content:
                yield row, cells
    except csv.Error:  # A cell outgrew the module's limit, which no single line can.
        raise Refusal("import_open_quote", row=row + 1) from None


def _holds_rows(cell: str, separator: str) -> bool:
    """A name may span lines, but one with members in it began with a stray quote."""
    return _spans_lines(cell) and separator in cell and bool(_ID_DIGITS.search(cell))


def _spans_lines(text: str) -> bool:
    return "\n" in text or "\r" in text


def _lines(text: str) -> Iterator[str]:
    """Not `splitlines`, which also breaks at characters that names contain."""
    for number, match in enumerate(_LINE.finditer(text), 1):
        if number > MAX_LINES:
            raise Refusal("import_too_many_members", limit=MAX_LINES)
        if len(match[0].rstrip("\r\n")) > MAX_LINE_CHARS:
            raise too_complex(f"line {number}: characters", MAX_LINE_CHARS)
        yield match[0]
