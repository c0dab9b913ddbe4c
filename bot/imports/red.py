"""Where the accounts are in Red-DiscordBot's bank, as its JSON storage keeps it."""

from bot.imports.jsontree import at, cells_of, pairs
from bot.imports.names import MEMBER_KEY
from bot.imports.rows import Fields, RawRow, RawTable
from bot.refusal import Refusal

_BANK_KEY = "384734293238749"


def recognises(tree: object) -> bool:
    return isinstance(at(tree, _BANK_KEY), dict)


def read(tree: object, guild_id: int) -> RawTable:
    bank, warnings = at(tree, _BANK_KEY), []
    if at(bank, "GLOBAL", "is_global") is True:
        accounts = pairs(at(bank, "USER"))
        warnings.append(Refusal("import_all_servers"))
    else:
        accounts = pairs(at(bank, "MEMBER", str(guild_id)))
        servers = sum(bool(members) for _, members in pairs(at(bank, "MEMBER")))
        if servers and not accounts:
            raise Refusal("import_other_servers", guild=guild_id, servers=servers)
    records = (
        RawRow(row, _defaults(account) | cells_of(account) | {MEMBER_KEY: user})
        for row, (user, account) in enumerate(accounts, 1)
    )
    known = Fields(MEMBER_KEY, ("balance",))
    return RawTable("red", [MEMBER_KEY, "balance"], records, warnings=warnings, known=known)


def _defaults(account: object) -> dict[str, object]:
    """Red leaves them out. An account's is 0; `default_balance` is for those with none."""
    return {"balance": 0} if isinstance(account, dict) and "balance" not in account else {}
