"""Judge a file's rows by the same rules whatever its format, and clamp them if asked."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from bot.game.chips import MAX_WALLET, from_decimal, to_decimal
from bot.imports.rows import RawTable, Row, excerpt
from bot.refusal import Refusal

HUNDREDTH = Decimal("0.01")
MAX_CHIPS = to_decimal(MAX_WALLET)

CLAMPABLE_REASONS = frozenset({"import_out_of_range"})
ROW_REASONS = CLAMPABLE_REASONS | {
    "import_bad_id",
    "import_rounded_id",
    "import_duplicate",
    "import_bad_balance",
    "import_ragged_row",
    "import_field_twice",
}


@dataclass(frozen=True)
class Balances:
    source: str
    """One of "red", "unbelievaboat", "nadeko", "csv", "json" and "sqlite"."""
    by_user: dict[int, int]
    """Hundredths of a chip, by user id."""
    clamped: list[Refusal]
    skipped: list[Refusal]
    warnings: list[Refusal]


def judge(table: RawTable, rows: list[Row], past_limit: Mapping[int, int], clamp: bool) -> Balances:
    """The balances, with every row that cannot be imported among the skipped.

    `past_limit` has the wallets that winnings took past the limit. A file may keep or lower those.
    """
    if not rows:
        raise Refusal("import_no_members")
    balances = Balances(table.source, {}, [], [], table.warnings)
    twins = _twins(rows)
    for index, row in enumerate(rows):
        try:
            if isinstance(row.user, Refusal):
                raise row.user
            if index in twins:
                raise Refusal("import_duplicate", row=row.number, user=row.user, other=twins[index])
            balances.by_user[row.user] = _hundredths(row, past_limit.get(row.user, MAX_WALLET))
        except Refusal as refusal:
            refusal.__traceback__ = None  # A long list of these must not keep its frames alive.
            if clamp and refusal.reason in CLAMPABLE_REASONS:
                assert isinstance(row.user, int)
                assert isinstance(row.balance, Decimal)
                balances.by_user[row.user] = 0 if row.balance < 0 else MAX_WALLET
                balances.clamped.append(refusal)
            else:
                balances.skipped.append(refusal)
    return balances


def _twins(rows: list[Row]) -> dict[int, int]:
    """For the index of each row whose member is repeated, the number of another such row.

    The first row is as doubtful as the later ones, so it is among them.
    """
    first_index: dict[int, int] = {}
    twins: dict[int, int] = {}
    for index, row in enumerate(rows):
        if isinstance(row.user, int) and (first := first_index.setdefault(row.user, index)) < index:
            twins.setdefault(first, row.number)
            twins[index] = rows[first].number
    return twins


def _hundredths(entry: Row, most: int) -> int:
    row, user, chips = entry
    if isinstance(chips, Refusal):
        raise chips
    if isinstance(chips, Decimal) and not chips.is_nan():
        if not 0 <= chips <= to_decimal(most):
            value = excerpt(chips)
            raise Refusal("import_out_of_range", row=row, user=user, value=value, limit=MAX_WALLET)
        # Quantizing first sheds any run of trailing zeros, which is slow to turn into an integer.
        if (rounded := chips.quantize(HUNDREDTH)) == chips:
            return from_decimal(rounded)
    raise Refusal("import_bad_balance", row=row, user=user, value=excerpt(chips))
