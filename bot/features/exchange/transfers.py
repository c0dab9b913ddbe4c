"""A transfer, the states that it goes through, and the chips that each change of state moves."""

from collections.abc import AsyncIterator, Collection
from enum import StrEnum
from typing import Any, NamedTuple

from bot.casino.admin_log import log_action
from bot.casino.bank import tombstones
from bot.casino.bank.ledger import Account, Kind, Ledger
from bot.casino.bank.wallet import Wallet, find_wallet
from bot.casino.settings.days import day_of, day_start, next_day_start
from bot.casino.settings.layers import load_settings
from bot.game.chips import to_decimal, to_json
from bot.refusal import Refusal
from bot.runtime.caller import Place, the_bot
from bot.store.base import Tx, placeholders


class Direction(StrEnum):
    IN = "in"
    OUT = "out"


class State(StrEnum):
    SENDING = "sending"
    IN_DOUBT = "in_doubt"
    DONE = "done"
    FAILED = "failed"
    """Neither the chips nor the cash changed."""
    OWED = "owed"
    """Taking the cash overdrew it, so it must be put back."""
    RETURNING = "returning"
    RETURN_IN_DOUBT = "return_in_doubt"
    RETURN_REFUSED = "return_refused"
    """UnbelievaBoat keeps refusing to take the cash back, so an admin must settle it."""


IF_UNANSWERED = {State.SENDING: State.IN_DOUBT, State.RETURNING: State.RETURN_IN_DOUBT}
"""The states in which a request may be on its way, and what they become with no answer."""
IF_ARRIVED = {
    State.IN_DOUBT: State.DONE,
    State.RETURN_IN_DOUBT: State.FAILED,
    State.RETURN_REFUSED: State.FAILED,
}
IF_NOT_ARRIVED = {
    State.IN_DOUBT: State.FAILED,
    State.RETURN_IN_DOUBT: State.OWED,
    State.RETURN_REFUSED: State.OWED,
}
IN_DOUBT_STATES = tuple(IF_ARRIVED)
"""The states that only an admin can end."""
UNFINISHED = (*IF_UNANSWERED, *IN_DOUBT_STATES, State.OWED)
MOST_IN_DOUBT = 3
"""The most transfers in doubt for one member, whose retries would otherwise pile up."""


class Transfer(NamedTuple):
    guild_id: int
    key: str
    user_id: int
    channel_id: int
    """Where the member is told, if their command cannot be answered."""
    language: str
    direction: str
    cash: int
    rate: int
    at: int
    state: str = State.SENDING.value
    step: int = 0
    """Counts changes of state, so that a late answer is not applied to a later request."""
    missing: int = 0
    """How much less the cash rose than was sent, as when it reaches a server's maximum."""

    @property
    def chips(self) -> int:
        return self.cash * self.rate

    @property
    def is_return(self) -> bool:
        return self.state in (
            State.OWED,
            State.RETURNING,
            State.RETURN_IN_DOUBT,
            State.RETURN_REFUSED,
        )

    @property
    def cash_change(self) -> int:
        """What its current request adds to the member's cash."""
        return self.cash if self.direction == Direction.OUT or self.is_return else -self.cash

    @property
    def reason(self) -> str:
        """The text that the current request leaves in UnbelievaBoat's own log."""
        return f"Blackjack {'return' if self.is_return else 'transfer'} {self.key}"


async def _select(tx: Tx, where: str, *values: object) -> list[Transfer]:
    return await tx.select(Transfer, f"FROM transfers WHERE {where} ORDER BY at, key", *values)


async def find_transfer(tx: Tx, guild_id: int, key: str) -> Transfer | None:
    return next(iter(await _select(tx, "guild_id = ? AND key = ?", guild_id, key)), None)


async def transfers_in(
    tx: Tx, states: Collection[State], guild_id: int | None = None
) -> list[Transfer]:
    """Return the transfers in these states, oldest first, for one server or for all."""
    where, values = f"state IN ({placeholders(len(states))})", [state.value for state in states]
    if guild_id is None:
        return await _select(tx, where, *values)
    return await _select(tx, f"{where} AND guild_id = ?", *values, guild_id)


async def unfinished_of(tx: Tx, guild_id: int, user_id: int) -> list[Transfer]:
    return [t for t in await transfers_in(tx, UNFINISHED, guild_id) if t.user_id == user_id]


def why_wait(unfinished: list[Transfer], most_in_doubt: int = MOST_IN_DOUBT) -> Refusal | None:
    if any(transfer.state not in IN_DOUBT_STATES for transfer in unfinished):
        return Refusal("transfer_under_way")
    return Refusal("transfers_in_doubt") if len(unfinished) >= most_in_doubt else None


async def taken_out_today(tx: Tx, guild_id: int, user_id: int, now: int, zone: str) -> int:
    return await tx.integer(
        "SELECT SUM(cash * rate) FROM transfers WHERE guild_id = ? AND user_id = ? AND at >= ?"
        f" AND direction = '{Direction.OUT}' AND state <> '{State.FAILED}'",
        *(guild_id, user_id, day_start(day_of(now, zone), zone)),
    )


async def begin(ledger: Ledger, transfer: Transfer, wallet: Wallet) -> None:
    """Store a new transfer. Outgoing chips leave the wallet now, before their cash is sent."""
    await ledger.tx.insert("transfers", **transfer._asdict())
    if transfer.direction == Direction.OUT:
        key = transfer.key
        await ledger.post(wallet, Account.EXCHANGE, -transfer.chips, Kind.EXCHANGE_OUT, key, key)


async def advance(ledger: Ledger, transfer: Transfer, state: State) -> Transfer | None:
    """Move a transfer to `state`, or return None if it has changed since it was read.

    Chips that are due are always paid, even after a bar, a new season or a full wallet.
    """
    tx, guild_id, key = ledger.tx, transfer.guild_id, transfer.key
    if not await tx.run(
        "UPDATE transfers SET state = ?, missing = ?, step = step + 1"
        " WHERE guild_id = ? AND key = ? AND step = ?",
        *(state.value, transfer.missing, guild_id, key, transfer.step),
    ):
        return None
    is_in = transfer.direction == Direction.IN
    if state is (State.DONE if is_in else State.FAILED):
        wallet = await find_wallet(tx, guild_id, transfer.user_id)
        assert wallet  # a deletion waits for the transfer
        kind, entry = (Kind.EXCHANGE_IN, key) if is_in else (Kind.EXCHANGE_REFUND, f"{key}:back")
        await ledger.post(wallet, Account.EXCHANGE, transfer.chips, kind, entry, key)
    elif state in IN_DOUBT_STATES:
        bot = the_bot(guild_id, f"doubt:{key}:{transfer.step}", transfer.language)
        await log_action(
            tx, bot, ledger.now, "transfer_in_doubt", member_id=transfer.user_id, note=key
        )
    return transfer._replace(state=state.value, step=transfer.step + 1)


async def return_missing(ledger: Ledger, short: Transfer) -> Transfer:
    """Finish the part of a transfer that arrived, and fail the rest as a transfer of its own."""
    rest = short._replace(key=f"{short.key}:rest", cash=short.missing, missing=0)
    arrived = short._replace(cash=short.cash - short.missing)
    await ledger.tx.insert("transfers", **rest._asdict())
    await advance(ledger, rest, State.FAILED)
    sql = "UPDATE transfers SET cash = ? WHERE guild_id = ? AND key = ?"
    await ledger.tx.run(sql, arrived.cash, short.guild_id, short.key)
    done = await advance(ledger, arrived, State.DONE)
    assert done
    return done


async def transfer_problems(tx: Tx, guild_id: int) -> AsyncIterator[str]:
    """Check transfers against the ledger. Pruning keeps both the transfers and the sums."""
    for user_id, posted, due in await tx.all(
        f"""SELECT user_id, SUM(posted), SUM(due) FROM (
            SELECT user_id, wallet AS posted, 0 AS due FROM ledger
            WHERE guild_id = ? AND account = '{Account.EXCHANGE}'
            UNION ALL SELECT user_id, 0, cash * rate FROM transfers
            WHERE guild_id = ? AND direction = '{Direction.IN}' AND state = '{State.DONE}'
            UNION ALL SELECT user_id, 0, -cash * rate FROM transfers
            WHERE guild_id = ? AND direction = '{Direction.OUT}' AND state <> '{State.FAILED}'
        ) AS both_sides GROUP BY user_id HAVING SUM(posted) <> SUM(due) ORDER BY user_id""",
        *(guild_id, guild_id, guild_id),
    ):
        yield (
            f"member {user_id} has {to_decimal(int(posted))} from the exchange, "
            f"but their transfers come to {to_decimal(int(due))}"
        )


async def transfers_for_download(tx: Tx, guild_id: int, user_id: int) -> list[dict[str, Any]]:
    return [
        {"id": each.key, "channel_id": str(each.channel_id), "chips": to_json(each.chips)}
        | {name: getattr(each, name) for name in ("cash", "direction", "state", "at", "language")}
        for each in await _select(tx, "guild_id = ? AND user_id = ?", guild_id, user_id)
    ]


async def require_all_finished(tx: Tx, guild_id: int, user_id: int) -> None:
    if refusal := why_wait(await unfinished_of(tx, guild_id, user_id), most_in_doubt=1):
        raise refusal


async def forget_transfers(
    tx: Tx, guild_id: int, user_id: int, anonymous_id: int, now: int
) -> None:
    """Anonymize a member's transfers. Refuses while chips or cash may still be due to them."""
    await require_all_finished(tx, guild_id, user_id)
    zone = (await load_settings(tx, Place(guild_id))).time_zone
    if await taken_out_today(tx, guild_id, user_id, now, zone):
        await tombstones.leave_exchange_cap_used(tx, guild_id, user_id, next_day_start(now, zone))
    await tx.run(
        "UPDATE transfers SET user_id = ?, channel_id = 0, language = ''"
        " WHERE guild_id = ? AND user_id = ?",
        *(anonymous_id, guild_id, user_id),
    )
