"""Storing and reading settled rounds, finished shoes and the season's statistics."""

import json
from dataclasses import dataclass, fields
from itertools import accumulate
from typing import Any, NamedTuple

from bot.casino.bank.wallet import Wallet, update_wallet
from bot.casino.history.all_time import count_round
from bot.casino.history.round_log import RoundLog, decode_round_log, encode_round_log
from bot.clock import DAY
from bot.game.payout import Outcome, SeatResult
from bot.game.proof import proof_of
from bot.game.shoe import Shoe
from bot.runtime.caller import Place
from bot.store.base import Tx

WEEK = 7 * DAY

_WINS = (Outcome.WIN, Outcome.BLACKJACK, Outcome.EVEN_MONEY)

# A streak counts rounds won (above zero) or lost (below) in a row. A push does not end it.
_STREAK = """CASE WHEN excluded.streak * stats.streak < 0 THEN excluded.streak
    ELSE stats.streak + excluded.streak END"""
_ADD_TO_STATS = f"""
    INSERT INTO stats (guild_id, user_id, first_round, reviewed_to, rounds, hands, wins, pushes,
        blackjacks, streak, best_streak, worst_streak, net, best_win, week, week_net)
    VALUES (?, ?, ?, ?, 1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (guild_id, user_id) DO UPDATE SET
        rounds = stats.rounds + 1,
        hands = stats.hands + excluded.hands,
        wins = stats.wins + excluded.wins,
        pushes = stats.pushes + excluded.pushes,
        blackjacks = stats.blackjacks + excluded.blackjacks,
        streak = {_STREAK},
        best_streak = CASE WHEN {_STREAK} > stats.best_streak THEN {_STREAK}
            ELSE stats.best_streak END,
        worst_streak = CASE WHEN {_STREAK} < stats.worst_streak THEN {_STREAK}
            ELSE stats.worst_streak END,
        net = stats.net + excluded.net,
        week = excluded.week,
        week_net = excluded.week_net
            + CASE WHEN stats.week = excluded.week THEN stats.week_net ELSE 0 END"""
# SQLite rewrites the index of each column that is set, even to the value that it has.
_ADD_WITH_WIN = f"""{_ADD_TO_STATS}, best_win = CASE WHEN excluded.best_win > stats.best_win
    THEN excluded.best_win ELSE stats.best_win END"""


@dataclass(frozen=True, slots=True)
class Stats:
    """A member's statistics this season. The coach fills in `reviewed_to` and what follows."""

    first_round: int
    rounds: int
    hands: int
    wins: int
    pushes: int
    blackjacks: int
    streak: int
    best_streak: int
    worst_streak: int
    net: int
    best_win: int
    week: int
    """The start of the last week in which they played."""
    week_net: int
    reviewed_to: int
    reviewed_rounds: int
    reviewed_net: int
    decisions: int
    best_decisions: int
    expected: float
    """What perfect play expects from those bets: the house's edge."""
    given_up: float
    """What mistakes cost."""

    @property
    def losses(self) -> int:
        return self.hands - self.wins - self.pushes


class PastRound(NamedTuple):
    id: int
    seat: int
    settled_at: int
    round_log: RoundLog


class RoundKept(NamedTuple):
    place: Place
    seats: list[tuple[int, int, int]]
    """The user id, first bet and net result of each seat."""


class SettledRound(NamedTuple):
    id: int
    season: int
    wallets: list[Wallet]
    """Each seat's, as paid."""
    streaks: list[int]
    """How many rounds each seat has now won in a row."""


def week_of(moment: float) -> int:
    """Return the start of the week: Monday, at midnight UTC. Unix time began on a Thursday."""
    return int(moment) - (int(moment) + 3 * DAY) % WEEK


async def keep_round(
    tx: Tx,
    place: Place,
    round_log: RoundLog,
    seats: list[tuple[Wallet, SeatResult]],
    now: int,
) -> SettledRound:
    [(round_id, season, *streaks)] = await tx.all(
        "INSERT INTO rounds (guild_id, channel_id, settled_at, story) VALUES (?, ?, ?, ?)"
        " RETURNING id, (SELECT season FROM guilds WHERE guild_id = ?)"
        + ", (SELECT streak FROM stats WHERE guild_id = ? AND user_id = ?)"
        * len(seats),
        *(place.guild_id, place.channel_id, now, encode_round_log(round_log), place.guild_id),
        *(each for wallet, _ in seats for each in (wallet.guild_id, wallet.user_id)),
    )
    played = zip(seats, round_log.record.bets, strict=True)
    tx.note(RoundKept(place, [(each.user_id, bet, result.net) for (each, result), bet in played]))
    # Every seat uses the same SQL, so that PostgreSQL gets them all in one round trip.
    add_to_stats = _ADD_WITH_WIN if any(result.net > 0 for _, result in seats) else _ADD_TO_STATS
    for seat, (wallet, result) in enumerate(seats):
        member = (wallet.guild_id, wallet.user_id)
        await tx.defer(
            "INSERT INTO seats (round_id, seat, guild_id, user_id, net) VALUES (?, ?, ?, ?, ?)",
            *(round_id, seat, *member, result.net),
        )
        outcomes = [hand.outcome for hand in result.hands]
        won, lost = int(result.net > 0), int(result.net < 0)
        await tx.defer(
            add_to_stats,
            *(*member, round_id, round_id - 1, len(outcomes)),
            sum(outcome in _WINS for outcome in outcomes),
            outcomes.count(Outcome.PUSH),
            int(round_log.round.seats[seat].hands[0].is_blackjack),
            *(won - lost, won, -lost, result.net, max(0, result.net)),
            *(week_of(now), result.net),
        )
        await count_round(tx, *member, result.net)
        await update_wallet(tx, wallet, ranked_season=season)
    streaks = [
        0 if result.net < 0 else max(0, before or 0) + (result.net > 0)
        for before, (_, result) in zip(streaks, seats, strict=True)
    ]
    return SettledRound(round_id, season, [wallet for wallet, _ in seats], streaks)


async def keep_shoe(tx: Tx, place: Place, shoe: Shoe, now: int) -> None:
    """Store a finished shoe's proof. This is the only place where a secret is revealed."""
    await tx.defer(
        "INSERT INTO shoes (guild_id, channel_id, commitment, ended_at, proof)"
        " VALUES (?, ?, ?, ?, ?)",
        *(place.guild_id, place.channel_id, shoe.commitment, now, json.dumps(proof_of(shoe))),
    )


async def find_proof(tx: Tx, place: Place, prefix: str) -> tuple[dict[str, Any], int] | None:
    """Return a shoe's proof and the time when it ended.

    The shoe is the one whose commitment starts with `prefix`, or without one the channel's last.
    """
    where = "commitment LIKE ?" if prefix else "channel_id = ?"
    row = await tx.one(
        f"SELECT proof, ended_at FROM shoes WHERE guild_id = ? AND {where}"
        " ORDER BY id DESC LIMIT 1",
        *(place.guild_id, f"{prefix}%" if prefix else place.channel_id),
    )
    return (json.loads(row[0]), row[1]) if row else None


async def find_stats(tx: Tx, guild_id: int, user_id: int) -> Stats | None:
    columns = ", ".join(field.name for field in fields(Stats))
    row = await tx.one(
        f"SELECT {columns} FROM stats WHERE guild_id = ? AND user_id = ?", guild_id, user_id
    )
    return Stats(*row) if row else None


async def erase_stats(tx: Tx, guild_id: int, first: int, last: int) -> None:
    """Erase the statistics of the members whose ids are from `first` to `last`."""
    await tx.run(
        "DELETE FROM stats WHERE guild_id = ? AND user_id BETWEEN ? AND ?", guild_id, first, last
    )


async def anonymize_seats(
    tx: Tx, guild_id: int, user_id: int, anonymous_id: int, limit: int
) -> int:
    return await tx.run(
        """UPDATE seats SET user_id = ? WHERE (round_id, seat) IN (SELECT round_id, seat FROM seats
        WHERE guild_id = ? AND user_id = ? ORDER BY round_id LIMIT ?)""",
        *(anonymous_id, guild_id, user_id, limit),
    )


async def winnings(tx: Tx, guild_id: int, user_id: int, since_round: int, limit: int) -> list[int]:
    """Return the running total of the last `limit` rounds, from 0, or [] if there are none."""
    nets = await tx.column(
        "SELECT net FROM seats WHERE guild_id = ? AND user_id = ? AND round_id >= ?"
        " ORDER BY round_id DESC LIMIT ?",
        *(guild_id, user_id, since_round, limit),
    )
    return list(accumulate(reversed(nets), initial=0)) if nets else []


_MEMBERS_ROUNDS = """SELECT round_id, seat, settled_at, story
    FROM seats JOIN rounds ON rounds.id = round_id WHERE seats.guild_id = ? AND user_id = ?"""
ROUNDS_AFTER = f"{_MEMBERS_ROUNDS} AND round_id > ? ORDER BY round_id"


async def latest_rounds(
    tx: Tx, guild_id: int, user_id: int, skip: int, limit: int
) -> list[PastRound]:
    sql = f"{_MEMBERS_ROUNDS} ORDER BY round_id DESC LIMIT ? OFFSET ?"
    return await _past_rounds(tx, sql, guild_id, user_id, limit, skip)


async def rounds_after(
    tx: Tx, guild_id: int, user_id: int, round_id: int, limit: int
) -> list[PastRound]:
    return await _past_rounds(tx, f"{ROUNDS_AFTER} LIMIT ?", guild_id, user_id, round_id, limit)


async def round_before(tx: Tx, guild_id: int, user_id: int, round_id: int) -> PastRound | None:
    sql = f"{_MEMBERS_ROUNDS} AND round_id < ? ORDER BY round_id DESC LIMIT 1"
    return next(iter(await _past_rounds(tx, sql, guild_id, user_id, round_id)), None)


async def _past_rounds(tx: Tx, sql: str, *values: int) -> list[PastRound]:
    rows = await tx.all(sql, *values)
    return [
        PastRound(number, seat, at, decode_round_log(round_log))
        for number, seat, at, round_log in rows
    ]
