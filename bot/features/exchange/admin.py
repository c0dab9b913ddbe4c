"""What admins do with the exchange: open, close and cap it, and settle transfers in doubt."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bot.casino.admin_log import log_action
from bot.casino.bank.ledger import Ledger
from bot.casino.settings.layers import MAX_BET
from bot.features.exchange import transfers
from bot.features.exchange.audit import count_bought
from bot.features.exchange.house_edge import HouseEdge
from bot.features.exchange.service import CashOwed, tell_member
from bot.features.exchange.terms import ExchangeTerms, load_terms, store_terms
from bot.features.exchange.transfers import (
    IF_ARRIVED,
    IF_NOT_ARRIVED,
    IN_DOUBT_STATES,
    State,
    Transfer,
)
from bot.game.chips import MAX_WALLET
from bot.refusal import Refusal
from bot.runtime.caller import Caller, Member, Place, the_bot
from bot.store.base import Tx
from bot.store.service import Service, reads, writes

log = logging.getLogger(__name__)


class ExchangeOverview(NamedTuple):
    terms: ExchangeTerms
    in_doubt: list[Transfer]
    owed: list[Transfer]


def require_valid(terms: ExchangeTerms) -> None:
    if not 0 <= terms.rate <= MAX_BET:
        raise Refusal("exchange_rate_range", most=MAX_BET)
    least = max(terms.rate, 1)  # under a lower cap, nobody could take out even 1 cash
    if terms.daily_cap and not least <= terms.daily_cap <= MAX_WALLET:
        raise Refusal("exchange_cap_range", least=least, most=MAX_WALLET)


@dataclass
class ExchangeAdmin(Service):
    house_edge: HouseEdge

    @reads
    async def overview(self, tx: Tx, guild_id: int) -> ExchangeOverview:
        return ExchangeOverview(
            await load_terms(tx, guild_id),
            await transfers.transfers_in(tx, IN_DOUBT_STATES, guild_id),
            await transfers.transfers_in(tx, [State.OWED], guild_id),
        )

    @reads
    async def bought_chips(self, tx: Tx, guild_id: int) -> int:
        return sum(await count_bought(tx, guild_id))

    @reads
    async def last_rate(self, tx: Tx, guild_id: int) -> int:
        """The rate, or while the exchange is closed, that of its last transfer. 0 if none."""
        sql = "SELECT rate FROM transfers WHERE guild_id = ? ORDER BY at DESC, key DESC LIMIT 1"
        return (await load_terms(tx, guild_id)).rate or await tx.value(sql, guild_id) or 0

    async def set_terms(
        self,
        admin: Caller,
        rate: int | None = None,
        daily_cap: int | None = None,
        *,
        categories: Mapping[int, int] | None = None,
    ) -> None:
        """Change the rate, the cap or both. Transfers under way keep the rate they began with."""
        await self.house_edge.write(
            admin.guild_id, categories or {}, lambda tx: self._set_terms(tx, admin, rate, daily_cap)
        )

    async def _set_terms(
        self, tx: Tx, admin: Caller, rate: int | None, daily_cap: int | None
    ) -> None:
        now, old = self.clock.now(), await load_terms(tx, admin.guild_id)
        new = ExchangeTerms(
            old.rate if rate is None else rate, old.daily_cap if daily_cap is None else daily_cap
        )
        require_valid(new)
        await store_terms(tx, admin.guild_id, new)
        if new.rate != old.rate:
            act = "exchange_rate" if new.rate else "exchange_closed"
            await log_action(tx, admin, now, act, amount=new.rate)
        if new.daily_cap != old.daily_cap:
            act = "exchange_cap" if new.daily_cap else "exchange_no_cap"
            await log_action(tx, _sub_request(admin, "cap"), now, act, amount=new.daily_cap)

    @reads
    async def open_guilds(self, tx: Tx) -> list[int]:
        return await tx.column("SELECT guild_id FROM exchanges WHERE rate > 0")

    async def close_if_rules_favour_player(
        self, guild_id: int, categories: Mapping[int, int]
    ) -> None:
        """Catch rules that nobody could be refused: a moved channel's, or an older release's."""
        if not (await self.db.read(lambda tx: load_terms(tx, guild_id))).rate:
            return
        if (where := await self.house_edge.where_lacking(guild_id, categories)) is None:
            return
        now, channel_id = self.clock.now(), where

        async def close(tx: Tx) -> None:
            if (terms := await load_terms(tx, guild_id)).rate:
                await store_terms(tx, guild_id, terms._replace(rate=0))
                bot = the_bot(guild_id, f"no_edge:{now}", "")
                await log_action(tx, bot, now, "exchange_no_edge", target_id=channel_id)
                log.warning("Closed the exchange of server %d: its rules favour players.", guild_id)

        await self.db.write(guild_id, close)

    @writes
    async def settle(
        self, tx: Tx, admin: Caller, key: str, step: int, *, has_arrived: bool
    ) -> Transfer:
        """Settle a transfer in doubt, by whether the admin found that all of its cash arrived.

        Return the transfer as it was while in doubt.
        """
        ledger = Ledger(tx, self.clock.now())
        transfer = await transfers.find_transfer(tx, admin.guild_id, key)
        if transfer is None or transfer.step != step or transfer.state not in IN_DOUBT_STATES:
            raise Refusal("transfer_settled")
        state = (IF_ARRIVED if has_arrived else IF_NOT_ARRIVED)[State(transfer.state)]
        settled: Transfer | None
        if not has_arrived and 0 < transfer.missing < transfer.cash:
            settled = await transfers.return_missing(ledger, transfer)
        else:
            settled = await transfers.advance(ledger, transfer._replace(missing=0), state)
        assert settled
        act = "transfer_arrived" if has_arrived else "transfer_not_arrived"
        await log_action(tx, admin, ledger.now, act, member_id=transfer.user_id, note=key)
        if state is State.OWED:
            tx.note(CashOwed(key))
        else:
            await tell_member(tx, settled, ledger.now)
        return transfer


def _sub_request(admin: Caller, part: str) -> Caller:
    """Derive another request key, since the log takes only one entry for each."""
    return admin._replace(request=f"{admin.request}:{part}")


async def close_after_restore(tx: Tx, now: float) -> None:
    """Close every exchange, since restoring a backup does not undo the cash moved after it."""
    for owed in await transfers.transfers_in(tx, [State.OWED]):
        await transfers.advance(Ledger(tx, now), owed, State.RETURN_IN_DOUBT)
    for guild_id in await tx.column("SELECT guild_id FROM exchanges WHERE rate > 0"):
        await store_terms(tx, guild_id, (await load_terms(tx, guild_id))._replace(rate=0))
        host = Caller(Place(guild_id), Member(0, ""), "", f"restore:{now}")
        await log_action(tx, host, now, "exchange_restored")
        log.warning(
            "The exchange of server %d is now closed, as after any restore: see docs/backups.md.",
            guild_id,
        )
