"""`/leaderboard`, and its buttons."""

import math

from cachetools import TTLCache
from discord.app_commands import Range

from bot.boards.leaderboard import Board
from bot.client import BlackjackBot
from bot.cog import Cog, click, command
from bot.refusal import Refusal
from bot.services import Services
from bot.ui.views.leaderboard import leaderboard_screen, posted_board_screen
from bot.ui.visit import Visit

REPOST_SECONDS = 60


class Leaderboard(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._posted = TTLCache[object, bool](math.inf, REPOST_SECONDS, services.clock.steady)

    @command("leaderboard")
    async def leaderboard(self, visit: Visit, season: Range[int, 1, 10**6] | None = None) -> None:
        await self.services.roster.saw(visit.guild_id, visit.caller.member)
        await self.turn_page(visit, Board.CHIPS, season or 0, 0)

    @click("board")
    async def switch_board(self, visit: Visit, board: Board, season: int) -> None:
        await self.turn_page(visit, board, season, 0)

    @click("ranks")
    async def turn_page(self, visit: Visit, board: Board, season: int, page: int) -> None:
        found = await self.services.leaderboard.page(
            visit.place, visit.user_id, board, season, page
        )
        await visit.display(leaderboard_screen(visit.words_under(found.settings), found))

    @click("post_board")
    async def post(self, visit: Visit, board: Board, season: int, page: int) -> None:
        wallet, _ = await self.services.cashier.balance(visit.place, visit.user_id)
        wallet.require_welcome(self.services.clock.now())
        found = await self.services.leaderboard.page(
            visit.place, visit.user_id, board, season, page
        )
        if (key := (visit.place.channel_id, visit.user_id, board)) in self._posted:
            raise Refusal("board_just_posted")
        self._posted[key] = True
        words = visit.public_words(found.settings)
        await visit.publish(posted_board_screen(words, found, visit.caller.member.name))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Leaderboard(bot.services))
