"""A page of a leaderboard."""

from bot.community.leaderboard import Board, Standing, Standings
from bot.ui.components import Accent, Style, button, container, custom_id, row, separator, text
from bot.ui.i18n import Words
from bot.ui.screen import Screen
from bot.ui.views.paging import pager

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def leaderboard_screen(words: Words, standings: Standings) -> Screen:
    board, season, own = standings.board, standings.season, standings.own

    def score(standing: Standing) -> str:
        return words(f"leaderboard.score.{board}", score=standing.score)

    def line(standing: Standing) -> str:
        rank = _MEDALS.get(standing.rank) or words("leaderboard.rank", rank=standing.rank)
        # A mention would read as "@unknown-user" in a client that has not met the member.
        name = words.name(standing.name) if standing.name else _unmet(words, standing.user_id)
        return f"{rank} {f'**{name}**' if standing == own else name} · {score(standing)}"

    tabs = (
        button(
            words(f"leaderboard.by.{other}"),
            custom_id("board", other, season),
            Style.BLUE if other is board else Style.GREY,
        )
        for other in Board
    )
    title = "leaderboard.title" if standings.is_current else "leaderboard.past_title"
    return Screen(
        container(
            Accent.GOLD,
            text(
                words(title, board=words(f"leaderboard.by.{board}"), season=season),
                *(map(line, standings.rows) if standings.rows else [words("leaderboard.empty")]),
            ),
            separator(),
            text(
                words("leaderboard.you", rank=own.rank, score=score(own))
                if own
                else words("leaderboard.not_ranked")
            ),
            row(*tabs),
            pager(words, standings.page, standings.has_more, "ranks", board, season),
        )
    )


def _unmet(words: Words, user_id: int) -> str:
    """An imported member has no name until they first play."""
    return words("leaderboard.unmet", digits=str(user_id)[-4:])
