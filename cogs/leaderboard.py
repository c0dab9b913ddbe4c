"""`/leaderboard`, and its buttons."""

from discord.app_commands import Range

from bot.client import BlackjackBot
from bot.cog import Cog, click, command
from bot.community.leaderboard import Board
from bot.ui.screen import Screen
from bot.ui.views.leaderboard import leaderboard_screen
from bot.ui.visit import Visit


class Leaderboard(Cog):
    @command("leaderboard")
    async def leaderboard(self, visit: Visit, season: Range[int, 1, 10**6] | None = None) -> None:
        await visit.show(await self._standings(visit, Board.CHIPS, season, 0))

    @click("board")
    async def switch_board(self, visit: Visit, board: Board, season: int) -> None:
        await visit.update(await self._standings(visit, board, season, 0))

    @click("ranks")
    async def turn_page(self, visit: Visit, board: Board, season: int, page: int) -> None:
        await visit.update(await self._standings(visit, board, season, page))

    async def _standings(self, visit: Visit, board: Board, season: int | None, page: int) -> Screen:
        found = await self.services.leaderboard.page(
            visit.place, visit.user_id, board, season, page
        )
        return leaderboard_screen(visit.words_under(found.settings), found)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Leaderboard(bot.services))
