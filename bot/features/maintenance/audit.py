"""Checks that the books add up and that every stored round really went as it says."""

import json
from collections import Counter
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field

from bot.casino.bank.fees import UNFINISHED
from bot.casino.bank.ledger import Account, account_totals
from bot.casino.history.archive import StoredRound, each_round, each_shoe
from bot.casino.history.round_log import decode_round_log
from bot.casino.jobs.storage import unfinished_jobs
from bot.casino.tables.storage import decode_table, undecoded_tables
from bot.features.exchange.audit import cash_problems
from bot.features.exchange.transfers import IN_DOUBT_STATES, transfer_problems, transfers_in
from bot.features.maintenance.jobs import JOB_TYPES
from bot.features.points.audit import point_problems
from bot.features.roles.member_roles import total_paid
from bot.features.tournaments.audit import tournament_problems
from bot.game.chips import to_decimal
from bot.game.payout import settle
from bot.game.proof import check_proof
from bot.refusal import Refusal
from bot.store.base import Tx

_UNREADABLE = (ValueError, LookupError, Refusal)


@dataclass
class Tally:
    wallets: int = 0
    rounds: int = 0
    shoes: int = 0
    problems: int = 0
    unchecked: list[int] = field(default_factory=list)
    """Servers that were skipped, because their books balance only once a running job ends."""
    in_doubt: Counter[int] = field(default_factory=Counter)
    """How many transfers wait for an admin, by server. The books balance either way."""


async def audit(tx: Tx, report: Callable[[str], None]) -> Tally:
    """Calls `report` with a sentence for each thing that is wrong."""
    tally = Tally()
    jobs = await unfinished_jobs(tx)
    tally.unchecked = [job.guild_id for job in jobs if not JOB_TYPES[job.kind].can_be_audited]
    tally.in_doubt.update(transfer.guild_id for transfer in await transfers_in(tx, IN_DOUBT_STATES))
    async for guild_id, problem in _problems(tx, tally):
        if guild_id not in tally.unchecked:
            tally.problems += 1
            report(f"Server {guild_id}: {problem}.")
    return tally


async def _problems(tx: Tx, tally: Tally) -> AsyncIterator[tuple[int, str]]:
    async for entry, guild_id in tx.pages(
        "SELECT id, guild_id FROM ledger WHERE wallet + held + other <> 0 AND id > ? ORDER BY id"
    ):
        yield guild_id, f"the postings of ledger entry {entry} do not sum to zero"
    for guild_id, user_id in await tx.all(
        """SELECT DISTINCT guild_id, user_id FROM ledger WHERE NOT EXISTS (SELECT 1 FROM wallets
        WHERE wallets.guild_id = ledger.guild_id AND wallets.user_id = ledger.user_id)"""
    ):
        yield guild_id, f"member {user_id} has postings but no wallet"
    async for round_id, guild_id in tx.pages(
        """SELECT DISTINCT round_id, guild_id FROM seats WHERE NOT EXISTS (SELECT 1 FROM rounds
        WHERE rounds.id = round_id AND rounds.guild_id = seats.guild_id)
        AND round_id > ? ORDER BY round_id"""
    ):
        yield guild_id, f"round {round_id} has seats but is missing"

    for (guild_id,) in await tx.all(
        "SELECT guild_id FROM guilds UNION SELECT guild_id FROM wallets ORDER BY 1"
    ):
        for problems in (
            _check_wallets(tx, guild_id, tally),
            _check_records(tx, guild_id),
            _check_accounts(tx, guild_id),
            transfer_problems(tx, guild_id),
            cash_problems(tx, guild_id),
            _check_rounds(tx, guild_id, tally),
            _check_shoes(tx, guild_id, tally),
            tournament_problems(tx, guild_id),
            point_problems(tx, guild_id),
        ):
            async for problem in problems:
                yield guild_id, problem


async def _check_wallets(tx: Tx, guild_id: int, tally: Tally) -> AsyncIterator[str]:
    stakes: Counter[int] = Counter()
    bought_stakes: Counter[int] = Counter()
    for channel_id, state in await undecoded_tables(tx, guild_id):
        try:
            for player, staked in decode_table(state).each_stake:
                stakes[player.user_id] += staked
                bought_stakes[player.user_id] += player.share.of_stake(staked)
        except _UNREADABLE:
            yield f"the table in channel {channel_id} cannot be read"

    theirs = "WHERE guild_id = w.guild_id AND user_id = w.user_id"
    async for user_id, balance, held, in_fees, bought, held_bought, *sums in tx.pages(
        f"""SELECT user_id, balance, held, in_fees, bought, held_bought,
            (SELECT SUM(wallet) FROM ledger {theirs}),
            (SELECT SUM(held) FROM ledger {theirs}),
            (SELECT SUM(bought) FROM ledger {theirs}),
            (SELECT SUM(other) FROM ledger {theirs} AND account = '{Account.HOUSE}'),
            (SELECT SUM(net) FROM seats {theirs}),
            (SELECT net FROM pruned_seats {theirs}),
            (SELECT SUM(fee) {UNFINISHED} AND has_forfeited = 0
                AND entrants.guild_id = w.guild_id AND user_id = w.user_id)
        FROM wallets AS w WHERE guild_id = ? AND user_id > ? ORDER BY user_id""",
        guild_id,
    ):
        tally.wallets += 1
        posted, posted_held, posted_bought, house, won, pruned, fees = (int(n or 0) for n in sums)
        for what, found, source, expected in (
            ("in their wallet", balance, "their postings", posted),
            ("held", held, "their postings", posted_held),
            ("held", held, "their open stakes", stakes.pop(user_id, 0)),
            ("bought", bought, "their postings", posted_bought),
            ("bought and held", held_bought, "their open stakes", bought_stakes[user_id]),
            ("in fees", in_fees, "their entries", fees),
            ("from the house", -house, "their rounds", won + pruned),
        ):
            if found != expected:
                yield (
                    f"member {user_id} has {to_decimal(found)} {what}, "
                    f"but {source} come to {to_decimal(expected)}"
                )
    for user_id in stakes:
        yield f"member {user_id} has an open stake but no wallet"


async def _check_records(tx: Tx, guild_id: int) -> AsyncIterator[str]:
    """Pruned rounds leave only their net, so a record may exceed what stored rounds show."""
    theirs = "WHERE guild_id = w.guild_id AND user_id = w.user_id"
    async for user_id, pruned, *figures in tx.pages(
        f"""SELECT user_id, (SELECT net FROM pruned_seats {theirs}), rounds, net, best_win,
            (SELECT COUNT(*) FROM seats {theirs}),
            (SELECT SUM(net) FROM seats {theirs}),
            (SELECT MAX(net) FROM seats {theirs} AND net > 0)
        FROM wallets AS w LEFT JOIN records USING (guild_id, user_id)
        WHERE guild_id = ? AND user_id > ? ORDER BY user_id""",
        guild_id,
    ):
        rounds, net, best_win, played, won, best = (int(each or 0) for each in figures)
        if pruned is not None:
            played, won, best = max(played, rounds), won + pruned, max(best, best_win)
        if user_id > 0 and (rounds, net, best_win) != (played, won, best):
            yield f"the all-time record of member {user_id} does not match their rounds"


async def _check_accounts(tx: Tx, guild_id: int) -> AsyncIterator[str]:
    totals = await account_totals(tx, guild_id)
    if astray := totals.get(Account.GIFTS):
        yield f"gifts sent and received differ by {to_decimal(astray)}"
    if (taken := totals.get(Account.SHOP, 0)) != (paid := await total_paid(tx, guild_id)):
        yield f"the shop has taken {to_decimal(taken)}, but purchases come to {to_decimal(paid)}"


async def _check_rounds(tx: Tx, guild_id: int, tally: Tally) -> AsyncIterator[str]:
    async for stored in each_round(tx, guild_id):
        tally.rounds += 1
        if problem := _fault_of(stored):
            yield f"round {stored.id} {problem}"


def _fault_of(stored: StoredRound) -> str | None:
    try:
        record = decode_round_log(stored.round_log).record
        state = record.replay()
    except _UNREADABLE:
        return "cannot be replayed"
    if not state.is_over or state.cards != record.cards:
        return "does not end with its last card and move"
    nets = [seat.net for seat in settle(state)]
    if nets != stored.nets:
        replayed, kept = (", ".join(str(to_decimal(n)) for n in ns) for ns in (nets, stored.nets))
        return f"replays to [{replayed}], but [{kept}] is stored"
    return None


async def _check_shoes(tx: Tx, guild_id: int, tally: Tally) -> AsyncIterator[str]:
    async for number, proof in each_shoe(tx, guild_id):
        tally.shoes += 1
        try:
            line = json.loads(proof)
            check_proof(line if isinstance(line, dict) else {})
        except ValueError as error:
            yield f"shoe {number} fails: {error}"
