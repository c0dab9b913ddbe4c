"""Placing a bet: which table it goes to, its size, and whether it has to wait."""

from enum import Enum, auto
from typing import NamedTuple

from bot.casino.bank.amounts import Amount, Share, share_of
from bot.casino.bank.ledger import Kind
from bot.casino.bank.wallet import Wallet, update_wallet
from bot.casino.settings.allowance import broke
from bot.casino.settings.layers import Settings
from bot.casino.tables import window
from bot.casino.tables.channel import ChannelTables
from bot.casino.tables.dealer import Dealer
from bot.casino.tables.display import SoloReason
from bot.casino.tables.sealed_bets import stack_to_bet, tournament_table
from bot.casino.tables.table import SHARED, Player, Table
from bot.clock import NEVER
from bot.game.chips import CHIP
from bot.refusal import Refusal


class Seating(Enum):
    DEALT = auto()
    DEALT_INSTEAD = auto()
    """The bet was dealt solo, and another bet that waited at the channel's table came back."""
    JOINED = auto()
    """The bet waits in a betting window."""
    QUEUED = auto()
    """A round is under way, so the bet is for the next."""
    STILL_PLAYING = auto()
    """The member's own hand is open, and nothing was staked."""
    SEALED = auto()
    """The bet is for a tournament's next round."""


class Shown(Enum):
    """An amount that the clicked message shows for the member, and its button does not hold."""

    LAST_BET = auto()
    """Their bet in the round that the message shows, or the one that they have placed since."""


class Bet(NamedTuple):
    amount: Amount | Shown
    slot: int | None = None
    """The table's slot. None for a typed bet, which goes where the member plays."""
    after_round: int | None = None
    """The round whose result the clicked message showed."""
    in_place: bool = False
    """The bet was made on that table's newest message."""
    was_waiting: bool = False
    """The member is taking the bet that waits at the channel's table to a solo table."""


async def place_bet(channel: ChannelTables, bet: Bet) -> tuple[Table, Seating]:
    if bet.slot is None and (busy := channel.with_open_hand):
        if not channel.in_tournament:  # an entrant plays on under a timed bar
            await channel.require_may_play()
        return await bring_hand_down(busy), Seating.STILL_PLAYING
    if entered := tournament_table(channel, bet.slot):
        return await _seal(channel, entered, bet)
    wallet = await channel.wallet()
    user_id, shared = wallet.user_id, channel.shared
    slot, reason = _choose_table(channel, bet)
    dealer = await channel.open(slot)
    table = dealer.table
    is_clicked_table = bet.in_place and slot == bet.slot
    if (
        is_clicked_table
        and bet.after_round not in (None, table.number)
        and table.seat_of(user_id) is not None
    ):
        raise Refusal("stale")  # the second half of a double click
    if busy := channel.with_open_hand:
        is_lost = not is_clicked_table and busy is channel.solo
        return await bring_hand_down(busy) if is_lost else busy.table, Seating.STILL_PLAYING

    amount = _amount(channel, bet)
    gives_up_seat = table.is_solo and shared and shared.table.bet_of(user_id)
    if table.is_solo:
        if not (is_clicked_table or channel.current is dealer or table.timers.sent_solo_until):
            table.round_log = None  # their last hand was elsewhere
        await _go_solo(channel, table, reason)
    else:
        await channel.stop_solo()
    await _stake(channel, dealer, wallet, amount)
    seating = await _seat(dealer, in_place=is_clicked_table)
    if gives_up_seat and not bet.was_waiting:
        seating = Seating.DEALT_INSTEAD
    return await dealer.save(), seating


async def _go_solo(channel: ChannelTables, solo: Table, reason: SoloReason | None) -> None:
    shared, user_id = channel.shared, solo.slot
    if shared and window.is_waiting_for(shared, user_id):
        await window.withdraw(shared, user_id, f"{channel.caller.request}:back")
        await shared.save()
    solo.timers.sent_solo_until = (
        shared.table.timers.sends_solo_until(user_id, shared.steady) if shared else NEVER
    )
    solo.display.solo_reason = SoloReason.TIMED_OUT if solo.timers.sent_solo_until else reason
    # Whoever was sent here is let back when that ends, without having to ask.
    solo.takes_typed_bets = not solo.timers.sent_solo_until


async def _seal(channel: ChannelTables, dealer: Dealer, bet: Bet) -> tuple[Table, Seating]:
    table, user_id = dealer.table, channel.caller.member.id
    if bet.after_round not in (None, table.number):
        raise Refusal("bets_closed")
    if table.is_playing(user_id):
        return table, Seating.STILL_PLAYING
    stack, wallet = await stack_to_bet(dealer, user_id, channel.now)
    assert not isinstance(bet.amount, Shown), "these tables show no bets"
    stack.sealed_bet = bet_size(bet.amount, wallet, 0, table.settings)
    stack.sealed_at, stack.is_away = dealer.steady, False
    stack.language = channel.caller.language
    return await dealer.save(), Seating.SEALED


def _choose_table(channel: ChannelTables, bet: Bet) -> tuple[int, SoloReason | None]:
    user_id, settings, shared = channel.caller.member.id, channel.settings, channel.shared
    if settings.solo == "off" and bet.slot == user_id:
        raise Refusal("turned_off", setting="solo")
    if bet.slot == user_id or (bet.slot is None and channel.current is not shared):
        return user_id, None
    if shared is None or shared.table.bet_of(user_id) or shared.table.is_playing(user_id):
        return SHARED, None
    is_full = not shared.table.has_seat_for(user_id, shared.steady)
    if settings.solo == "off":
        if is_full:
            raise Refusal("table_full", seats=settings.seats)
    elif shared.table.timers.sends_solo_until(user_id, shared.steady):
        return user_id, SoloReason.TIMED_OUT
    elif is_full:
        return user_id, SoloReason.FULL
    elif settings.solo == "auto" and bet.slot is None and _is_busy_with_others(shared, user_id):
        return user_id, SoloReason.BUSY
    return SHARED, None


def _is_busy_with_others(shared: Dealer, user_id: int) -> bool:
    table = shared.table
    if table.invited or window.is_waiting_for(shared, user_id):
        return False
    return table.is_live or bool(table.awaited(shared.steady))


async def bring_hand_down(dealer: Dealer) -> Table:
    """Move a lone player's table to a new message. A player with company gets a private hand."""
    if not dealer.table.has_company and window.bring_down(dealer):
        await dealer.save()
    return dealer.table


def _amount(channel: ChannelTables, bet: Bet) -> Amount:
    """A button stakes only what its message shows for the member who presses it."""
    user_id, table = channel.caller.member.id, channel.shared and channel.shared.table
    waiting = table.bet_of(user_id) if table else None
    if bet.was_waiting and not (waiting and waiting.bet == bet.amount):
        raise Refusal("bet_not_waiting")
    if not isinstance(bet.amount, Shown):
        return bet.amount
    if table and table.number == bet.after_round:
        if waiting:
            return waiting.bet
        if (seat := table.seat_of(user_id)) is not None and not table.invited:
            return table.players[seat].bet
    raise Refusal("no_amount_shown")


async def _stake(channel: ChannelTables, dealer: Dealer, wallet: Wallet, amount: Amount) -> None:
    table, caller = dealer.table, channel.caller
    player = table.bet_of(wallet.user_id)
    if player is None:
        if not table.has_company:
            table.timers.hurried_since = dealer.steady
        player = Player(*caller.member, bet=0, since=dealer.steady, language=caller.language)
        table.bets.append(player)
        if table.invited and len(table.bets) == 1:
            dealer.start_clocks()  # the first bettor gets a whole window of company
    if (available := wallet.balance + player.bet) < channel.settings.min_bet:
        raise await broke(dealer.tx, caller, wallet, channel.now, available)
    chips = bet_size(amount, wallet, player.bet, channel.settings)
    if chips != player.bet:
        old, player.share = player.share, player.share.renewed(player.bet, wallet)
        bought = player.share.of_stake(chips) - old.of_stake(player.bet)
        await dealer.purse.stake(
            wallet.user_id, chips - player.bet, Kind.BET, caller.request, bought
        )
    await update_wallet(dealer.tx, wallet, last_bet=chips)
    player.bet, player.wants_coach = chips, bool(wallet.wants_coach)
    await dealer.read_crown(player, wallet, channel.settings.time_zone)
    table.display.voided = table.display.nobody_bet = False


async def _seat(dealer: Dealer, *, in_place: bool) -> Seating:
    table = dealer.table
    if table.open_round:
        return Seating.QUEUED
    if not window.all_are_in(dealer):
        if not table.is_live:
            dealer.start_clocks()
        return Seating.JOINED
    was_group = table.is_live or len(table.players) > 1
    if len(table.bets) > 1 or (was_group and in_place):
        dealer.follow_chat()
    elif not in_place or any(p.user_id != table.bets[0].user_id for p in table.players):
        # Taking a lone player's buttons off would be a second call.
        dealer.move_to_new_message(leave_buttons=not was_group)
    await dealer.deal()
    return Seating.DEALT


def bet_size(amount: Amount, wallet: Wallet, placed: int, settings: Settings) -> int:
    """What an amount comes to as a bet in place of one of `placed`, or why it cannot be one."""
    least, most = settings.min_bet, settings.max_bet
    available = wallet.balance + placed
    bet = share_of(amount, available, CHIP)
    if isinstance(amount, Share):
        bet = max(least, min(bet, most))
    if not least <= bet <= most:
        raise Refusal("bet_range", least=least, most=most)
    if bet % CHIP:
        raise Refusal("bet_fraction", below=bet // CHIP * CHIP, above=(bet // CHIP + 1) * CHIP)
    if available < least:
        raise Refusal("too_few_to_bet", balance=available, least=least)
    if bet > available:
        raise Refusal("bet_above_wallet", balance=available, most=available // CHIP * CHIP)
    return bet
