"""The CSV that `read_balances` reads back exactly."""

from collections.abc import AsyncIterator, Callable, Iterable, Iterator

from bot.game.chips import to_decimal
from bot.imports.ids import IdColumn

HEADER = "user_id,balance\n"


def write_csv(rows: Iterable[tuple[int, int]]) -> Iterator[str]:
    """Lines, each with its newline, for pairs of user id and hundredths of a chip."""
    wallets = list(rows)
    column = IdColumn(user for user, _ in wallets)
    yield HEADER
    for user, hundredths in wallets:
        yield _line(column, user, hundredths)


async def stream_csv(rows: Callable[[], AsyncIterator[tuple[int, int]]]) -> AsyncIterator[str]:
    """The same lines in flat memory, by going through the rows twice."""
    column = IdColumn()
    async for user, _ in rows():
        column.add(user)
    yield HEADER
    async for user, hundredths in rows():
        yield _line(column, user, hundredths)


def _line(column: IdColumn, user: int, hundredths: int) -> str:
    # Real ids that would be taken for rounded ones get the apostrophe that vouches for them.
    mark = "'" if column.is_rounded(user) else ""
    return f"{mark}{user},{to_decimal(hundredths):f}\n"
