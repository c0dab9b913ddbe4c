"""What members and moderators do to tournaments, and the timer that moves them on."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.admin_log import log_action
from bot.bank.ledger import Ledger
from bot.base_service import Service, reads, writes
from bot.caller import Caller, Place
from bot.clock import HOUR
from bot.economy.cashier import wallet_of
from bot.economy.gifts import require_may_pay_fee
from bot.game.chips import CHIP
from bot.refusal import Refusal
from bot.settings.layers import MAX_BET, load_settings
from bot.shards import Shards
from bot.store.base import StoreError, T, Tx, Work
from bot.tables.alarms import RECHECK_SECONDS
from bot.tables.service import Tables
from bot.tables.storage import tournament_tables
from bot.tables.table import Table
from bot.tournaments import pool, storage
from bot.tournaments.director import Director
from bot.tournaments.oversight import cancel_tournaments
from bot.tournaments.tournament import (
    MAX_ENTRANTS,
    MIN_ENTRANTS,
    Cause,
    Entrant,
    Status,
    Tournament,
)

log = logging.getLogger(__name__)


class Terms(NamedTuple):
    fee: int
    rounds: int
    starts_in: int
    """Seconds."""
    added: int = 0


@dataclass
class Tournaments(Service):
    """Memory holds only when to look at each server again."""

    tables: Tables
    shards: Shards

    def __post_init__(self) -> None:
        self.on_change: Callable[[Tournament], None] = lambda tournament: None
        """Hears of each change that no click is waiting to show."""
        self._woken: set[int] = set()
        """Servers whose next look has yet to begin."""
        self._in_doubt: dict[int, set[int]] = {}
        """Servers where a write may have landed unheard, so everything is to be shown again.
        With each are the tournaments that it may have ended, and so taken off the active list."""
        self.tables.alarms.wake_tournament = self.wake

    def resume(self) -> None:
        """After a start of the bot. Tables are resumed like any others."""
        self.scheduler.start(self.keep_trying, "Finding tournaments", self._wake_all)

    async def close(self) -> None:
        await self.scheduler.close(grace_seconds=0.5)

    @reads
    async def find(
        self, tx: Tx, guild_id: int, number: int | None = None
    ) -> tuple[Tournament, int]:
        """That tournament, or the newest; and the newest one's number."""
        last = await storage.last_number(tx, guild_id)
        return await _require(tx, guild_id, number or last), last

    async def unfinished(self, guild_id: int) -> list[int]:
        """The numbers of those that are open or under way."""
        active = await self.db.read(lambda tx: storage.active_tournaments(tx, guild_id))
        return [tournament.number for tournament in active if not tournament.is_over]

    async def places(self) -> list[Place]:
        """Where one is open or under way."""
        places = await self.db.read(storage.active_places, slow=True)
        return [place for place in places if self.shards.own(place.guild_id)]

    @reads
    async def table_of(self, tx: Tx, caller: Caller, number: int) -> Table:
        tournament = await _require(tx, caller.guild_id, number)
        if tournament.status is Status.PLAYING:
            for table in await tournament_tables(tx, tournament.place.channel_id):
                if caller.member.id in table.members:
                    return table
        raise Refusal("tournament_over" if tournament.is_over else "not_in_tournament")

    async def create(self, moderator: Caller, terms: Terms) -> Tournament:
        if any(not 0 <= chips <= MAX_BET or chips % CHIP for chips in (terms.fee, terms.added)):
            raise Refusal("tournament_amount", most=MAX_BET)
        place, now = moderator.place, int(self.clock.now())

        async def work(tx: Tx) -> Tournament:
            settings = await load_settings(tx, place)
            settings.require_play(place)
            here = place.channel_id
            await log_action(tx, moderator, now, "tournament", target_id=here, amount=terms.fee)
            if added := terms.added:
                funder = moderator._replace(request=f"{moderator.request}:added")
                await log_action(tx, funder, now, "funded_tournament", target_id=here, amount=added)
            for other in await storage.active_tournaments(tx, place.guild_id):
                if other.place.channel_id == place.channel_id and not other.is_over:
                    raise Refusal("tournament_here", number=other.number)
            number = await storage.last_number(tx, place.guild_id) + 1
            tournament = Tournament(
                place,
                number,
                settings.language or moderator.language,
                terms.fee,
                terms.added,
                terms.rounds,
                now + terms.starts_in,
                settings=settings,
            )
            await storage.save_tournament(tx, tournament)
            return tournament

        tournament = await self.write(place.guild_id, work)
        self.wake(place.guild_id)
        return tournament

    @writes
    async def enter(self, tx: Tx, caller: Caller, number: int) -> Tournament:
        now = int(self.clock.now())
        tournament = await _require_open(tx, caller.guild_id, number)
        entrants, settings, fee = tournament.entrants, tournament.settings, tournament.fee
        if tournament.entrant(caller.member.id):
            raise Refusal("already_entered")
        if len(entrants) >= MAX_ENTRANTS:
            raise Refusal("tournament_full", most=MAX_ENTRANTS)
        settings.require_play(tournament.place)
        ledger = Ledger(tx, now)
        wallet = await wallet_of(ledger, tournament.place, caller.member, settings)
        wallet.require_welcome(now)
        if fee:
            require_may_pay_fee(caller, wallet, fee, settings, now)
        await pool.take_fee(ledger, tournament, wallet, caller.request)
        position = entrants[-1].position + 1 if entrants else 1
        entrants.append(Entrant(position, *caller.member, now))
        await storage.save_tournament(tx, tournament)
        return tournament

    @writes
    async def withdraw(self, tx: Tx, caller: Caller, number: int) -> Tournament:
        now = self.clock.now()
        tournament = await _require_open(tx, caller.guild_id, number)
        if not (entrant := tournament.entrant(caller.member.id)):
            raise Refusal("not_in_tournament")
        await pool.return_fee(Ledger(tx, now), tournament, entrant, caller.request)
        await storage.save_tournament(tx, tournament)
        return tournament

    async def start(self, moderator: Caller, number: int) -> Tournament:
        async def act(director: Director) -> None:
            _require_lobby(director.tournament)
            if len(director.tournament.entrants) < MIN_ENTRANTS:
                raise Refusal("too_few_entrants", least=MIN_ENTRANTS)
            await director.start()

        return await self._moderate(moderator, number, "tournament_start", act)

    async def cancel(self, moderator: Caller, number: int) -> Tournament:
        async def act(director: Director) -> None:
            require_may_cancel(moderator, director.tournament)
            await director.cancel(Cause.MODERATOR)

        return await self._moderate(moderator, number, "tournament_cancel", act)

    async def wind_up(self, guild_id: int, channel_id: int | None = None) -> None:
        """A channel, or a whole server, is gone, so nothing is shown there."""
        moment = self.tables.moment()
        if await self.db.read(lambda tx: storage.active_tournaments(tx, guild_id)):
            await self.write(
                guild_id,
                lambda tx: cancel_tournaments(tx, guild_id, Cause.CHANNEL_GONE, moment, channel_id),
            )
            self.wake(guild_id)

    async def remember_message(self, tournament: Tournament, message_id: int) -> None:
        guild_id, number = tournament.guild_id, tournament.number
        await self.db.write(
            guild_id, lambda tx: storage.save_message_id(tx, guild_id, number, message_id)
        )

    def wake(self, guild_id: int) -> None:
        """Take whatever step is due in the server's tournaments, and show what has changed."""
        if guild_id not in self._woken:
            self._woken.add(guild_id)
            self.scheduler.start(self._go_on, guild_id)

    async def _moderate(
        self, moderator: Caller, number: int, name: str, act: Callable[[Director], Awaitable[None]]
    ) -> Tournament:
        guild_id, moment = moderator.guild_id, self.tables.moment()

        async def work(tx: Tx) -> Director:
            director = await Director.of(tx, await _require(tx, guild_id, number), moment)
            await act(director)
            await log_action(tx, moderator, moment.now, name, amount=number)
            return director

        director = await self.write(guild_id, work)
        self.tables.alarms.refresh(director.changed)
        self.wake(guild_id)
        return director.tournament

    async def write(self, guild_id: int, work: Work[T]) -> T:
        try:
            return await self.db.write(guild_id, work)
        except Refusal:
            raise
        except BaseException:
            self._in_doubt.setdefault(guild_id, set())
            self.scheduler.later(("retry", guild_id), RECHECK_SECONDS, self._go_on, guild_id)
            raise

    async def _wake_all(self) -> None:
        for place in await self.places():
            self._in_doubt.setdefault(place.guild_id, set())
            self.wake(place.guild_id)

    async def _go_on(self, guild_id: int) -> None:
        self._woken.discard(guild_id)
        moment, show_all = self.tables.moment(), guild_id in self._in_doubt
        ended = self._in_doubt.pop(guild_id, set())

        async def work(tx: Tx) -> list[tuple[Director, bool]]:
            steps = []
            for tournament in await storage.active_tournaments(tx, guild_id, ended):
                director = await Director.of(tx, tournament, moment)
                await director.go_on()
                if tournament.is_over:
                    ended.add(tournament.number)
                steps.append((director, bool(tournament.needs_showing)))
                if tournament.needs_showing:
                    await storage.mark_shown(tx, tournament)
            return steps

        try:
            steps = await self.write(guild_id, work)
        except BaseException as error:
            self._in_doubt.setdefault(guild_id, set()).update(ended)
            if not isinstance(error, StoreError):
                raise
            log.warning("The tournaments of server %d must wait. %s", guild_id, error)
            return
        for director, has_changed in steps:
            tournament = director.tournament
            self.tables.alarms.refresh(director.changed)
            # Another service's write, which may have landed unheard too, can end a tournament.
            if (show_all or tournament.is_over) and not director.changed:
                self.tables.alarms.recheck(director.keys)
            if has_changed or show_all:
                self.on_change(tournament)
            self._time_start(tournament)

    def _time_start(self, tournament: Tournament) -> None:
        key = (tournament.guild_id, tournament.number)
        if tournament.status is Status.OPEN:
            # A start is a date, so it is looked at again in case the system's clock is set.
            seconds = min(tournament.starts_at - self.clock.now(), HOUR)
            self.scheduler.later(key, seconds, self._go_on, tournament.guild_id)
        else:
            self.scheduler.cancel(key)


async def _require(tx: Tx, guild_id: int, number: int) -> Tournament:
    if tournament := await storage.find_tournament(tx, guild_id, number):
        return tournament
    raise Refusal("no_such_tournament" if number else "no_tournaments")


def require_may_cancel(moderator: Caller, tournament: Tournament) -> None:
    if tournament.is_over:
        raise Refusal("tournament_over")
    is_playing = tournament.status is Status.PLAYING and tournament.entrant(moderator.member.id)
    if is_playing and not moderator.manages_server:
        raise Refusal("cancel_own_tournament")


def _require_lobby(tournament: Tournament) -> None:
    if tournament.status is not Status.OPEN:
        raise Refusal("tournament_over" if tournament.is_over else "tournament_started")


async def _require_open(tx: Tx, guild_id: int, number: int) -> Tournament:
    tournament = await _require(tx, guild_id, number)
    _require_lobby(tournament)
    return tournament
