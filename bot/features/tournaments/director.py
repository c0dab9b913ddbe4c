"""The director takes a tournament from its lobby to its prizes, a transaction at a time.

All its tables are dealt each round together, so nobody bets knowing more than anyone else.
"""

from collections.abc import Callable, Sequence
from math import ceil

from bot.casino.admin_log import log_action
from bot.casino.announcements import announce
from bot.casino.bank.ledger import Kind, Ledger
from bot.casino.bank.wallet import Wallet, note_tournament_played, update_wallet
from bot.casino.history.all_time import count_wins
from bot.casino.history.proofs import save_tournament_shoe
from bot.casino.settings.layers import Settings
from bot.casino.tables.dealer import MENTION_AFTER_SECONDS, Dealer, Moment, dealer_for
from bot.casino.tables.display import Display
from bot.casino.tables.storage import tournament_tables
from bot.casino.tables.table import Player, Table
from bot.casino.tables.tournament import Leader, Stack, TournamentState
from bot.clock import MINUTE, NEVER
from bot.features.roles.member_roles import award
from bot.features.roles.offers import Purpose
from bot.features.schedule.operations import count_entrants
from bot.features.tournaments import pool
from bot.features.tournaments.storage import number_under_way, save_tournament
from bot.features.tournaments.tournament import (
    MAX_STACK_BET,
    MIN_ENTRANTS,
    MIN_STACK_BET,
    STACK,
    Cause,
    Entrant,
    Status,
    Tournament,
)
from bot.game.rules import MAX_SEATS
from bot.runtime.caller import Member, the_bot
from bot.store.base import Tx

SECONDS_PER_TABLE = 2
"""Each further table lengthens the betting window, since a channel takes about one message a
second, and a member has to find theirs."""
LEADERS_SHOWN = 3
PLACES_ANNOUNCED = 10
LATEST_START_SECONDS = 15 * MINUTE
"""After longer downtime than this, the entrants have given up waiting."""
ROUNDS_FOR_NOBODY = 3
"""A tournament is cancelled if nobody has played after this many rounds."""


def state_of(table: Table) -> TournamentState:
    assert table.tournament
    return table.tournament


def nets_of(table: Table, round_number: int) -> dict[int, int]:
    """Return what each entrant at the table won in that round, or {} if it is not settled."""
    if table.number != round_number or table.open_round or not table.round_log:
        return {}
    results = table.round_log.results
    return {p.user_id: result.net for p, result in zip(table.players, results, strict=True)}


def _players_of(table: Table, round_number: int) -> set[int]:
    """The entrants there who have bet, or who made a move of their own in that round."""
    played = {stack.user_id for stack in state_of(table).stacks if stack.has_bet}
    if table.number == round_number and (log := table.round_log):
        own = (move for step, move in enumerate(log.round.moves) if step not in log.timed_out)
        played |= {table.players[move.seat].user_id for move in own}
    return played


class Director:
    def __init__(self, tx: Tx, tournament: Tournament, tables: list[Table], moment: Moment) -> None:
        self.tournament = tournament
        self._tx = tx
        self._moment = moment
        self._ledger = Ledger(tx, moment.now)
        self._dealers = [dealer_for(tx, table, moment) for table in tables]

    @classmethod
    async def of(cls, tx: Tx, tournament: Tournament, moment: Moment) -> "Director":
        is_playing = tournament.status is Status.PLAYING
        tables = await tournament_tables(tx, tournament.place.channel_id) if is_playing else []
        return cls(tx, tournament, tables, moment)

    async def advance(self) -> None:
        """Take the next step, if its time has come."""
        tournament = self.tournament
        tables = [dealer.table for dealer in self._dealers]
        if tournament.status is Status.PLAYING:
            await self._forfeit_barred_entrants()
        if tournament.status is Status.OPEN:
            if tournament.starts_at <= self._ledger.now:
                await self._start_when_free()
            elif await self._withdraw_barred_entrants():
                await self._save()
        elif tournament.is_over or not all(table.waits_for_tournament for table in tables):
            return
        elif any(table.number == tournament.round for table in tables):
            await self._end_round()
        else:
            # If everyone is away, the window stays open for them to come back.
            is_time_up = not any(table.is_live for table in tables)
            if is_time_up or any(stack.sealed_bet for stack in self._stacks()):
                await self._deal()

    async def _start_when_free(self) -> None:
        """A channel has one tournament under way at a time, so that a typed bet has one meaning."""
        tournament = self.tournament
        is_late = self._ledger.now > tournament.starts_at + LATEST_START_SECONDS
        if is_late and not tournament.waits_for:
            await self.cancel(Cause.MISSED)
        elif not (under_way := await number_under_way(self._tx, tournament.place)):
            await self.start()
        elif await self._withdraw_barred_entrants() or tournament.waits_for != under_way:
            tournament.waits_for = under_way
            await self._save()

    async def start(self) -> None:
        tournament = self.tournament
        await self._withdraw_barred_entrants()
        if schedule_entry_id := tournament.schedule_entry_id:
            entrants, now = len(tournament.entrants), self._moment.now
            await count_entrants(self._tx, tournament.guild_id, schedule_entry_id, entrants, now)
        if len(tournament.entrants) < MIN_ENTRANTS:
            await self.cancel(Cause.TOO_FEW)
            return
        tournament.status, tournament.starts_at = Status.PLAYING, self._ledger.now
        if tournament.fee:  # a fee can now be lost to a friend, so it counts as a gift
            wallets = await pool.entrants_wallets(self._ledger, tournament, tournament.entrants)
            for wallet in wallets.values():
                await update_wallet(self._tx, wallet, has_given=1)
        count = ceil(len(tournament.entrants) / MAX_SEATS)
        self._dealers = [self._new_table(number, count) for number in range(1, count + 1)]
        await self._open_round()

    async def cancel(self, cause: Cause) -> None:
        tournament = self.tournament
        is_told = cause not in (Cause.CHANNEL_GONE, Cause.CHALLENGER)
        if is_told and not tournament.entrants:
            cause, is_told = Cause.NOBODY_ENTERED, False
        tournament.status, tournament.cancelled_for = Status.CANCELLED, cause
        tournament.starts_at = min(tournament.starts_at, self._ledger.now)
        await pool.return_fees(self._ledger, tournament, tournament.entrants)
        if is_told:
            await self._announce("tournament_cancelled", cause=cause, fee=tournament.fee)
        await self._close()

    async def forfeit(self, entrant: Entrant) -> None:
        """Put an entrant out. An open hand of theirs is marked away, so it soon stands."""
        await pool.release_fees(self._ledger, self.tournament, [entrant])
        entrant.has_forfeited = 1
        for dealer in self._dealers:
            table = dealer.table
            state_of(table).leaders = []  # they copy names, which a deletion of data must remove
            if stack := state_of(table).stack_of(entrant.user_id):
                stack.is_out, stack.sealed_bet, stack.rank = True, 0, 0
            if (seat := table.seat_of(entrant.user_id)) is not None:
                table.players[seat].is_away = True
            await dealer.save()
        await self._save()

    def _new_table(self, number: int, count: int) -> Dealer:
        tournament, moment = self.tournament, self._moment
        waited = moment.now - MENTION_AFTER_SECONDS
        stacks = [
            Stack(each.user_id, each.name, STACK, is_mentioned=each.entered_at < waited)
            for each in tournament.entrants[number - 1 :: count]
        ]
        state = TournamentState(tournament.number, number, count, tournament.rounds, stacks)
        state.is_challenge = tournament.title.is_challenge
        table = Table(
            tournament.place,
            Display(tournament.language),
            moment.new_secret(),
            _table_settings(tournament.settings, count),
            slot=tournament.table_slot(number),
            tournament=state,
        )
        dealer = dealer_for(self._tx, table, moment)
        dealer.move_to_new_message(leave_buttons=True)
        return dealer

    async def _open_round(self) -> None:
        self.tournament.round += 1
        for dealer in self._dealers:
            state = state_of(dealer.table)
            if state.still_in:
                state.round, state.opened_in = self.tournament.round, dealer.table.version + 1
                dealer.start_clocks()
            await dealer.save()
        await self._save()

    async def _deal(self) -> None:
        if not any(entrant.is_in for entrant in self.tournament.entrants):
            await self._finish()
            return
        for dealer in self._dealers:
            dealer.table.timers.deadline = None
            if state_of(dealer.table).still_in:
                await _deal_at(dealer)
            await dealer.save()

    async def _end_round(self) -> None:
        tournament = self.tournament
        nets: dict[int, int] = {}
        played: set[int] = set()
        for dealer in self._dealers:
            nets |= nets_of(dealer.table, tournament.round)
            played |= _players_of(dealer.table, tournament.round)
        for entrant in tournament.entrants:
            if tournament.round == 1 or entrant.is_absent:
                entrant.is_absent = int(entrant.user_id not in played)
            entrant.stack += nets.get(entrant.user_id, 0)
        self._show_standings()
        still_in = sum(entrant.is_in for entrant in tournament.entrants)
        is_deserted = all(entrant.is_absent for entrant in tournament.entrants)
        last = min(tournament.rounds, ROUNDS_FOR_NOBODY) if is_deserted else tournament.rounds
        if tournament.round == last or still_in < MIN_ENTRANTS:
            await self._finish()
        else:
            await self._open_round()

    def _show_standings(self) -> None:
        standings = self.tournament.standings()
        ranks = {entrant.user_id: rank for rank, entrant in standings}
        leaders = [Leader(rank, e.name, e.stack) for rank, e in standings[:LEADERS_SHOWN] if rank]
        for stack in self._stacks():
            stack.rank = ranks[stack.user_id]
        for dealer in self._dealers:
            state_of(dealer.table).leaders = leaders

    async def _finish(self) -> None:
        tournament = self.tournament
        standings = [standing for standing in tournament.standings() if standing.rank]
        if not standings:
            have_all_left = all(entrant.has_forfeited for entrant in tournament.entrants)
            await self.cancel(Cause.ALL_FORFEITED if have_all_left else Cause.NOBODY_PLAYED)
            return
        tournament.status = Status.FINISHED
        await pool.pay_prizes(self._ledger, tournament)
        played = [entrant.user_id for _, entrant in standings]
        await note_tournament_played(self._tx, tournament.guild_id, played)
        winners = [entrant.user_id for rank, entrant in standings if rank == 1]
        role_id = None
        if tournament.is_challenge:
            await self._log_as_gifts()
        else:
            await count_wins(self._tx, tournament.guild_id, "tournaments_won", winners)
            role_id = await award(
                self._tx, tournament.guild_id, Purpose.TOURNAMENT, winners, self._moment.now
            )
        top = standings[:PLACES_ANNOUNCED]
        await self._announce(
            "tournament_result",
            members=[Member(entrant.user_id, entrant.name) for _, entrant in top],
            places=[(rank, entrant.stack, entrant.prize) for rank, entrant in top],
            entrants=len(tournament.entrants),
            rounds=tournament.round,
            pool=tournament.pool,
            role_id=role_id,
            winners=len(winners),
        )
        await self._close()

    async def _log_as_gifts(self) -> None:
        t, tx, now = self.tournament, self._tx, self._moment.now
        here = t.place.channel_id
        for entrant in t.entrants:
            if 0 < t.settings.log_gifts_from <= (won := entrant.prize - t.fee):
                bot = the_bot(t.guild_id, f"challenge:{t.number}:{entrant.position}", t.language)
                await log_action(
                    tx, bot, now, "challenge", member_id=entrant.user_id, target_id=here, amount=won
                )

    async def _close(self) -> None:
        """Reveal the shoes. The tables remove themselves shortly, if they have a channel."""
        for dealer in self._dealers:
            table = dealer.table
            await dealer.void()
            await dealer.end_shoe()
            state = state_of(table)
            state.is_over, state.was_cancelled = True, self.tournament.status is Status.CANCELLED
            table.timers.ended_at = dealer.steady
            await dealer.save()
            if self.tournament.cancelled_for is Cause.CHANNEL_GONE:
                await dealer.close()
        await self._save()

    async def _entrants_who(self, test: Callable[[Wallet], bool]) -> list[Entrant]:
        entrants = [each for each in self.tournament.entrants if not each.has_forfeited]
        wallets = await pool.entrants_wallets(self._ledger, self.tournament, entrants)
        return [each for each in entrants if test(wallets[each.user_id])]

    async def _withdraw_barred_entrants(self) -> bool:
        """Refund and remove entrants who are barred or on a break, and return True if any."""
        cannot_play = await self._entrants_who(lambda wallet: not wallet.may_play(self._ledger.now))
        await pool.return_fees(self._ledger, self.tournament, cannot_play)
        return bool(cannot_play)

    async def _forfeit_barred_entrants(self) -> None:
        for entrant in await self._entrants_who(lambda wallet: wallet.forfeits(self._ledger.now)):
            await self.forfeit(entrant)
            member = Member(entrant.user_id, entrant.name)
            await self._announce("forfeit", [member], fee=self.tournament.fee)

    def _stacks(self) -> list[Stack]:
        return [stack for dealer in self._dealers for stack in state_of(dealer.table).stacks]

    async def _announce(self, kind: str, members: Sequence[Member] = (), **facts: object) -> None:
        t, now = self.tournament, self._moment.now
        facts |= t.title._asdict()
        await announce(self._tx, t.place, kind, t.language, now, members, **facts)

    async def _save(self) -> None:
        await save_tournament(self._tx, self.tournament)


def _table_settings(settings: Settings, tables: int) -> Settings:
    """Take the channel's rules and times, but not its name for chips, which stacks are not."""
    return Settings(
        settings.rules,
        min_bet=MIN_STACK_BET,
        max_bet=MAX_STACK_BET,
        bet_seconds=settings.bet_seconds + SECONDS_PER_TABLE * (tables - 1),
        turn_seconds=settings.turn_seconds,
        solo_seconds=settings.solo_seconds,
        language=settings.language,
        hints=False,
    )


async def _deal_at(dealer: Dealer) -> None:
    table, state = dealer.table, state_of(dealer.table)
    # If several tables followed the chat, they would bury each other and the private hands.
    if follows_chat := state.tables == 1 or table.display.was_interrupted:
        dealer.follow_chat()
    table.bets = []
    for stack in state.still_in:
        bet, since = stack.sealed_bet or MIN_STACK_BET, stack.sealed_at if follows_chat else NEVER
        await dealer.purse.stake(stack.user_id, bet, Kind.BET, key="")
        table.bets.append(
            Player(
                stack.user_id,
                stack.name,
                bet,
                since=since,
                is_away=stack.is_away,
                language=stack.language,
            )
        )
        stack.has_bet |= stack.sealed_bet > 0
        stack.last_bet, stack.sealed_bet, stack.sealed_at = bet, 0, NEVER
    await dealer.deal()
    assert table.round_log
    user_ids = [player.user_id for player in table.players]
    await save_tournament_shoe(dealer.tx, table.place, user_ids, table.round_log.commitment)
