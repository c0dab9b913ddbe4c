"""The betting window: opening it, leaving it, and dealing when it closes."""

from bot.casino.settings.layers import load_settings
from bot.casino.tables.dealer import Dealer
from bot.refusal import Refusal

MOVE_EVERY_SECONDS = 30
"""Each move of a table in play takes the buttons from under its players' fingers."""


def open_window(dealer: Dealer, language: str) -> None:
    """Invite a group to an idle table, on a new message, in the language of whoever asks."""
    table = dealer.table
    dealer.move_to_new_message()
    table.invited, table.display.voided, table.display.left_out = True, False, []
    table.display.nobody_bet, table.display.language = False, language
    dealer.start_clocks()


def bring_down(dealer: Dealer) -> bool:
    """Move a table that is in play to a new message, unless that was done a moment ago."""
    if 0 <= dealer.steady - dealer.table.display.moved_at < MOVE_EVERY_SECONDS:
        return False
    dealer.move_to_new_message()
    dealer.table.display.moved_at = dealer.steady
    return True


def is_waiting_for(dealer: Dealer, user_id: int) -> bool:
    """Whether the next round would wait for the member, or has their bet."""
    table = dealer.table
    if table.open_round and table.seat_of(user_id) is not None:
        return user_id not in table.left or table.bet_of(user_id) is not None
    return any(player.user_id == user_id for player in (*table.bets, *table.awaited(dealer.steady)))


async def withdraw(dealer: Dealer, user_id: int, key: str = "") -> int:
    """Return a member's undealt bet, giving its amount, and stop waiting for them."""
    table = dealer.table
    returned = await dealer.return_bets(user_id, key)
    if table.seat_of(user_id) is not None and user_id not in table.left:
        table.left.append(user_id)
    is_pointless = not (table.bets or table.invited)
    if table.is_live and not table.open_round and (is_pointless or all_are_in(dealer)):
        await close_window(dealer)
    return returned


def all_are_in(dealer: Dealer) -> bool:
    table = dealer.table
    is_full = len(table.bets) >= table.settings.seats
    return is_full or not (table.invited or table.awaited(dealer.steady))


async def deal_now(dealer: Dealer, user_id: int, number: int) -> None:
    """A bettor ends the window before round `number`."""
    table = dealer.table
    if table.open_round or not table.is_live or number != table.number + 1:
        raise Refusal("stale")
    if table.bet_of(user_id) is None:
        raise Refusal("not_seated")
    await close_window(dealer)


async def close_window(dealer: Dealer) -> None:
    table = dealer.table
    if table.bets:
        dealer.follow_chat()
        table.settings = await load_settings(dealer.tx, table.place)
        await dealer.deal()
    else:
        table.timers.deadline, table.invited, table.display.nobody_bet = None, False, table.invited
