"""**Share**, under a finished daily ten."""

import math
from datetime import date

from cachetools import TTLCache

from bot.client import BlackjackBot
from bot.client.cog import Cog, click
from bot.client.services import Services
from bot.clock import DAY
from bot.refusal import Refusal
from bot.ui.context import Context
from bot.ui.views.points import shared_ten_screen


class Points(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._shared = TTLCache[object, bool](math.inf, DAY, services.clock.steady)

    @click("share_ten")
    async def share(self, ctx: Context, day: int) -> None:
        if not 0 < day <= date.max.toordinal():
            raise Refusal("stale")
        ten = await self.services.points.finished(ctx.guild_id, ctx.user_id, date.fromordinal(day))
        wallet, settings = await self.services.cashier.balance(ctx.place, ctx.user_id)
        wallet.require_may_play(self.services.clock.now())
        settings.require_play(ctx.place)
        if (key := (ctx.place.channel_id, ctx.user_id, day)) in self._shared:
            raise Refusal("already_done")
        self._shared[key] = True
        tr = ctx.public_translator(settings)
        await ctx.send_public(shared_ten_screen(tr, ten, ctx.caller.member.name))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Points(bot.services))
