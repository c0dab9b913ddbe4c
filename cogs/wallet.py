"""A member's chips, away from the table."""

import discord
from discord.app_commands import Range

from bot.bank.amounts import parse_amount
from bot.house.leaderboard import Board
from bot.refusal import Refusal
from bot.ui.components import text
from bot.ui.screen import Screen
from bot.ui.views.wallet import balance_line, claim_line, leaderboard_screen
from bot.ui.visit import Visit
from bot.ui.words import words_under
from cogs.base import Cog, click, command, human


class Wallets(Cog):
    @command("balance")
    async def balance(self, visit: Visit, member: discord.User | None = None) -> None:
        owner = human(member or visit.interaction.user)
        wallet, settings = await self.services.cashier.balance(visit.place, owner.id)
        whose = None if owner.id == visit.user_id else owner.name
        await visit.say(balance_line(visit.words_under(settings), wallet, whose))

    @command("daily")
    async def daily(self, visit: Visit) -> None:
        claim, settings = await self.services.cashier.daily(visit.caller)
        await visit.say(claim_line(visit.words_under(settings), claim))
        await self.wallets_changed(visit, visit.user_id)

    @command("give")
    async def give(self, visit: Visit, member: discord.Member | discord.User, amount: str) -> None:
        if not isinstance(member, discord.Member):
            raise Refusal("not_a_member")
        giver, taker = visit.caller.member, human(member)
        given, settings = await self.services.cashier.give(
            visit.caller, taker, parse_amount(amount)
        )
        # The channel reads this one.
        words = words_under(settings.language or visit.words.language, settings)
        gift = words("wallet.gift", giver=giver.name, taker=taker.name, amount=given)
        await visit.publish(Screen(text(gift)))
        await self.wallets_changed(visit, giver.id, taker.id)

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
