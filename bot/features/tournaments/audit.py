"""Checks a server's pools against the ledger, and its stacks against the cards."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator

from bot.casino.bank.ledger import Account
from bot.casino.tables.storage import decode_table, tournament_tables
from bot.casino.tables.table import Table
from bot.features.tournaments.director import nets_of, state_of
from bot.features.tournaments.pool import prizes_due
from bot.features.tournaments.storage import each_tournament
from bot.features.tournaments.tournament import Status, Tournament
from bot.game.chips import to_decimal
from bot.refusal import Refusal
from bot.store.base import Tx


async def tournament_problems(tx: Tx, guild_id: int) -> AsyncIterator[str]:
    """Yield each problem. The ledger is summed by member and account, which pruning keeps exact."""
    paid_in: Counter[int] = Counter()
    table_count = 0
    async for tournament in each_tournament(tx, guild_id):
        for entrant in tournament.entrants:
            paid_in[entrant.user_id] += tournament.fee - entrant.prize_from_fees
        problems = list(_prize_problems(tournament))
        if tournament.status is Status.PLAYING:
            try:
                tables = await tournament_tables(tx, tournament.place.channel_id)
                problems += _stack_problems(tournament, tables)
                table_count += len(tables)
            except (ValueError, LookupError, Refusal):
                problems.append("a table cannot be read")
        for problem in problems:
            yield f"tournament {tournament.number}: {problem}"
    stored = await tx.all("SELECT state FROM tables WHERE guild_id = ? AND slot < 0", guild_id)
    if astray := sum(not _is_left_over(state) for (state,) in stored) - table_count:
        yield f"tables that no tournament accounts for: {astray}"

    rows = await tx.all(
        "SELECT user_id, SUM(other) FROM ledger WHERE guild_id = ? AND account = ?"
        " GROUP BY user_id",
        *(guild_id, Account.POOL.value),
    )
    posted = Counter({user_id: int(total) for user_id, total in rows})
    for user_id in sorted(posted.keys() | paid_in.keys()):
        if posted[user_id] != paid_in[user_id]:
            yield (
                f"member {user_id} has put {to_decimal(posted[user_id])} into prize pools, "
                f"but their fees less their prizes come to {to_decimal(paid_in[user_id])}"
            )


def _is_left_over(state: str) -> bool:
    try:
        return decode_table(state).outlived_tournament
    except (ValueError, LookupError, Refusal):
        return False


def _prize_problems(tournament: Tournament) -> Iterator[str]:
    is_finished = tournament.status is Status.FINISHED
    due = {each.position: prize for each, prize in prizes_due(tournament)} if is_finished else {}
    for entrant in tournament.entrants:
        if entrant.prize != (prize := due.get(entrant.position, 0)):
            yield (
                f"member {entrant.user_id} won {to_decimal(entrant.prize)}, "
                f"but their stack earns {to_decimal(prize)}"
            )
    if tournament.is_challenge and tournament.added:
        yield f"it is a challenge, but the house added {to_decimal(tournament.added)}"
    paid_out = sum(entrant.prize_from_fees for entrant in tournament.entrants)
    if tournament.is_over and paid_out != tournament.fees:
        yield f"it is over, with {to_decimal(tournament.fees - paid_out)} left in its pool"


def _stack_problems(tournament: Tournament, tables: list[Table]) -> Iterator[str]:
    """Compare the stacks that the tables paid with the director's totals from the cards."""
    found: Counter[int] = Counter()
    expected = Counter({entrant.user_id: entrant.stack for entrant in tournament.entrants})
    for table in tables:
        found.update({stack.user_id: stack.chips for stack in state_of(table).stacks})
        expected.update(nets_of(table, tournament.round))
        if state := table.open_round:
            for player, seat in zip(table.players, state.seats, strict=True):
                found[player.user_id] += seat.staked
    for user_id in sorted(found.keys() | expected.keys()):
        if found[user_id] != expected[user_id]:
            yield (
                f"member {user_id} has a stack of {to_decimal(found[user_id])}, "
                f"but their rounds come to {to_decimal(expected[user_id])}"
            )
