"""`/leaderboard`, and its buttons."""

import math

from cachetools import TTLCache
from discord.app_commands import Range

from bot.client import BlackjackBot
from bot.client.cog import Cog, click, command
from bot.client.services import Services
from bot.features.leaderboard.boards import Board
from bot.refusal import Refusal
from bot.ui.context import Context
from bot.ui.views.leaderboard import leaderboard_screen, posted_board_screen

REPOST_SECONDS = 60


class Leaderboard(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._next_post_at = TTLCache[object, float](
            math.inf, REPOST_SECONDS, services.clock.steady
        )

    @command("leaderboard")
    async def leaderboard(self, ctx: Context, season: Range[int, 1, 10**6] | None = None) -> None:
        await self.services.member_names.saw(ctx.guild_id, ctx.caller.member)
        board = Board.WEEK_POINTS
        if season:
            board = await self.services.leaderboard.first_board(ctx.guild_id, season)
        await self.turn_page(ctx, board, season or 0, 0)

    @click("board")
    async def switch_board(self, ctx: Context, board: Board, season: int) -> None:
        await self.turn_page(ctx, board, season, 0)

    @click("ranks")
    async def turn_page(self, ctx: Context, board: Board, season: int, page: int) -> None:
        found = await self.services.leaderboard.page(ctx.place, ctx.user_id, board, season, page)
        await ctx.send_or_edit(leaderboard_screen(ctx.translator_with(found.settings), found))

    @click("post_board")
    async def post(self, ctx: Context, board: Board, season: int, page: int) -> None:
        wallet, _ = await self.services.cashier.balance(ctx.place, ctx.user_id)
        wallet.require_may_play(self.services.clock.now())
        found = await self.services.leaderboard.page(ctx.place, ctx.user_id, board, season, page)
        if (key := (ctx.place.channel_id, ctx.user_id, board)) in self._next_post_at:
            raise Refusal("just_posted", again_at=self._next_post_at[key])
        self._next_post_at[key] = self.services.clock.now() + REPOST_SECONDS
        tr = ctx.public_translator(found.settings)
        await ctx.send_public(posted_board_screen(tr, found, ctx.caller.member.name))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Leaderboard(bot.services))
