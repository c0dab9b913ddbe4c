"""Taking seats: bets, the betting window, and leaving."""

from enum import Enum, auto

from bot.bank.accounts import open_wallet, peek_wallet
from bot.bank.amounts import Amount, Share, share_of
from bot.bank.ledger import Kind, Ledger
from bot.bank.wallet import Wallet, update_wallet
from bot.caller import Caller
from bot.game.chips import CHIP
from bot.refusal import Refusal
from bot.settings.layers import Settings, load_settings
from bot.tables.dealer import Dealer
from bot.tables.purse import WalletPurse
from bot.tables.table import Player


class Seating(Enum):
    OPENED = auto()
    """The table was idle, and the bet dealt a round or opened a window."""
    JOINED = auto()
    """A window was open."""
    QUEUED = auto()
    """A round is under way, so the bet is for the next."""
    STILL_PLAYING = auto()
    """The member's own hand is open, and nothing was staked."""


async def place_bet(dealer: Dealer, caller: Caller, amount: Amount | None) -> Seating:
    """With no `amount`, the member's last bet is repeated."""
    table, member = dealer.table, caller.member
    state, seat = table.open_round, table.seat_of(member.id)
    if state and seat is not None and state.has_play_left(seat):
        return Seating.STILL_PLAYING

    settings = await _current_settings(dealer)
    settings.require_play(table.place)
    purse = dealer.purse
    assert isinstance(purse, WalletPurse)
    wallet = await open_wallet(purse.ledger, caller.guild_id, *member, settings.starting_chips)
    purse.wallets[member.id] = wallet
    wallet.require_welcome(dealer.now)
    player = table.bet_of(member.id)
    if player is None:
        if len(table.bets) >= settings.seats:
            raise Refusal("table_full", seats=settings.seats)
        player = Player(*member, bet=0)
        table.bets.append(player)
    is_first = len(table.bets) == 1 and not player.bet
    bet = _size(amount, wallet, player.bet, settings)
    if bet != player.bet:
        await purse.stake(member.id, bet - player.bet, Kind.BET, caller.request)
    await update_wallet(dealer.tx, wallet, last_bet=bet)
    player.bet = bet

    if state:
        assert table.deadline
        table.deadline = min(table.deadline, dealer.now + table.settings.turn_seconds)
        return Seating.QUEUED
    seating = Seating.JOINED if table.is_live else Seating.OPENED
    if is_first:
        dealer.start_clock()
    await _deal_if_all_are_in(dealer)
    return seating


def _size(amount: Amount | None, wallet: Wallet, placed: int, settings: Settings) -> int:
    least, most = settings.min_bet, settings.max_bet
    available = wallet.balance + placed
    if amount is None and not wallet.last_bet:
        raise Refusal("no_last_bet")
    bet = wallet.last_bet if amount is None else share_of(amount, available, CHIP)
    if isinstance(amount, Share):
        bet = max(least, min(bet, most))
    if not least <= bet <= most:
        raise Refusal("bet_range", least=least, most=most)
    if bet % CHIP:
        raise Refusal("bet_fraction", below=bet // CHIP * CHIP, above=(bet // CHIP + 1) * CHIP)
    if available < least:
        raise Refusal("broke", balance=available, least=least)
    if bet > available:
        raise Refusal("bet_above_wallet", balance=available, most=available // CHIP * CHIP)
    return bet


async def require_welcome(dealer: Dealer, settings: Settings, user_id: int) -> None:
    """Whoever may not bet at a table may not make the bot post there in other ways."""
    place = dealer.table.place
    settings.require_play(place)
    (await peek_wallet(Ledger(dealer.tx, dealer.now), place.guild_id, user_id, 0)).require_welcome(
        dealer.now
    )


async def open_window(dealer: Dealer, user_id: int) -> bool:
    """Invite a group to an idle table. False if a round or a window is already open."""
    if dealer.table.is_live:
        return False
    await require_welcome(dealer, await _current_settings(dealer), user_id)
    dealer.table.invited = True
    dealer.start_clock()
    return True


async def leave(dealer: Dealer, caller: Caller) -> int:
    """Withdraw an undealt bet, giving its amount, and stop being waited for."""
    table, user_id = dealer.table, caller.member.id
    player, state, seat = table.bet_of(user_id), table.open_round, table.seat_of(user_id)
    if player:
        table.bets.remove(player)
        await dealer.purse.stake(user_id, -player.bet, Kind.REFUND, caller.request)
    elif state and seat is not None:
        raise Refusal("already_dealt")
    elif all(other.user_id != user_id for other in table.awaited(dealer.now)):
        raise Refusal("nothing_to_leave")
    if seat is not None and user_id not in table.left:
        table.left.append(user_id)
    if table.is_live and not state:
        await _current_settings(dealer)
        await _deal_if_all_are_in(dealer)
    return player.bet if player else 0


async def deal_now(dealer: Dealer, user_id: int, number: int) -> None:
    """A bettor ends the window before round `number`."""
    table = dealer.table
    if table.open_round or not table.is_live or number != table.number + 1:
        raise Refusal("stale")
    if table.bet_of(user_id) is None:
        raise Refusal("bet_before_deal")
    await close_window(dealer)


async def close_window(dealer: Dealer) -> None:
    if dealer.table.bets:
        await _current_settings(dealer)
        await dealer.deal()
    else:
        dealer.table.deadline, dealer.table.invited = None, False


async def _deal_if_all_are_in(dealer: Dealer) -> None:
    table = dealer.table
    is_full = len(table.bets) >= table.settings.seats
    if is_full or not (table.invited or table.awaited(dealer.now)):
        if table.bets:
            await dealer.deal()
        else:
            table.deadline = None


async def _current_settings(dealer: Dealer) -> Settings:
    """The server's settings as they are now. An open round keeps those it was dealt under."""
    settings = await load_settings(dealer.tx, dealer.table.place)
    if not dealer.table.open_round:
        dealer.table.settings = settings
    return settings
