"""Red-DiscordBot's bank, as its JSON storage keeps it."""

from decimal import Decimal

from bot.imports.balances import HUNDREDTH, MAX_CHIPS
from bot.imports.ids import read_id
from bot.imports.jsontree import at, balance_in, pairs
from bot.imports.rows import Listing, Row, require_room_for
from bot.refusal import Refusal

_BANK_KEY = "384734293238749"


def recognises(tree: object) -> bool:
    return isinstance(at(tree, _BANK_KEY), dict)


def read(tree: object, guild_id: int) -> Listing:
    listing = Listing("red")
    bank = at(tree, _BANK_KEY)
    if at(bank, "GLOBAL", "is_global") is True:
        accounts = pairs(at(bank, "USER"))
        listing.warnings.append(Refusal("import_all_servers"))
    else:
        accounts = pairs(at(bank, "MEMBER", str(guild_id)))
        if not accounts and (servers := _servers_with_accounts(bank)):
            raise Refusal("import_other_servers", guild=guild_id, servers=servers)
    require_room_for(len(accounts))

    rounded = 0
    for row, (user, account) in enumerate(accounts, 1):
        balance = _balance(account, row)
        # Old versions kept floats, so 0.30000000000000004 is noise rather than a mistake.
        if isinstance(balance, Decimal) and balance.is_finite() and 0 < balance < MAX_CHIPS:
            exact, balance = balance, balance.quantize(HUNDREDTH)
            rounded += balance != exact
        listing.rows.append(Row(row, read_id(user.strip(), row), balance))
    if rounded:
        listing.warnings.append(Refusal("import_floats_rounded", members=rounded))
    return listing


def _balance(account: object, row: int) -> Decimal | str | Refusal:
    if isinstance(account, dict) and "balance" not in account:
        # Red leaves out defaults. An account's is 0; `default_balance` is for those with none.
        return Decimal(0)
    return balance_in(account, "balance", row)


def _servers_with_accounts(bank: object) -> int:
    return sum(bool(members) for _, members in pairs(at(bank, "MEMBER")))
