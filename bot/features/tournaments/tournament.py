"""A tournament and its entrants, and how they rank."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.casino.settings.layers import Settings
from bot.casino.titles import Title
from bot.game.chips import CHIP
from bot.game.rules import MAX_SEATS
from bot.runtime.caller import Place

STACK = 1000 * CHIP
MIN_STACK_BET = 10 * CHIP
MAX_STACK_BET = 500 * CHIP
MIN_ENTRANTS = 2
MAX_TABLES = 10
MAX_ENTRANTS = MAX_TABLES * MAX_SEATS
MAX_ROUNDS = 100


class Status(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Cause(StrEnum):
    """Why a tournament was cancelled."""

    NONE = ""
    MODERATOR = "moderator"
    TOO_FEW = "too_few"
    NOBODY_ENTERED = "nobody_entered"
    """Its lobby was empty, so nobody is told, and the lobby's message is deleted."""
    SEASON = "season"
    CHANNEL_GONE = "channel_gone"
    ALL_FORFEITED = "all_forfeited"
    NOBODY_PLAYED = "nobody_played"
    MISSED = "missed"
    """The bot was down when it was to start."""
    CHALLENGER = "challenger"
    RESTORED = "restored"


@dataclass(slots=True)
class Entrant:
    position: int
    """Their number in the order of entry."""
    user_id: int
    name: str
    entered_at: int
    stack: int = STACK
    """Their chips after the last round that every table has finished."""
    has_forfeited: int = 0
    """They were barred, took a break or deleted their data. Their fee stays in the pool."""
    prize: int = 0
    prize_from_fees: int = 0
    """The part of the prize that came from fees. The house added the rest."""
    is_absent: int = 0
    """They have neither bet nor moved in the rounds so far. Their fee stays in the pool."""
    fee_bought: int = 0
    """The bought chips in their fee. A refund returns them as such, and a prize does not."""

    @property
    def is_ranked(self) -> bool:
        return not (self.has_forfeited or self.is_absent)

    @property
    def is_in(self) -> bool:
        return self.stack >= MIN_STACK_BET and not self.has_forfeited


class Placing(NamedTuple):
    rank: int
    """Equal stacks share a rank. It is 0 for an entrant who has forfeited or is absent."""
    entrant: Entrant


@dataclass(slots=True)
class Tournament:
    place: Place
    number: int
    language: str
    fee: int
    added: int
    """Chips that the house adds to the pool. They are created when they are paid out."""
    rounds: int
    starts_at: int
    """The planned start, or the time when it actually started or was cancelled."""
    status: Status = Status.OPEN
    round: int = 0
    """The round that is being bet on or played, or else the last one."""
    cancelled_for: Cause = Cause.NONE
    needs_showing: int = 0
    """How many changes its lobby's message is not yet known to show."""
    message_id: int | None = None
    """The id of the lobby's message."""
    is_challenge: int = 0
    """A member opened it: one table, and nothing from the house."""
    required_role: int = 0
    mentioned_role: int = 0
    schedule_entry_id: int = 0
    """The schedule entry that opened it, or 0. Its column is `event_id`."""
    waits_for: int = 0
    """The number of the tournament that was still under way in its channel at its start."""

    entrants: list[Entrant] = field(default_factory=list)
    settings: Settings = field(default_factory=Settings)
    """The channel's current settings, which are not stored with the tournament."""
    prize_role: int = 0
    """The server's prize role, loaded while the lobby is open. It is not stored here."""

    @property
    def guild_id(self) -> int:
        return self.place.guild_id

    @property
    def title(self) -> Title:
        return Title(self.number, bool(self.is_challenge))

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def most_entrants(self) -> int:
        return MAX_SEATS if self.is_challenge else MAX_ENTRANTS

    @property
    def challenger(self) -> Entrant | None:
        """Who may start or call off a challenge's lobby. If they withdraw, the next takes over."""
        is_theirs = self.is_challenge and self.status is Status.OPEN and self.entrants
        return self.entrants[0] if is_theirs else None

    @property
    def fees(self) -> int:
        return self.fee * len(self.entrants)

    @property
    def pool(self) -> int:
        return self.fees + self.added

    def entrant(self, user_id: int) -> Entrant | None:
        return next((each for each in self.entrants if each.user_id == user_id), None)

    def table_slot(self, table_number: int) -> int:
        """Return a slot that no other table has, so that old buttons never reach a new one."""
        return -(self.number * MAX_TABLES + table_number)

    def standings(self) -> list[Placing]:
        """Largest stack first, then in the order of entry. The unranked come last."""
        ranked = [each for each in self.entrants if each.is_ranked]
        ranked.sort(key=lambda each: (-each.stack, each.position))
        stacks = [each.stack for each in ranked]
        return [
            *(Placing(stacks.index(each.stack) + 1, each) for each in ranked),
            *(Placing(0, each) for each in self.entrants if not each.is_ranked),
        ]
