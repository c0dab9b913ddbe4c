"""The CSV that `read_balances` reads back exactly."""

from collections.abc import Iterable, Iterator

from bot.game.chips import to_decimal
from bot.imports.ids import rounded_by_spreadsheet


def write_csv(rows: Iterable[tuple[int, int]]) -> Iterator[str]:
    """Lines, each with its newline, for pairs of user id and hundredths of a chip."""
    wallets = list(rows)
    # Real ids that would be taken for rounded ones get the apostrophe that vouches for them.
    doubtful = rounded_by_spreadsheet([user for user, _ in wallets])
    yield "user_id,balance\n"
    for user, hundredths in wallets:
        mark = "'" if user in doubtful else ""
        yield f"{mark}{user},{to_decimal(hundredths):f}\n"
