"""A page of a leaderboard, for one member or for the channel."""

from bot.features.leaderboard.best_days import points_in
from bot.features.leaderboard.boards import POINT_BOARDS, SEASON_BOARDS, Board, Standing
from bot.features.leaderboard.service import Standings
from bot.ui.components import Accent, Component, Style, button, custom_id, row, separator, text
from bot.ui.i18n import Translator
from bot.ui.screen import Screen, panel
from bot.ui.views.paging import pager

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_TABS = (POINT_BOARDS, (Board.CHIPS, Board.NET), (Board.WEEK, Board.BEST_WIN))
"""Each row fits a phone's width."""
_PAST_TABS = ((Board.POINTS, Board.CHIPS), (Board.NET, Board.BEST_WIN))


def leaderboard_screen(tr: Translator, standings: Standings) -> Screen:
    board, season, own = standings.board, standings.season, standings.own
    tabs = [
        [_tab(tr, other, standings) for other in boards]
        for boards in (_TABS if standings.is_current else _PAST_TABS)
    ]
    post = button(tr("button.post"), custom_id("post_board", board, season, standings.page))
    return panel(
        Accent.GOLD,
        _rows(tr, standings, own),
        separator(),
        text(
            tr("leaderboard.you", rank=own.rank, score=_score(tr, board, own))
            if own
            else tr("leaderboard.not_ranked")
        ),
        *(row(*each) for each in tabs),
        pager(tr, standings.page, standings.has_more, "ranks", board, season),
        row(post) if standings.rows and standings.may_post else None,
    )


def _tab(tr: Translator, board: Board, standings: Standings) -> Component:
    is_season = board is Board.POINTS and standings.is_current
    return button(
        tr("leaderboard.season_tab" if is_season else f"leaderboard.by.{board}"),
        custom_id("board", board, standings.season),
        Style.BLUE if board is standings.board else Style.GREY,
    )


def posted_board_screen(tr: Translator, standings: Standings, poster: str) -> Screen:
    footer = text(tr("leaderboard.posted_by", name=poster))
    return panel(Accent.GOLD, _rows(tr, standings, None), footer)


def standing_line(tr: Translator, board: Board, standing: Standing, *, bold: bool = False) -> str:
    rank = _MEDALS.get(standing.rank) or tr("leaderboard.rank", rank=standing.rank)
    # A mention would read as "@unknown-user" in a client that has not met the member.
    if standing.name or standing.user_id < 0:
        name = tr.name(standing.name)
    else:
        name = tr("leaderboard.unmet", digits=str(standing.user_id)[-4:])
    return f"{rank} {f'**{name}**' if bold else name} · {_score(tr, board, standing)}"


def podium_lines(tr: Translator, board: Board, rows: list[Standing], tied: int) -> list[str]:
    """`tied` share the last row's place. If they are not all among the rows, they are counted."""
    last = rows[-1]
    above = [each for each in rows if each.rank < last.rank]
    if len(above) + tied <= len(rows):
        return [standing_line(tr, board, each) for each in rows]
    score = _score(tr, board, last)
    crowd = tr("leaderboard.tied", medal=_MEDALS[last.rank], count=tied, score=score)
    return [*(standing_line(tr, board, each) for each in above), crowd]


def _rows(tr: Translator, standings: Standings, own: Standing | None) -> Component:
    board = standings.board
    if board in SEASON_BOARDS:
        key = "leaderboard.title" if standings.is_current else "leaderboard.past_title"
        title = tr(key, board=tr(f"leaderboard.by.{board}"), season=standings.season)
        if board is Board.POINTS:
            title += "\n" + tr("leaderboard.best_days")
        if standings.ends_at:
            title += "\n" + tr("leaderboard.season_ends", ends=standings.ends_at)
    else:
        title = tr(f"leaderboard.{board}_title", ends=standings.ends_at)
    lines = [standing_line(tr, board, each, bold=each == own) for each in standings.rows]
    empty = "leaderboard.no_points" if board in POINT_BOARDS else "leaderboard.empty"
    return text(title, *(lines or [tr(empty)]))


def _score(tr: Translator, board: Board, standing: Standing) -> str:
    if board in POINT_BOARDS:
        return tr("points.count", count=points_in(standing.score))
    return tr(f"leaderboard.score.{board}", score=standing.score)
