"""A page of a leaderboard, for one member or for the channel."""

from bot.features.leaderboard.service import SEASON_BOARDS, Board, Standing, Standings
from bot.ui.components import Accent, Component, Style, button, custom_id, row, separator, text
from bot.ui.i18n import Translator
from bot.ui.screen import Screen, panel
from bot.ui.views.paging import pager

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def leaderboard_screen(tr: Translator, standings: Standings) -> Screen:
    board, season, own = standings.board, standings.season, standings.own
    tabs = (
        button(
            tr(f"leaderboard.by.{other}"),
            custom_id("board", other, season),
            Style.BLUE if other is board else Style.GREY,
        )
        for other in (Board if standings.is_current else SEASON_BOARDS)
    )
    post = button(tr("button.post_board"), custom_id("post_board", board, season, standings.page))
    return panel(
        Accent.GOLD,
        _rows(tr, standings, own),
        separator(),
        text(
            tr("leaderboard.you", rank=own.rank, score=_score(tr, board, own))
            if own
            else tr("leaderboard.not_ranked")
        ),
        row(*tabs),
        pager(tr, standings.page, standings.has_more, "ranks", board, season),
        row(post) if standings.rows and standings.may_post else None,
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
    crowd = tr("leaderboard.tied", medal=_MEDALS[last.rank], members=tied, score=score)
    return [*(standing_line(tr, board, each) for each in above), crowd]


def _rows(tr: Translator, standings: Standings, own: Standing | None) -> Component:
    board = standings.board
    if board is Board.WEEK:
        title = tr("leaderboard.week_title", ends=standings.week_ends)
    else:
        key = "leaderboard.title" if standings.is_current else "leaderboard.past_title"
        title = tr(key, board=tr(f"leaderboard.by.{board}"), season=standings.season)
        if standings.season_ends:
            title += "\n" + tr("leaderboard.season_ends", ends=standings.season_ends)
    lines = [standing_line(tr, board, each, bold=each == own) for each in standings.rows]
    return text(title, *(lines or [tr("leaderboard.empty")]))


def _score(tr: Translator, board: Board, standing: Standing) -> str:
    return tr(f"leaderboard.score.{board}", score=standing.score)
