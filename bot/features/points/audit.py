"""Works every daily ten and score out again from the stored rounds."""

from collections.abc import AsyncIterator, Iterator
from datetime import date

from bot.casino.history.rounds import PastRound, round_before, rounds_after
from bot.casino.tables.points import HANDS_A_DAY, Play, ScoredHand
from bot.clock import DAY
from bot.features.coach import solver_calls
from bot.features.points.charts import DEFAULT_CHART, DEFAULT_RULES, chart_rules
from bot.features.points.rule import play_by_chart, play_by_solver, points_for_result
from bot.features.points.storage import DailyTen, finished_days, scores_of, tens_since
from bot.refusal import Refusal
from bot.store.base import Tx

_LONGEST_WAIT = 2 * DAY
"""A change of zone can put off a member's next ten, but by less than this."""


async def point_problems(tx: Tx, guild_id: int) -> AsyncIterator[str]:
    # Pruning deletes the oldest rounds first, so every round from this one on must be there.
    oldest = await tx.value("SELECT MIN(id) FROM rounds WHERE guild_id = ?", guild_id)
    async for (user_id,) in tx.pages(
        """SELECT user_id FROM (SELECT user_id FROM daily_tens WHERE guild_id = ?
            UNION SELECT user_id FROM point_scores WHERE guild_id = ?
            UNION SELECT user_id FROM wallets WHERE guild_id = ? AND ten_hands_left > 0) AS scored
        WHERE user_id > ? ORDER BY user_id""",
        *(guild_id, guild_id, guild_id),
    ):
        try:
            async for problem in _problems_of(tx, guild_id, user_id, oldest):
                yield f"member {user_id} {problem}"
        except (ValueError, LookupError, Refusal):
            yield f"member {user_id} has a daily ten that cannot be worked out again"


async def _problems_of(
    tx: Tx, guild_id: int, user_id: int, oldest: int | None
) -> AsyncIterator[str]:
    member, theirs = (guild_id, user_id), "WHERE guild_id = ? AND user_id = ?"
    tens = await tens_since(tx, guild_id, [user_id], date.min)
    for ten, following in zip(tens, [*tens[1:], None], strict=False):
        kept = [hand for hand in ten.hands if oldest is not None and hand.round_id >= oldest]
        for problem in _faults(kept, await _rounds_of(tx, ten, len(kept))):
            yield f"has a daily ten of {ten.day} that {problem}"
        if await _skips_a_hand(tx, ten, following):
            yield f"has played a hand after {ten.day} that should have begun a daily ten"

    days = await finished_days(tx, *member)
    scores = await tx.all(f"SELECT board, period, score FROM point_scores {theirs}", *member)
    expected = [(ten.day, ten.season, ten.points) for ten in tens if ten.is_finished]
    if days != expected or set(map(tuple, scores)) != scores_of(days):
        yield "has points that do not match their daily tens"
    left = await tx.value(f"SELECT ten_hands_left FROM wallets {theirs}", *member)
    if left != (HANDS_A_DAY - len(tens[-1].hands) if tens else 0):
        yield f"has {left} hands left to score, which does not match their last daily ten"


async def _rounds_of(tx: Tx, ten: DailyTen, kept: int) -> list[PastRound]:
    """The stored rounds that should be in the ten: the member's next ones, until its day ended."""
    room = HANDS_A_DAY - len(ten.hands) + kept
    rounds: list[PastRound] = []
    after = ten.hands[0].round_id - 1
    while len(rounds) < room:
        following = await rounds_after(tx, ten.guild_id, ten.user_id, after, room - len(rounds))
        if not (that_day := [past for past in following if past.settled_at < ten.ends_at]):
            break
        rounds += [past for past in that_day if _may_score(past)]
        after = following[-1].id
    return rounds


def _may_score(past: PastRound) -> bool:
    return past.round_log.may_score(past.seat, past.settled_at)


def _faults(kept: list[ScoredHand], rounds: list[PastRound]) -> Iterator[str]:
    if [hand.round_id for hand in kept] != [past.id for past in rounds]:
        yield "is not made of their first hands of that day"
        return
    for hand, past in zip(kept, rounds, strict=True):
        if not past.round_log.round.is_over:
            continue  # The audit of rounds reports it.
        for_result = points_for_result(past.round_log.results[past.seat])
        if hand.for_result != for_result or not _is_played_so(past, hand.as_told().play):
            yield f"scores round {past.id} wrongly"


def _is_played_so(past: PastRound, stored: Play) -> bool:
    round_log, seat = past.round_log, past.seat
    if stored.awaits_solver:
        return seat not in round_log.hinted
    is_default = chart_rules(round_log.record.rules) == DEFAULT_RULES
    play, _ = play_by_chart(round_log, seat, DEFAULT_CHART if is_default else None)
    if play.awaits_solver:
        verdicts = solver_calls.judge(round_log, seat)
        play, _ = play_by_solver([verdict for verdict in verdicts if verdict.is_mistake])
    return play is stored


async def _skips_a_hand(tx: Tx, ten: DailyTen, following: DailyTen | None) -> bool:
    """Whether a hand between two tens was played so late that it must have begun a new one."""
    too_late = ten.ends_at + _LONGEST_WAIT
    before = following.hands[0].round_id if following else 2**62
    while last := await round_before(tx, ten.guild_id, ten.user_id, before):
        if last.settled_at < too_late:
            break
        if _may_score(last):
            return True
        before = last.id
    return False
