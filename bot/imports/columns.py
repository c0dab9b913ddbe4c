"""Which of a CSV's columns holds the ids, and which the balances."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from bot.imports.rows import excerpt
from bot.refusal import Refusal

# Names by rank. The plainest wins: "user_id" over a running "id", "total" over "cash" and "bank".
_ID_NAMES = (
    "userid discordid discorduserid memberid ユーザーid ユーザid メンバーid ディスコードid 会員id",
    "id uid playerid accountid snowflake プレイヤーid アカウントid",
    "user member player ユーザー ユーザ メンバー プレイヤー",
)
_BALANCE_NAMES = (
    "balance balances total totalbalance chips chipbalance 残高 合計 チップ チップ数 チップ残高",
    "amount bal bank cash coins credits currency currencyamount money networth points wallet"
    " 所持金 所持チップ 金額 現金 銀行 預金 コイン ポイント クレジット 枚数",
)
_UNIT = re.compile(r"[(\[].*")
_LONGEST_NAME = 60
_REST_OF_NUMBER = re.compile(r"\d{1,3}(?:\.\d+)?\D*")


@dataclass(frozen=True)
class Columns:
    user: int
    balance: int
    header: list[str]
    """Empty if the file has none."""
    passed_over: str = ""
    """Another column whose name could have meant the balance."""

    def misfit(self, cells: list[str], row: int) -> Refusal | None:
        """Why a row's cells may not be under their headings."""
        width = len(self.header) or 2
        after = self.balance + 1
        # An unquoted 1,250 must not pass for 1, even once a spreadsheet has padded the header.
        has_room_to_spill = len(cells) > width or self.header[after : after + 1] == [""]
        if has_room_to_spill and after < len(cells) and _REST_OF_NUMBER.fullmatch(cells[after]):
            first, second = excerpt(cells[self.balance]), excerpt(cells[after])
            return Refusal("import_split_balance", row=row, first=first, second=second)
        too_long = "".join(cells[width:]).strip()
        # A short row could lack any of its cells, unless the two that matter come first.
        too_short = max(self.user, self.balance) > 1 and len(cells) < self._named_width
        if too_long or too_short:
            return Refusal("import_ragged_row", row=row, cells=len(cells), expected=width)
        return None

    @cached_property
    def _named_width(self) -> int:
        return max(count for count, name in enumerate(self.header, 1) if name)


def find_columns(cells: list[str], row: int) -> Columns | None:
    """The columns that this row names, if it is the header."""
    names = [name_of(cell) for cell in cells]
    users, balances = _candidates(names, _ID_NAMES), _candidates(names, _BALANCE_NAMES)
    if not users or not balances:
        return None
    for best in (users[0], balances[0]):
        if len(best) > 1:
            first, second = (excerpt(cells[index].strip()) for index in best[:2])
            raise Refusal("import_ambiguous_columns", row=row, first=first, second=second)
    passed_over = cells[balances[1][0]].strip() if len(balances) > 1 else ""
    return Columns(users[0][0], balances[0][0], cells, passed_over)


def name_of(cell: str) -> str:
    """One spelling for "User ID", "user_id" and "ｕｓｅｒ－ｉｄ (Discord)"."""
    name = unicodedata.normalize("NFKC", cell.strip()[:_LONGEST_NAME]).casefold()
    return "".join(filter(str.isalnum, _UNIT.sub("", name)))


def _candidates(names: list[str], ranks: tuple[str, ...]) -> list[list[int]]:
    """The indexes of the columns with such names, grouped by rank, best first."""
    groups = (
        [index for index, name in enumerate(names) if name in known]
        for known in (set(rank.split()) for rank in ranks)
    )
    return [group for group in groups if group]
