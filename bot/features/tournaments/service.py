"""What members and moderators do to tournaments, and the timer that moves them on."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass

from bot.casino.admin_log import has_logged, log_action
from bot.casino.bank.ledger import Ledger
from bot.casino.bank.wallet import WalletSaved
from bot.casino.tables.service import Tables
from bot.casino.tables.storage import saved_tables, tournament_tables
from bot.casino.tables.table import Table
from bot.casino.titles import Title, title_of
from bot.clock import MINUTE
from bot.features.admin.bars import require_has_not_barred_rival
from bot.features.economy.cashier import wallet_of
from bot.features.economy.gifts import count_as_gift, require_may_pay_fee
from bot.features.schedule.entry import Pause, Recurrence, ScheduleEntry
from bot.features.schedule.operations import announce_entries, pause_in
from bot.features.schedule.storage import add_entry, schedule_of
from bot.features.tournaments import opening, pool, storage
from bot.features.tournaments.director import Director
from bot.features.tournaments.opening import Terms
from bot.features.tournaments.operations import cancel_tournaments
from bot.features.tournaments.record import Tally, tallies_of
from bot.features.tournaments.tournament import (
    MIN_ENTRANTS,
    Cause,
    Entrant,
    Status,
    Tournament,
)
from bot.refusal import Refusal
from bot.runtime.caller import Caller, Place, the_bot
from bot.runtime.keyed_loop import KeyedLoop
from bot.runtime.shards import Shards
from bot.store.base import Tx
from bot.store.commits import Commit
from bot.store.service import Service, reads, writes

CHALLENGE_SECONDS = 10 * MINUTE
_BAR_AND_BREAK_FIELDS = {"barred", "bar_ends", "break_until"}


@dataclass
class Tournaments(Service):
    """Tournaments live in the database. Memory holds only when to check each server again."""

    tables: Tables
    shards: Shards

    def __post_init__(self) -> None:
        self._loop = KeyedLoop(self.clock, "The tournaments of server {}", self._advance_all)

    async def resume(self) -> None:
        """Continue the tournaments after a restart. Their tables are resumed like any others."""
        for place in await self.places():
            self._loop.wake(place.guild_id)

    async def close(self) -> None:
        await self._loop.close(grace_seconds=0.5)

    def on_commit(self, commit: Commit) -> None:
        for (tournament,) in commit.of(storage.TournamentSaved):
            if tournament.status is Status.OPEN:
                self._loop.wake_in(commit.guild_id, tournament.starts_at - self.clock.now())
            elif tournament.is_over:  # another may have been waiting for its channel
                self._loop.wake(commit.guild_id)
        for table, _ in saved_tables(commit):
            if table.waits_for_tournament:
                self._loop.wake(commit.guild_id)
        for _, changed in commit.of(WalletSaved):
            if not _BAR_AND_BREAK_FIELDS.isdisjoint(changed):
                self._loop.wake(commit.guild_id)

    @reads
    async def find(
        self, tx: Tx, guild_id: int, number: int | None = None
    ) -> tuple[Tournament, int]:
        """Return that tournament, or by default the newest, and the newest one's number."""
        last = await storage.last_number(tx, guild_id)
        return await _require(tx, guild_id, number or last), last

    async def stored(self, key: storage.TournamentKey) -> Tournament | None:
        return await self.db.read(lambda tx: storage.find_tournament(tx, *key))

    async def unfinished(self, guild_id: int) -> list[Title]:
        """Return the titles of the tournaments that are open or under way."""
        active = await self.db.read(lambda tx: storage.active_tournaments(tx, guild_id))
        return [tournament.title for tournament in active]

    async def tallies(self, guild_id: int, user_id: int) -> list[Tally]:
        return await self.db.read(lambda tx: tallies_of(tx, guild_id, user_id))

    @reads
    async def open_lobbies(self, tx: Tx, guild_id: int) -> list[Tournament]:
        """Return those that have yet to start, apart from challenges."""
        active = await storage.active_tournaments(tx, guild_id)
        return [each for each in active if each.status is Status.OPEN and not each.is_challenge]

    async def places(self) -> list[Place]:
        """Return the places where a tournament is open or under way."""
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

    @writes
    async def create(self, tx: Tx, moderator: Caller, terms: Terms) -> Tournament:
        now = int(self.clock.now())
        tournament = await _open_now(tx, moderator, terms, now)
        await opening.log_opening(tx, moderator, terms, now)
        await opening.require_room_for(tx, tournament, now)
        await storage.save_tournament(tx, tournament)
        return tournament

    @writes
    async def challenge(self, tx: Tx, caller: Caller, fee: int, rounds: int) -> Tournament:
        """Open a challenge, with the caller as its first entrant."""
        now = int(self.clock.now())
        tournament = await _open_now(tx, caller, Terms(fee, rounds, CHALLENGE_SECONDS), now)
        tournament.is_challenge, tournament.prize_role = 1, 0
        await opening.require_room_for(tx, tournament, now)
        await opening.require_time_for(tx, tournament)
        return await self._enter(tx, caller, tournament)

    @reads
    async def preview(
        self, tx: Tx, moderator: Caller, terms: Terms, when: Recurrence
    ) -> ScheduleEntry:
        entry = await opening.new_schedule_entry(tx, moderator, terms, when, int(self.clock.now()))
        await opening.require_own_date(tx, entry)
        return entry

    @writes
    async def plan(
        self, tx: Tx, moderator: Caller, terms: Terms, when: Recurrence
    ) -> ScheduleEntry:
        now, here = int(self.clock.now()), moderator.place.channel_id
        entry = await opening.new_schedule_entry(tx, moderator, terms, when, now)
        act, at, repeat = "tournament_date", when.first_at, when.repeat.value
        await log_action(tx, moderator, now, act, target_id=here, amount=at, note=repeat)
        # The log comes first, so that a double click is not taken for a clash.
        await opening.require_own_date(tx, entry)
        await add_entry(tx, entry)
        if when.repeat or entry.due_at > now:  # or else its lobby says it all
            await announce_entries(tx, [entry], now)
        return entry

    async def open_as_scheduled(self, entry: ScheduleEntry) -> None:
        now = int(self.clock.now())
        await self.db.write(
            entry.place.guild_id, lambda tx: opening.open_as_scheduled(tx, entry, now)
        )

    @writes
    async def enter(
        self, tx: Tx, caller: Caller, number: int, roles: Collection[int] = ()
    ) -> Tournament:
        tournament = await _require_open(tx, caller.guild_id, number)
        if tournament.required_role and tournament.required_role not in roles:
            raise Refusal("tournament_needs_role", role=tournament.required_role)
        return await self._enter(tx, caller, tournament)

    async def _enter(self, tx: Tx, caller: Caller, tournament: Tournament) -> Tournament:
        now, number = int(self.clock.now()), tournament.number
        entrants, settings, fee = tournament.entrants, tournament.settings, tournament.fee
        if tournament.entrant(caller.member.id):
            raise Refusal("already_entered")
        if len(entrants) >= tournament.most_entrants:
            raise Refusal("tournament_full", count=tournament.most_entrants)
        if tournament.is_challenge and not settings.challenges:
            raise Refusal("turned_off", setting="challenges")
        settings.require_play(tournament.place)
        ledger = Ledger(tx, now)
        wallet = await wallet_of(ledger, tournament.place, caller.member, settings)
        wallet.require_may_play(now)
        await require_has_not_barred_rival(tx, caller, number)
        if fee:
            require_may_pay_fee(caller, wallet, fee, settings, now)
        if fee and tournament.is_challenge:
            await count_as_gift(ledger, wallet, fee, settings)
        bought = await pool.take_fee(ledger, tournament, wallet, caller.request)
        position = entrants[-1].position + 1 if entrants else 1
        entrants.append(Entrant(position, *caller.member, now, fee_bought=bought))
        await storage.save_tournament(tx, tournament)
        return tournament

    @writes
    async def withdraw(self, tx: Tx, caller: Caller, number: int) -> Tournament:
        now = self.clock.now()
        tournament = await _require_open(tx, caller.guild_id, number)
        if not (entrant := tournament.entrant(caller.member.id)):
            raise Refusal("not_in_tournament")
        await pool.return_fees(Ledger(tx, now), tournament, [entrant], caller.request)
        if tournament.is_challenge and not tournament.entrants:
            await Director(tx, tournament, [], self.tables.moment()).cancel(Cause.CHALLENGER)
        else:
            await storage.save_tournament(tx, tournament)
        return tournament

    async def start(self, caller: Caller, number: int, *, is_moderator: bool = True) -> Tournament:
        async def act(director: Director, tx: Tx) -> None:
            tournament = director.tournament
            _require_lobby(tournament)
            _require_in_charge(caller, tournament, is_moderator)
            if len(tournament.entrants) < MIN_ENTRANTS:
                raise Refusal("too_few_entrants", least=MIN_ENTRANTS)
            if under_way := await storage.number_under_way(tx, tournament.place):
                title = await title_of(tx, tournament.guild_id, under_way)
                raise Refusal("tournament_here", title=title, number=under_way)
            await director.start()

        return await self._moderate(caller, number, "tournament_start", act)

    async def cancel(self, caller: Caller, number: int, *, is_moderator: bool = True) -> Tournament:
        async def act(director: Director, tx: Tx) -> None:
            require_may_cancel(caller, director.tournament, is_moderator=is_moderator)
            is_own = _is_challenger(caller, director.tournament)
            await director.cancel(Cause.CHALLENGER if is_own else Cause.MODERATOR)

        return await self._moderate(caller, number, "tournament_cancel", act)

    async def wind_up(
        self, guild_id: int, channel_id: int | None = None, reason: Pause = Pause.NO_CHANNEL
    ) -> None:
        """Cancel tournaments and pause the schedule in a channel or server that we lost."""
        moment = self.tables.moment()

        async def has_any(tx: Tx) -> bool:
            return bool(
                await storage.active_tournaments(tx, guild_id) or await schedule_of(tx, guild_id)
            )

        async def work(tx: Tx) -> None:
            cause, now = Cause.CHANNEL_GONE, moment.now
            for lost in await cancel_tournaments(tx, guild_id, cause, moment, channel_id):
                number = lost.number
                bot = the_bot(guild_id, f"tournament:{number}:lost", lost.language)
                await log_action(tx, bot, now, "tournament_lost", amount=number, note=reason.value)
            await pause_in(tx, guild_id, channel_id, reason, now)

        if await self.db.read(has_any):
            await self.db.write(guild_id, work)

    async def log_lost_mention(self, tournament: Tournament) -> None:
        """Tell the admins, once, that a lobby could not ping its role."""
        guild_id, role, now = tournament.guild_id, tournament.mentioned_role, self.clock.now()
        bot = the_bot(guild_id, f"tournament:{tournament.number}:mention", tournament.language)

        async def work(tx: Tx) -> None:
            if not await has_logged(tx, guild_id, bot.request):
                await log_action(tx, bot, now, "mention_lost", target_id=role)

        await self.db.write(guild_id, work)

    async def remember_message(self, key: storage.TournamentKey, message_id: int) -> None:
        await self.db.write(key.guild_id, lambda tx: storage.save_message_id(tx, *key, message_id))

    async def mark_shown(self, tournament: Tournament) -> None:
        await self.db.write(tournament.guild_id, lambda tx: storage.mark_shown(tx, tournament))

    async def lobbies_to_show(self) -> list[storage.TournamentKey]:
        keys = await self.db.read(storage.lobbies_to_show, slow=True)
        return [key for key in keys if self.shards.own(key.guild_id)]

    async def _moderate(
        self, caller: Caller, number: int, name: str, act: Callable[[Director, Tx], Awaitable[None]]
    ) -> Tournament:
        guild_id, moment = caller.guild_id, self.tables.moment()

        async def work(tx: Tx) -> Tournament:
            director = await Director.of(tx, await _require(tx, guild_id, number), moment)
            is_own = _is_challenger(caller, director.tournament)
            await act(director, tx)
            if not is_own:
                await log_action(tx, caller, moment.now, name, amount=number)
            return director.tournament

        return await self.db.write(guild_id, work)

    async def _advance_all(self, guild_id: int) -> float | None:
        """Take whatever step is due in the server's tournaments."""
        moment = self.tables.moment()

        async def work(tx: Tx) -> list[int]:
            active = await storage.active_tournaments(tx, guild_id)
            for tournament in active:
                await (await Director.of(tx, tournament, moment)).advance()
            return [t.starts_at for t in active if t.status is Status.OPEN and not t.waits_for]

        starts = await self.db.write(guild_id, work)
        return min(starts) - self.clock.now() if starts else None


async def _open_now(tx: Tx, caller: Caller, terms: Terms, now: int) -> Tournament:
    terms.check()
    at = now + terms.starts_in
    return await opening.new_tournament(tx, caller.place, caller.language, terms, at)


async def _require(tx: Tx, guild_id: int, number: int) -> Tournament:
    if tournament := await storage.find_tournament(tx, guild_id, number):
        return tournament
    raise Refusal("no_such_tournament" if number else "no_tournaments")


def _is_challenger(caller: Caller, tournament: Tournament) -> bool:
    return bool(tournament.challenger and tournament.challenger.user_id == caller.member.id)


def _require_in_charge(caller: Caller, tournament: Tournament, is_moderator: bool) -> None:
    if is_moderator or _is_challenger(caller, tournament):
        return
    if challenger := tournament.challenger:
        raise Refusal("challenger_only", name=challenger.name)
    raise Refusal("moderators_only")


def require_may_cancel(moderator: Caller, tournament: Tournament, *, is_moderator: bool) -> None:
    if tournament.is_over:
        raise Refusal("tournament_over")
    _require_in_charge(moderator, tournament, is_moderator)
    is_playing = tournament.status is Status.PLAYING and tournament.entrant(moderator.member.id)
    if is_playing and not moderator.manages_server:
        raise Refusal("own_game")


def _require_lobby(tournament: Tournament) -> None:
    if tournament.status is not Status.OPEN:
        raise Refusal("tournament_over" if tournament.is_over else "tournament_started")


async def _require_open(tx: Tx, guild_id: int, number: int) -> Tournament:
    tournament = await _require(tx, guild_id, number)
    _require_lobby(tournament)
    return tournament
