"""NadekoBot's database, where a balance is the cash in hand plus what is in the bank."""

import sqlite3
from decimal import Decimal

from bot.imports import database
from bot.imports.ids import read_id
from bot.imports.rows import Listing, Row, excerpt, require_room_for
from bot.refusal import Refusal


def read(data: bytes) -> Listing:
    with database.opened(data) as db:
        cash = _rows(db, "DiscordUser", "CurrencyAmount")
        # Older versions have no bank.
        bank = _rows(db, "BankUsers", "Balance") if database.has(db, "BankUsers") else []
    listing = Listing("nadeko", _joined(cash, bank), [Refusal("import_all_servers")])
    require_room_for(len(listing.rows))
    if database.is_in_wal_mode(data):
        listing.warnings.append(Refusal("import_wal_mode"))
    return listing


def _rows(db: sqlite3.Connection, table: str, column: str) -> list[Row]:
    if not database.stores(db, table, "UserId", column):
        raise Refusal("import_unknown_database", table=table, column=column)
    return [
        Row(row, read_id("" if user is None else str(user), row), _chips(amount))
        for row, (user, amount) in enumerate(database.select(db, table, "UserId", column), 1)
    ]


def _chips(amount: object) -> Decimal | str:
    if isinstance(amount, (int, float)):
        return Decimal(str(amount))
    return "" if amount is None else excerpt(amount)


def _joined(cash: list[Row], bank: list[Row]) -> list[Row]:
    """Add each account to its owner's cash. A second one stays apart, to be seen as a duplicate."""
    rows = list(cash)
    unbanked = {row.user: index for index, row in enumerate(cash)}
    for account in bank:
        if (index := unbanked.pop(account.user, None)) is None:
            rows.append(account)
        else:
            rows[index] = _plus(rows[index], account)
    return rows


def _plus(cash: Row, account: Row) -> Row:
    # What is not a finite number cannot be added, and stands for the whole balance.
    if not isinstance(cash.balance, Decimal) or not cash.balance.is_finite():
        return cash
    if not isinstance(account.balance, Decimal):
        return cash._replace(balance=account.balance)
    return cash._replace(balance=cash.balance + account.balance)
