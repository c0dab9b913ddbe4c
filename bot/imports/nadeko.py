"""Where the accounts are in NadekoBot's database: the cash in one table, the bank in another."""

import sqlite3
from collections.abc import Iterator

from bot.imports import database
from bot.imports.rows import Fields, RawRow, RawTable, require_room_for
from bot.refusal import Refusal

_USER, _CASH, _BANK = "UserId", "CurrencyAmount", "BankUsers.Balance"


def recognises(db: sqlite3.Connection) -> bool:
    return database.stores(db, "DiscordUser", _USER, _CASH) or database.has(db, "BankUsers")


def read(db: sqlite3.Connection) -> RawTable:
    records = [
        RawRow(row, {_USER: user, _CASH: cash})
        for row, user, cash in _rows(db, "DiscordUser", _CASH)
    ]
    money = [_CASH]
    if database.has(db, "BankUsers"):  # Older versions have no bank.
        money.append(_BANK)
        unbanked = {str(record.cells[_USER]): index for index, record in enumerate(records)}
        for row, user, balance in _rows(db, "BankUsers", "Balance"):
            # A second account stays apart, to be seen as a duplicate.
            if (index := unbanked.pop(str(user), None)) is None:
                records.append(RawRow(row, {_USER: user, _BANK: balance}))
            else:
                number, cells, _ = records[index]
                records[index] = RawRow(number, {**cells, _BANK: balance})

    warnings, known = [Refusal("import_all_servers")], Fields(_USER, tuple(money))
    return RawTable("nadeko", [_USER, *money], records, warnings=warnings, known=known)


def _rows(db: sqlite3.Connection, table: str, column: str) -> Iterator[tuple[int, object, object]]:
    if not database.stores(db, table, _USER, column):
        raise Refusal("import_unknown_format")
    for row, (user, amount) in enumerate(database.select(db, table, _USER, column), 1):
        require_room_for(row)
        yield row, user, amount
