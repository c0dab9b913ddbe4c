"""How much of a seat's stakes and winnings is bought chips, which alone can become cash.

The share is fixed before a card is seen, so bought chips play an ordinary hand against the house's
edge. If they were bet first, free chips could pay for a losing double. If the share were taken at
settling, a member could buy in on a good hand.
"""

from typing import NamedTuple

from bot.casino.bank.wallet import Wallet


class BoughtShare(NamedTuple):
    """The bought part of a wallet at a bet, as an exact fraction."""

    bought: int = 0
    total: int = 1

    def of_stake(self, staked: int) -> int:
        """The bought chips among all that a seat has staked. Losing it loses exactly these."""
        return -self.of_net(-staked)

    def of_net(self, net: int) -> int:
        """The bought part of a seat's result, rounded against the member."""
        return net * self.bought // self.total

    def most_to_add(self, staked: int, wallet: Wallet) -> int:
        """The most that the wallet can add to a seat's stakes, in this share."""
        most, on_table = staked + wallet.balance, self.of_stake(staked)
        if self.bought:
            most = min(most, (on_table + wallet.bought) * self.total // self.bought)
        if self.bought < self.total:
            # The other chips in a stake are rounded down, hence the added hundredth.
            too_many = staked - on_table + wallet.other + 1
            most = min(most, (too_many * self.total - 1) // (self.total - self.bought))
        return most - staked

    def renewed(self, placed: int, wallet: Wallet) -> "BoughtShare":
        """The share for a bet that replaces one of `placed`, which was made in this share."""
        bought = wallet.bought + self.of_stake(placed)
        return BoughtShare(bought, wallet.balance + placed) if bought else NONE_BOUGHT


NONE_BOUGHT = BoughtShare()
