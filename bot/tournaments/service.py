"""What members and moderators do to tournaments, and the timer that moves them on."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.admin.bars import require_barred_no_rival
from bot.admin_log import log_action
from bot.bank.ledger import Ledger
from bot.bank.wallet import WalletSaved
from bot.base_service import Service, reads, writes
from bot.caller import Caller, Place
from bot.commits import Commit
from bot.economy.cashier import wallet_of
from bot.economy.gifts import require_may_pay_fee
from bot.game.chips import CHIP
from bot.keyed_loop import KeyedLoop
from bot.refusal import Refusal
from bot.settings.layers import MAX_BET, load_settings
from bot.shards import Shards
from bot.store.base import Tx
from bot.tables.service import Tables
from bot.tables.storage import saved_tables, tournament_tables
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

_WELCOME_FIELDS = {"barred", "bar_ends", "break_until"}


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
        self._loop = KeyedLoop(self.clock, "The tournaments of server {}", self._go_on)

    async def resume(self) -> None:
        """After a start of the bot. Tables are resumed like any others."""
        for place in await self.places():
            self._loop.wake(place.guild_id)

    async def close(self) -> None:
        await self._loop.close(grace_seconds=0.5)

    def follow_up(self, commit: Commit) -> None:
        for (tournament,) in commit.of(storage.TournamentSaved):
            if tournament.status is Status.OPEN:
                self._loop.wake_in(commit.guild_id, tournament.starts_at - self.clock.now())
        if any(table.waits_for_tournament for table, _ in saved_tables(commit)) or any(
            not _WELCOME_FIELDS.isdisjoint(changed) for _, changed in commit.of(WalletSaved)
        ):
            self._loop.wake(commit.guild_id)

    @reads
    async def find(
        self, tx: Tx, guild_id: int, number: int | None = None
    ) -> tuple[Tournament, int]:
        """That tournament, or the newest; and the newest one's number."""
        last = await storage.last_number(tx, guild_id)
        return await _require(tx, guild_id, number or last), last

    async def stored(self, key: storage.TournamentKey) -> Tournament | None:
        return await self.db.read(lambda tx: storage.find_tournament(tx, *key))

    async def unfinished(self, guild_id: int) -> list[int]:
        """The numbers of those that are open or under way."""
        active = await self.db.read(lambda tx: storage.active_tournaments(tx, guild_id))
        return [tournament.number for tournament in active]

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
                if other.place.channel_id == place.channel_id:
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

        return await self.db.write(place.guild_id, work)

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
        await require_barred_no_rival(tx, caller, number)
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
        await pool.return_fees(Ledger(tx, now), tournament, [entrant], caller.request)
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
            await self.db.write(
                guild_id,
                lambda tx: cancel_tournaments(tx, guild_id, Cause.CHANNEL_GONE, moment, channel_id),
            )

    async def remember_message(self, tournament: Tournament, message_id: int) -> None:
        guild_id, number = tournament.guild_id, tournament.number
        await self.db.write(
            guild_id, lambda tx: storage.save_message_id(tx, guild_id, number, message_id)
        )

    async def mark_shown(self, tournament: Tournament) -> None:
        await self.db.write(tournament.guild_id, lambda tx: storage.mark_shown(tx, tournament))

    async def lobbies_to_show(self) -> list[storage.TournamentKey]:
        keys = await self.db.read(storage.lobbies_to_show, slow=True)
        return [key for key in keys if self.shards.own(key.guild_id)]

    async def _moderate(
        self, moderator: Caller, number: int, name: str, act: Callable[[Director], Awaitable[None]]
    ) -> Tournament:
        guild_id, moment = moderator.guild_id, self.tables.moment()

        async def work(tx: Tx) -> Tournament:
            director = await Director.of(tx, await _require(tx, guild_id, number), moment)
            await act(director)
            await log_action(tx, moderator, moment.now, name, amount=number)
            return director.tournament

        return await self.db.write(guild_id, work)

    async def _go_on(self, guild_id: int) -> float | None:
        """Take whatever step is due in the server's tournaments."""
        moment = self.tables.moment()

        async def work(tx: Tx) -> list[int]:
            active = await storage.active_tournaments(tx, guild_id)
            for tournament in active:
                await (await Director.of(tx, tournament, moment)).go_on()
            return [each.starts_at for each in active if each.status is Status.OPEN]

        starts = await self.db.write(guild_id, work)
        return min(starts) - self.clock.now() if starts else None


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
