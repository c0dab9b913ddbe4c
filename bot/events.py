"""`on_blackjack_round` and `on_blackjack_tournament`, for other people's cogs. In chips."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from bot.casino.history.rounds import RoundKept
from bot.features.tournaments.pool import PrizesPaid
from bot.game.chips import to_decimal
from bot.store.commits import Commit


@dataclass(frozen=True, slots=True)
class PlayedSeat:
    user_id: int
    bet: Decimal
    """As it was dealt, before any double, split or insurance."""
    net: Decimal


@dataclass(frozen=True, slots=True)
class PlayedRound:
    guild_id: int
    channel_id: int
    seats: tuple[PlayedSeat, ...]


@dataclass(frozen=True, slots=True)
class TournamentPlace:
    user_id: int
    place: int
    """From 1. Those who tie have the same."""
    prize: Decimal


@dataclass(frozen=True, slots=True)
class TournamentResult:
    guild_id: int
    channel_id: int
    places: tuple[TournamentPlace, ...]
    is_challenge: bool = False
    """A member opened it, as any two friends can, for free and as often as they like."""


@dataclass
class Events:
    dispatch: Callable[[str, object], None]
    """discord.py's, which gives each listener a task of its own, and logs what it raises."""

    def on_commit(self, commit: Commit) -> None:
        if commit.is_uncertain:
            return  # it may not have happened, and an event cannot be taken back
        for place, played in commit.of(RoundKept):
            seats = (PlayedSeat(who, to_decimal(bet), to_decimal(net)) for who, bet, net in played)
            event = PlayedRound(place.guild_id, place.channel_id, tuple(seats))
            self.dispatch("blackjack_round", event)
        for place, ranked, is_challenge in commit.of(PrizesPaid):
            places = (TournamentPlace(who, rank, to_decimal(prize)) for who, rank, prize in ranked)
            result = TournamentResult(place.guild_id, place.channel_id, tuple(places), is_challenge)
            self.dispatch("blackjack_tournament", result)
