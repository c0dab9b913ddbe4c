"""What bots and people call the fields of a table of balances, by `[columns]` in each catalog."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from bot.runtime.catalogs import FALLBACK, LANGUAGES, vocabulary

Ranks: TypeAlias = tuple[set[str], ...]
"""Names, the plainest first: "user_id" wins over a running "id", and "chips" over "points"."""

MEMBER_KEY, SERVER_KEY = "member key", "server key"
"""The names that we give to the ids which a JSON object is keyed by. Scripts pass them."""

_UNIT = re.compile(r"[(\[].*")
_BETWEEN_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
_LONGEST_NAME = 60


@lru_cache(maxsize=1024)
def name_of(cell: str) -> str:
    """One spelling for "User ID", "user_id" and "ｕｓｅｒ－ｉｄ (Discord)"."""
    name = unicodedata.normalize("NFKC", cell.strip()[:_LONGEST_NAME]).casefold()
    return "".join(filter(str.isalnum, _UNIT.sub("", name)))


def words_for(key: str) -> dict[str, int]:
    """Every language's words, each with its rank. English's rank holds for a word that it has."""
    words: dict[str, int] = {}
    for language in (FALLBACK, *LANGUAGES):
        for rank, listed in enumerate(vocabulary(language).get(f"columns.{key}", "").split(";")):
            for word in filter(None, map(str.strip, listed.lower().split(","))):
                words.setdefault(word, rank)
    return words


def _ranks(key: str, made_up: str = "") -> Ranks:
    """A name that we made up comes after the plainest."""
    ranks, seen = defaultdict[float, set[str]](set), {""}
    for word, rank in (*words_for(key).items(), (made_up, 0.5)):
        if (name := name_of(word)) not in seen:
            seen.add(name)
            ranks[rank].add(name)
    return tuple(ranks[rank] for rank in sorted(ranks))


def _in_words(name: str) -> str:
    return _BETWEEN_WORDS.sub(" ", name).strip().lower()


def _any_of(key: str) -> str:
    """A pattern. A script that has no capitals may well have no spaces between its words."""
    words = filter(None, map(_in_words, words_for(key)))
    return "(?:" + "|".join(r"\b" * word.islower() + word for word in words) + ")"


MEMBER, SERVER = _ranks("member", MEMBER_KEY), _ranks("server", SERVER_KEY)
WALLET, BANK, CASH = _ranks("wallet"), _ranks("bank"), _ranks("cash")
TOTAL, TOTAL_ROW = _ranks("total"), _ranks("total_row")
NOT_A_MEMBER = re.compile("|".join(set().union(*_ranks("not_member"))))
_NOT_MONEY = re.compile(
    f"{_any_of('not_money')}(?: {_any_of('count')})?$|^{_any_of('count')}$|^{_any_of('items')} "
)
"""The names of other things. One that is missing only costs a question."""


def called(fields: Iterable[str], ranks: Ranks) -> list[str]:
    """The fields that have a name of the best rank which any of them has."""
    names = {field: name_of(field) for field in fields}
    for rank in ranks:
        if found := [field for field, name in names.items() if name in rank]:
            return found
    return []


def is_money(field: str) -> bool:
    return bool(called([field], WALLET + BANK))


def is_not_money(field: str) -> bool:
    """Whether its name says so, as `xp`, `dailyStreak` and `bank_limit` do."""
    words = _in_words(field[-_LONGEST_NAME:])
    return field == "#" or (bool(_NOT_MONEY.search(words)) and not is_money_within(field))


def is_money_within(field: str) -> bool:
    """Also for a nested one, such as `economy.bank`."""
    return is_money(field) or is_money(field.rpartition(".")[2])
