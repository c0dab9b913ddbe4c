"""`/balance`, `/daily` and `/give`."""

import discord

from bot.client import BlackjackBot
from bot.cog import Cog, click, command, human
from bot.economy.cashier import Overview
from bot.refusal import Refusal
from bot.store.base import StoreError
from bot.ui.components import text
from bot.ui.screen import Screen
from bot.ui.views.economy import balance_lines, balance_screen, claim_line
from bot.ui.visit import Visit


class Economy(Cog):
    @command("balance")
    async def balance(self, visit: Visit, member: discord.User | None = None) -> None:
        user = member or visit.interaction.user
        owner = await self.wallet_owner(visit, user)
        if owner.id == visit.user_id:
            await self.services.roster.saw(visit.guild_id, owner)
        overview, rank = await self._overview(visit, owner.id)
        words = visit.words_under(overview.settings)
        if owner.id == visit.user_id:
            await visit.show(balance_screen(words, overview, rank))
        else:
            await visit.say(balance_lines(words, overview, rank, user.display_name))

    @click("claim")
    async def claim(self, visit: Visit) -> None:
        claim, settings = await self.services.cashier.daily(visit.caller)
        words = visit.words_under(settings)
        try:
            screen = balance_screen(words, *await self._overview(visit, visit.user_id), claim)
        except StoreError:  # the chips have moved, so there is nothing to apologise for
            screen = Screen(text(claim_line(words, claim)))
        await visit.update(screen)

    async def _overview(self, visit: Visit, user_id: int) -> tuple[Overview, int | None]:
        roles = visit.caller.roles if user_id == visit.user_id else ()
        overview = await self.services.cashier.overview(visit.place, user_id, roles)
        if not overview.is_ranked:
            return overview, None
        leaderboard, chips = self.services.leaderboard, overview.wallet.worth
        return overview, await leaderboard.rank_by_chips(visit.guild_id, overview.season, chips)

    @command("daily")
    async def daily(self, visit: Visit) -> None:
        claim, settings = await self.services.cashier.daily(visit.caller)
        await visit.say(claim_line(visit.words_under(settings), claim))

    @command("give")
    async def give(self, visit: Visit, member: discord.Member | discord.User, amount: str) -> None:
        if not isinstance(member, discord.Member):
            raise Refusal("not_a_member")
        giver, taker = visit.caller.member, human(member)
        given, settings = await self.services.cashier.give(
            visit.caller, taker, await self.read_amount(visit, amount)
        )
        words = visit.public_words(settings)
        gift = words("wallet.gift", giver=giver.name, taker=taker.name, amount=given)
        await visit.publish(Screen(text(gift)))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Economy(bot.services))
