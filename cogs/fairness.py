"""`/blackjack phrase`, which salts the next shuffle, and `/blackjack verify`."""

import re

from discord.app_commands import Range

from bot.casino.history.proofs import last_shoe_played, salt_of
from bot.casino.history.rounds import find_proof
from bot.casino.tables.phrases import MAX_PHRASE
from bot.client import BlackjackBot
from bot.client.cog import Cog, click, command
from bot.clock import DAY
from bot.refusal import Refusal
from bot.store.base import Tx
from bot.ui.context import Context
from bot.ui.screen import Screen
from bot.ui.views.fairness import guide_screen, phrase_screen, proof_screen, shoes_ahead


class Fairness(Cog):
    group = "blackjack"

    @command("verify")
    async def verify(self, ctx: Context, shoe: str = "") -> None:
        prefix, place = shoe.strip("` ").lower(), ctx.place
        if not re.fullmatch("([0-9a-f]{4,64})?", prefix):
            raise Refusal("shoe_unreadable", typed=shoe)
        now = int(self.services.clock.now())
        table = await self.services.tables.current(ctx.caller)
        wallet, _ = await self.services.cashier.balance(place, ctx.user_id)

        async def look_up(tx: Tx) -> Screen:
            # With solo tables about, the channel's last shoe may well be a stranger's.
            wanted = prefix or await last_shoe_played(tx, place, ctx.user_id, now - DAY)
            if not wanted and table and table.tournament:
                raise Refusal("no_finished_shoe")
            if (found := await find_proof(tx, place, wanted)) is None:
                raise (
                    Refusal("no_such_shoe", shoe=prefix) if prefix else Refusal("no_finished_shoe")
                )
            proof, ended_at = found
            salt = await salt_of(tx, place.guild_id, proof["commitment"], proof["salt"])
            in_use = None
            if table and table.shoe:
                in_use = await salt_of(tx, place.guild_id, table.shoe.commitment, table.shoe.salt)
            ahead = shoes_ahead(ctx.tr, ctx.user_id, table, in_use, may_play=wallet.may_play(now))
            return proof_screen(ctx.tr, ctx.user_id, proof, ended_at, salt, ahead)

        await ctx.send_private(await self.services.db.read(look_up))

    @click("proof_guide")
    async def guide(self, ctx: Context) -> None:
        await ctx.send_private(guide_screen(ctx.tr))

    @command("phrase")
    async def phrase(self, ctx: Context, text: Range[str, 1, MAX_PHRASE]) -> None:
        table = await self.services.tables.add_phrase(ctx.caller, text)
        await ctx.send_public(phrase_screen(table, ctx.caller.member.name))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Fairness(bot.services))
