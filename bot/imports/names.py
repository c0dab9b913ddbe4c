"""What bots and people call the fields of a table of balances."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

MEMBER_KEY, SERVER_KEY = "member key", "server key"
"""The names that we give to the ids which a JSON object is keyed by."""

# Each is a list of ranks. The plainest wins: "user_id" over a running "id", "chips" over "points".
MEMBER = (
    "userid discordid discorduserid memberid ユーザーid ユーザid メンバーid ディスコードid 会員id",
    "memberkey",
    "id uid playerid accountid snowflake プレイヤーid アカウントid",
    "user member player ユーザー ユーザ メンバー プレイヤー",
)
SERVER = ("serverid guildid サーバーid ギルドid", "serverkey", "server guild gid サーバー ギルド")
WALLET = (
    "balance balances total totalbalance chips chipbalance 残高 合計 チップ チップ数 チップ残高",
    "amount bal cash coins credits currency currencyamount money networth points wallet"
    " 所持金 所持チップ 金額 現金 コイン ポイント クレジット 枚数",
    "walletbalance cashbalance coinsinwallet pocket purse coin credit funds 財布 手持ち",
)
BANK = (
    "bank 銀行 預金",
    "bankbalance bankbal bankamount bankmoney bankcoins coinsinbank inbank savings 貯金 銀行残高",
)
TOTAL = ("total totalbalance 合計", "networth")
_NOT_MONEY = re.compile(
    r"(?:\b(?:id|v|version|no|name|username|nickname|tag|discriminator|note|xp|exp|experience|level"
    r"|lvl|prestige|rank|position|streak|times|wins?|loss(?:es)?|games?|played|messages?|warns?"
    r"|warnings?|rep|reputation|limit|capacity|space|multiplier|at|date|time|timestamp|cooldown)"
    r"(?: count)?|^count|経験値|レベル|順位|番号|名前|回数)$|^(?:inventory|items|bag) "
)
"""The names of other things. One that is missing here only costs a question."""

NOT_A_MEMBER = re.compile("server|guild|channel|role|message|サーバー|チャンネル|ロール")

_UNIT = re.compile(r"[(\[].*")
_BETWEEN_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
_LONGEST_NAME = 60


@lru_cache(maxsize=1024)
def name_of(cell: str) -> str:
    """One spelling for "User ID", "user_id" and "ｕｓｅｒ－ｉｄ (Discord)"."""
    name = unicodedata.normalize("NFKC", cell.strip()[:_LONGEST_NAME]).casefold()
    return "".join(filter(str.isalnum, _UNIT.sub("", name)))


def called(fields: Iterable[str], ranks: tuple[str, ...]) -> list[str]:
    """The fields that have a name of the best rank which any of them has."""
    names = {field: name_of(field) for field in fields}
    for rank in map(str.split, ranks):
        if found := [field for field, name in names.items() if name in rank]:
            return found
    return []


def is_money(field: str) -> bool:
    return bool(called([field], WALLET + BANK))


def is_not_money(field: str) -> bool:
    """Whether its name says so, as `xp`, `dailyStreak` and `bank_limit` do."""
    words = _BETWEEN_WORDS.sub(" ", field[-_LONGEST_NAME:]).strip().lower()
    return field == "#" or (bool(_NOT_MONEY.search(words)) and not is_money_within(field))


def is_money_within(field: str) -> bool:
    """Also for a nested one, such as `economy.bank`."""
    return is_money(field) or is_money(field.rpartition(".")[2])
