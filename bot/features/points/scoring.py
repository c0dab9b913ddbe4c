"""Adds each settled hand to its player's daily ten, in the transaction that pays it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from bot.casino.bank.wallet import Wallet, update_wallet
from bot.casino.history.round_log import RoundLog
from bot.casino.history.rounds import SettledRound
from bot.casino.settings.days import day_of, next_day_start, next_week_start
from bot.casino.tables.points import HANDS_A_DAY, ScoredHand, TenResult
from bot.clock import DAY
from bot.features.leaderboard.boards import Board, Scores
from bot.features.points.charts import chart_rules
from bot.features.points.rule import play_by_chart, points_for_result
from bot.features.points.storage import DailyTen, save_ten, tens_since, update_scores
from bot.game.rules import Rules
from bot.store.base import Tx
from bot.strategy.position import Chart

_ZONES_APART = timedelta(days=3)
"""After a change of zone, a ten that is still open can have a date this far from today's."""
_EVERYONE = 2**31


@dataclass
class Scoring:
    """The tables' `Scorer`. The wallet says if a hand counts, so one that does not costs no SQL."""

    charts: Mapping[Rules, Chart]
    """Those that are known by now, under their `chart_rules`."""

    async def score(
        self, tx: Tx, round_log: RoundLog, settled: SettledRound, zone: str, now: int
    ) -> list[TenResult | None]:
        results: list[TenResult | None] = [None] * len(settled.wallets)
        tens = await _tens_of(tx, round_log, settled.wallets, zone, now)
        if not tens:
            return results
        chart, shown = self.charts.get(chart_rules(round_log.record.rules)), {}
        for seat, ten in tens.items():
            play, wrong_move = play_by_chart(round_log, seat, chart)
            hand = ScoredHand(settled.id, play, points_for_result(round_log.results[seat]))
            shown[seat] = (*ten.hands, hand), wrong_move
            ten.hands = [*(earlier.as_told() for earlier in ten.hands), hand]
            ten.season = settled.season if ten.is_finished else 0
            await save_ten(tx, ten)
            left = HANDS_A_DAY - len(ten.hands)
            await update_wallet(
                tx, settled.wallets[seat], next_ten_at=ten.ends_at, ten_hands_left=left
            )
        for ten in tens.values():
            if ten.is_finished:
                await update_scores(tx, ten.guild_id, ten.user_id)
        for seat, ten in tens.items():
            ranks = await ranks_of(tx, ten)
            results[seat] = TenResult(ten.day, *shown[seat], ranks)
        return results

    async def has_crown(self, tx: Tx, wallet: Wallet, zone: str, now: int) -> bool:
        await _give_crown(tx, wallet, zone, now)
        return now < wallet.crown_until


async def latest_tens(
    tx: Tx, guild_id: int, user_ids: list[int], today: date
) -> dict[int, DailyTen]:
    recent = await tens_since(tx, guild_id, user_ids, today - _ZONES_APART)
    return {ten.user_id: ten for ten in recent}


def ten_in_play(wallet: Wallet, latest: DailyTen | None, zone: str, now: int) -> DailyTen | None:
    """The ten that a hand would belong to now, which may be finished or have no hands yet.

    A new ten needs both a new date and the end of the last one's day. So a change of the server's
    zone, in either direction, gives nobody a second ten. Nor does deleting one's data, since
    `next_ten_at` outlives that: the answer is then None.
    """
    today = day_of(now, zone)
    if now < wallet.next_ten_at:
        return latest
    if latest and latest.day >= today:
        return latest if latest.is_finished else None
    return DailyTen(wallet.guild_id, wallet.user_id, today, next_day_start(now, zone), 0, [])


async def _tens_of(
    tx: Tx, round_log: RoundLog, wallets: list[Wallet], zone: str, now: int
) -> dict[int, DailyTen]:
    """By seat, the tens that this round adds a hand to."""
    due = {
        seat: wallet
        for seat, wallet in enumerate(wallets)
        if (wallet.ten_hands_left or now >= wallet.next_ten_at) and round_log.may_score(seat, now)
    }
    latest: dict[int, DailyTen] = {}
    if returning := [wallet.user_id for wallet in due.values() if wallet.next_ten_at]:
        latest = await latest_tens(tx, wallets[0].guild_id, returning, day_of(now, zone))
    tens = {}
    for seat, wallet in due.items():
        await _give_crown(tx, wallet, zone, now)  # The bet may have been made last week.
        ten = ten_in_play(wallet, latest.get(wallet.user_id), zone, now)
        if ten and not ten.is_finished:
            tens[seat] = ten
    return tens


async def _give_crown(tx: Tx, wallet: Wallet, zone: str, now: int) -> None:
    """Last week's board is read only before the first hand of a member who played lately."""
    if not now - 15 * DAY < wallet.next_ten_at <= now or now < wallet.crown_until:
        return
    last_week = day_of(now, zone) - timedelta(weeks=1)
    scores = Scores.points(wallet.guild_id, Board.WEEK_POINTS, last_week, season=0)
    score = await scores.of(tx, wallet.user_id)
    if score is not None and await scores.rank(tx, score, limit=1) == 1:
        await update_wallet(tx, wallet, crown_until=next_week_start(now, zone))


async def ranks_of(tx: Tx, ten: DailyTen) -> tuple[int, int] | None:
    """A finished ten's rank for its day, and its member's for that week."""
    if not ten.is_finished:
        return None
    ranks = []
    for board in (Board.TODAY, Board.WEEK_POINTS):
        scores = Scores.points(ten.guild_id, board, ten.day, ten.season)
        if (score := await scores.of(tx, ten.user_id)) is None:
            return None
        ranks.append(await scores.rank(tx, score, _EVERYONE))
    return ranks[0], ranks[1]
