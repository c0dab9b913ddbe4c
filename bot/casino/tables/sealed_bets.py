"""Bets at a tournament's table, which nobody else sees until the deal."""

from dataclasses import replace

from bot.casino.bank.wallet import Wallet, find_wallet
from bot.casino.tables.channel import ChannelTables
from bot.casino.tables.dealer import Dealer
from bot.casino.tables.table import Table
from bot.casino.tables.tournament import Stack
from bot.clock import WallTime
from bot.refusal import Refusal


def tournament_table(channel: ChannelTables, slot: int | None) -> Dealer | None:
    """The entrant's own table, for a typed bet or for a button of any of the tournament's."""
    if slot is not None and slot >= 0:
        return None
    entered = channel.in_tournament
    if entered is None and channel.has_just_left_tournament:
        raise Refusal("tournament_just_ended")
    if slot is not None and not (entered and slot in _slots_beside(entered.table)):
        raise Refusal("not_in_tournament")
    return entered


def _slots_beside(table: Table) -> range:
    """The slots of all the tables of a tournament, which count down from the first table's."""
    assert table.tournament
    first = table.slot + table.tournament.table_number - 1
    return range(first, first - table.tournament.tables, -1)


def is_still_in(table: Table, user_id: int) -> bool:
    stack = table.tournament and table.tournament.stack_of(user_id)
    return bool(stack and not stack.is_out)


async def stack_to_bet(dealer: Dealer, user_id: int, now: WallTime) -> tuple[Stack, Wallet]:
    """The entrant's stack, also as a wallet to size a bet by. Refuses if they cannot bet."""
    table, tournament = dealer.table, dealer.table.tournament
    assert tournament
    stack = tournament.stack_of(user_id)
    wallet = await find_wallet(dealer.tx, table.place.guild_id, user_id)
    assert stack
    assert wallet, "entering opens one"
    if wallet.forfeits(now):
        wallet.require_may_play(now)
    if stack.is_out:
        raise Refusal("out_of_tournament")
    if table.number == tournament.rounds:
        raise Refusal("last_round_dealt")
    if table.open_round:
        raise Refusal("bets_closed")
    return stack, replace(wallet, balance=stack.chips, last_bet=stack.last_bet)
