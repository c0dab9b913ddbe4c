"""UnbelievaBoat's list of a server's users: bare, or as one page."""

from decimal import Decimal

from bot.imports.ids import read_id
from bot.imports.jsontree import as_text, at, balance_in, is_repeated
from bot.imports.rows import Listing, Row, require_room_for
from bot.refusal import Refusal


def recognises(tree: object) -> bool:
    entries = _entries(tree)
    return entries == [] or any(
        isinstance(entry, dict) and "user_id" in entry for entry in entries or ()
    )


def read(tree: object) -> Listing:
    entries = _entries(tree) or []
    require_room_for(len(entries))
    listing = Listing("unbelievaboat")
    listing.rows = [
        Row(row, _user(entry, row), balance_in(entry, "total", row))
        for row, entry in enumerate(entries, 1)
    ]
    if all(map(_looks_rounded, entries, listing.rows)):
        listing.rows = [
            row._replace(user=Refusal("import_rounded_id", row=row.number, value=str(row.user)))
            for row in listing.rows
        ]
    page, pages = _count(at(tree, "page")), _count(at(tree, "total_pages"))
    if max(page, pages) > 1:
        listing.warnings.append(Refusal("import_one_page", page=page, pages=max(page, pages)))
    return listing


def _entries(tree: object) -> list[object] | None:
    entries = at(tree, "users") if isinstance(tree, dict) else tree
    return entries if isinstance(entries, list) else None


def _user(entry: object, row: int) -> int | Refusal:
    if is_repeated(entry, "user_id"):
        return Refusal("import_field_twice", row=row, key="user_id")
    return read_id(as_text(at(entry, "user_id")), row)


def _looks_rounded(entry: object, row: Row) -> bool:
    """The API quotes its ids. One that lost its quotes may have been a JavaScript number."""
    if isinstance(row.user, Refusal) or isinstance(at(entry, "user_id"), str):
        return False
    return Decimal(repr(float(row.user))) == row.user


def _count(value: object) -> int:
    text = as_text(value).removesuffix(".0")
    return int(text) if text.isdecimal() and len(text) < 10 else 1
