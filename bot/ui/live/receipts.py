"""The private "You are in" of each entrant. It becomes their hand, or goes once it is untrue."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.clock import SteadyTime
from bot.features.tournaments.storage import TournamentKey
from bot.features.tournaments.tournament import Tournament
from bot.ui.live.tokens import Token


class Receipt(NamedTuple):
    message_id: int
    token: Token
    language: str


@dataclass
class Receipts:
    delete: Callable[[Token], object]
    _kept: dict[TournamentKey, dict[int, Receipt]] = field(default_factory=dict)
    """By tournament, then by member."""

    def __len__(self) -> int:
        return sum(map(len, self._kept.values()))

    def keep(self, key: TournamentKey, user_id: int, receipt: Receipt) -> None:
        self._kept.setdefault(key, {})[user_id] = receipt

    def take(self, key: TournamentKey, user_id: int) -> Receipt | None:
        kept = self._kept.get(key, {})
        receipt = kept.pop(user_id, None)
        if not kept:
            self._kept.pop(key, None)
        return receipt

    def spare(self, key: TournamentKey, user_id: int, message_id: int | None) -> None:
        """The answer to a click is about to redraw this message, so it must not be deleted."""
        receipt = self._kept.get(key, {}).get(user_id)
        if receipt and receipt.message_id == message_id:
            self.take(key, user_id)

    def follow(self, tournament: Tournament) -> None:
        """Delete the receipts of those who are no longer in it."""
        key = TournamentKey(tournament.guild_id, tournament.number)
        still_in = {each.user_id for each in tournament.entrants if not tournament.is_over}
        self._remove(key, self._kept.get(key, {}).keys() - still_in)

    def sweep(self, steady: SteadyTime) -> None:
        """Delete those whose tokens are ending, since nothing could correct them afterwards."""
        for key, kept in list(self._kept.items()):
            self._remove(key, [who for who, each in kept.items() if steady >= each.token.until])

    def _remove(self, key: TournamentKey, user_ids: Collection[int]) -> None:
        for user_id in sorted(user_ids):
            if receipt := self.take(key, user_id):
                self.delete(receipt.token)
