"""Balances from other bots and from spreadsheets: bytes in, hundredths of a chip out."""

from bot.imports.balances import CLAMPABLE_REASONS, ROW_REASONS, Balances
from bot.imports.export import write_csv
from bot.imports.formats import read_balances
from bot.imports.limits import MAX_FILE_BYTES, MAX_MEMBERS
from bot.imports.rows import Fields

__all__ = [
    "CLAMPABLE_REASONS",
    "MAX_FILE_BYTES",
    "MAX_MEMBERS",
    "ROW_REASONS",
    "Balances",
    "Fields",
    "read_balances",
    "write_csv",
]
