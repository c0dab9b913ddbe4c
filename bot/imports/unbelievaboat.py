"""What is particular to UnbelievaBoat's list of a server's users: its total, and its pages."""

from collections.abc import Sequence

from bot.imports.jsontree import at
from bot.imports.rows import Fields, RawTable, listed
from bot.imports.text import as_text
from bot.refusal import Refusal

_FIELDS = {"rank", "user_id", "cash", "bank", "total"}


def recognise(table: RawTable) -> None:
    if table.name in ("[]", "users") and {"user_id", "total"} <= set(table.fields) <= _FIELDS:
        table.source, table.known = "unbelievaboat", Fields("user_id", ("total",))


def missing_pages(documents: Sequence[object]) -> list[Refusal]:
    """Its API says `total_pages`, and its own client library `totalPages`."""
    totals = (at(page, key) for page in documents for key in ("total_pages", "totalPages"))
    counts = [_count(total) for total in totals if total is not None]
    if not counts and len(documents) > 1:
        return []
    held = {_count(at(page, "page")) for page in documents}
    pages = max([*counts, min(held)])
    held = {page for page in held if page <= pages}
    if len(held) >= pages:
        return []
    return [
        Refusal("import_some_pages", held=", ".join(listed(map(str, sorted(held)))), pages=pages)
    ]


def _count(value: object) -> int:
    text = as_text(value).removesuffix(".0")
    return int(text) if text.isdecimal() and len(text) < 10 else 1
