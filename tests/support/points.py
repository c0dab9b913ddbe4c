"""Short ways to play the hands of a daily ten."""

from bot.casino.tables.table import Table
from bot.features.leaderboard.best_days import points_in
from bot.features.leaderboard.boards import Board
from bot.runtime.caller import Member, Place
from tests.support.casino import ANN, BOSS, HERE

WIN = ("T 9 T 8", "stand")
"""Twenty against seventeen, played right: 2 points."""
LOSS = ("T T 7 T", "stand")
"""Seventeen against twenty, played right: 1 point."""
MISTAKE = ("T T 2 7", "stand")
"""Standing on twelve against a ten, which loses: no point."""
EXACT_BEST = ("7 T 5 7 4", "hit stand")
"""The chart hits sixteen against a ten, but in this shoe standing is better. It loses."""


def own_channel(member: Member) -> Place:
    return HERE._replace(channel_id=member.id)


async def play_hand(casino, hand=WIN, member: Member = ANN, bet: int = 10) -> Table:
    cards, moves = hand
    table = await casino.deal(cards, member, bet=bet, place=own_channel(member))
    for move in moves.split():
        table = await casino.click(member, move, table)
    return table


async def play_ten(casino, member: Member = ANN, wins: int = 0, bet: int = 10) -> Table:
    """Ten hands that are played right, for 10 points and one more for each win."""
    for hand in [WIN] * wins + [LOSS] * (10 - wins):
        table = await play_hand(casino, hand, member, bet)
    return table


async def points_board(casino, board=Board.WEEK_POINTS, season=None) -> list[tuple[int, str, int]]:
    found = await casino.leaderboard.page(HERE, BOSS.id, board, season, 0)
    return [(row.rank, row.name, points_in(row.score)) for row in found.rows]


async def count_as_regulars(casino) -> None:
    """Let everyone with a wallet win this season's prizes, as if they had played a tournament."""
    season = "(SELECT season FROM guilds WHERE guild_id = wallets.guild_id)"
    sql = f"UPDATE wallets SET tournament_season = {season}"
    await casino.db.write(HERE.guild_id, lambda tx: tx.run(sql))


async def end_season_by(casino, prize: Board) -> None:
    """End the season, with everyone counted as a regular."""
    await count_as_regulars(casino)
    season = await casino.seasons.current(HERE.guild_id)
    await casino.seasons.end(casino.caller(BOSS), season, prize=prize, keep_wallets=False)
