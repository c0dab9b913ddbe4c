"""Commands that change a member's wallet, or sum up the economy."""

import discord

from bot.bank.ledger import Kind
from bot.client import BlackjackBot
from bot.cog import AdminCog, Reason, command
from bot.ui.views.admin import economy_screen
from bot.ui.visit import Visit


class Chips(AdminCog):
    @command("grant")
    async def grant(self, visit: Visit, member: discord.User, amount: str, reason: Reason) -> None:
        await self._adjust(visit, Kind.GRANT, member, amount, reason)

    @command("take")
    async def take(self, visit: Visit, member: discord.User, amount: str, reason: Reason) -> None:
        await self._adjust(visit, Kind.TAKE, member, amount, reason)

    @command("set")
    async def set(self, visit: Visit, member: discord.User, amount: str, reason: Reason) -> None:
        await self._adjust(visit, Kind.SET, member, amount, reason)

    async def _adjust(
        self, visit: Visit, kind: Kind, user: discord.User, typed: str, reason: str
    ) -> None:
        member, words = await self.wallet_owner(visit, user), await self.words_here(visit)
        amount, wallet = await self.services.admin.adjust(
            visit.caller, kind, member, words.read_amount(typed), reason
        )
        await visit.say(
            words(f"admin.{kind}", name=user.display_name, amount=amount, balance=wallet.balance)
        )

    @command("economy")
    async def economy(self, visit: Visit) -> None:
        economy = await self.services.admin.economy(visit.guild_id)
        await visit.show(economy_screen(await self.words_here(visit), economy))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Chips(bot.services))
