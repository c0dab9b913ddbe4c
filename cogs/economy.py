"""`/balance`, `/daily` and `/give`."""

import discord

from bot.bank.amounts import parse_amount
from bot.client import BlackjackBot
from bot.cog import Cog, command, human
from bot.refusal import Refusal
from bot.ui.components import text
from bot.ui.i18n import words_under
from bot.ui.screen import Screen
from bot.ui.views.economy import balance_line, claim_line
from bot.ui.visit import Visit


class Economy(Cog):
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


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Economy(bot.services))
