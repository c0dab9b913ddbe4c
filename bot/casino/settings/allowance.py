"""The free chips that a member can claim in a channel, and what to tell one who is broke."""

from collections.abc import Collection
from functools import partial

from bot.casino.bank.claims import TOP_UP, Allowance, claim_to_show
from bot.casino.bank.wallet import Wallet
from bot.casino.settings.daily_roles import best_daily_role
from bot.casino.settings.days import next_day_start
from bot.casino.settings.layers import Settings, load_settings, settings_at
from bot.clock import WallTime
from bot.refusal import Refusal
from bot.runtime.caller import Caller, Place
from bot.store.base import Tx


def _is_open(settings: Settings, place: Place) -> bool:
    try:
        settings.require_play(place)
    except Refusal:
        return False
    return True


async def free_chips_settings(tx: Tx, place: Place, here: Settings) -> Settings:
    """Return the settings that give starting and daily chips here.

    Those are the channel's while it is open for play, and otherwise the server's.
    """
    return here if _is_open(here, place) else await load_settings(tx, Place(place.guild_id))


async def load_allowance(
    tx: Tx, place: Place, here: Settings, wallet: Wallet, roles: Collection[int]
) -> Allowance:
    """Work out what the member can claim here.

    A top-up always covers the server's smallest bet. If it also covers this channel's, anyone who
    cannot bet here may claim it. Otherwise only those who cannot bet anywhere may, so that a high-
    stakes channel does not hand out top-ups to members who have chips.
    """
    source = await free_chips_settings(tx, place, here)
    role = await best_daily_role(tx, place.guild_id, roles)
    next_day = partial(next_day_start, zone=here.time_zone)
    if source is here and wallet.balance >= here.min_bet:  # no top-up is due
        return Allowance(here.daily_chips, here.min_bet, TOP_UP, next_day, role)
    cheapest = await _cheapest_bet(tx, place, here)
    top_up = max(TOP_UP, cheapest)
    is_enough_here = source is here and here.min_bet <= top_up
    broke_below = here.min_bet if is_enough_here else cheapest
    return Allowance(source.daily_chips, broke_below, top_up, next_day, role)


async def _cheapest_bet(tx: Tx, place: Place, here: Settings) -> int:
    rows = await tx.all(
        "SELECT channel_id, parent_id, changes FROM settings WHERE guild_id = ?", place.guild_id
    )
    stored = {channel_id: changes for channel_id, _, changes in rows}
    known = (
        *(Place(place.guild_id, channel_id) for channel_id in (0, *here.play_channels)),
        *(Place(place.guild_id, channel_id, parent_id) for channel_id, parent_id, _ in rows),
        place,
    )
    least = []
    for each in {each.channel_id: each for each in known}.values():
        if _is_open(settings := settings_at(each, stored), each):
            least.append(settings.min_bet)
    return min(least, default=here.min_bet)


async def broke(tx: Tx, caller: Caller, wallet: Wallet, now: WallTime, available: int) -> Refusal:
    """Build the refusal for a member who cannot pay the minimum bet, with what they can claim."""
    here = await load_settings(tx, caller.place)
    allowance = await load_allowance(tx, caller.place, here, wallet, caller.roles)
    upcoming, least = claim_to_show(wallet, allowance, int(now)), here.min_bet
    if upcoming and upcoming.at <= now:
        return Refusal("broke", balance=available, least=least, amount=upcoming.amount)
    if wallet.held or wallet.in_fees:
        return Refusal("broke_while_in_play", balance=available, least=least)
    if upcoming and wallet.balance < allowance.broke_below:
        return Refusal("broke_until", balance=available, least=least, next=upcoming.at)
    return Refusal("broke_for_this_table", balance=available, least=least)
