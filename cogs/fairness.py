"""`/blackjack phrase`, which salts the next shuffle, and `/blackjack verify`."""

import re

from discord.app_commands import Range

from bot.client import BlackjackBot
from bot.clock import DAY
from bot.cog import Cog, click, command
from bot.history.proofs import last_shoe_played, salt_of
from bot.history.rounds import find_proof
from bot.refusal import Refusal
from bot.store.base import Tx
from bot.tables.phrases import MAX_PHRASE
from bot.ui.screen import Screen
from bot.ui.views.fairness import guide_screen, phrase_screen, proof_screen, shoes_ahead
from bot.ui.visit import Visit


class Fairness(Cog):
    group = "blackjack"

    @command("verify")
    async def verify(self, visit: Visit, shoe: str = "") -> None:
        prefix, place = shoe.strip("` ").lower(), visit.place
        if not re.fullmatch("([0-9a-f]{4,64})?", prefix):
            raise Refusal("shoe_unreadable", typed=shoe)
        now = int(self.services.clock.now())
        table = await self.services.tables.current(visit.caller)
        wallet, _ = await self.services.cashier.balance(place, visit.user_id)

        async def look_up(tx: Tx) -> Screen:
            # With solo tables about, the channel's last shoe may well be a stranger's.
            wanted = prefix or await last_shoe_played(tx, place, visit.user_id, now - DAY)
            if not wanted and table and table.tournament:
                raise Refusal("no_finished_tournament_shoe")
            if (found := await find_proof(tx, place, wanted)) is None:
                raise (
                    Refusal("no_such_shoe", shoe=prefix) if prefix else Refusal("no_finished_shoe")
                )
            proof, ended_at = found
            salt = await salt_of(tx, place.guild_id, proof["commitment"], proof["salt"])
            in_use = None
            if table and table.shoe:
                in_use = await salt_of(tx, place.guild_id, table.shoe.commitment, table.shoe.salt)
            ahead = shoes_ahead(
                visit.words, visit.user_id, table, in_use, is_welcome=wallet.is_welcome(now)
            )
            return proof_screen(visit.words, visit.user_id, proof, ended_at, salt, ahead)

        await visit.show(await self.services.db.read(look_up))

    @click("proof_guide")
    async def guide(self, visit: Visit) -> None:
        await visit.show(guide_screen(visit.words))

    @command("phrase")
    async def phrase(self, visit: Visit, text: Range[str, 1, MAX_PHRASE]) -> None:
        table = await self.services.tables.add_phrase(visit.caller, text)
        await visit.publish(phrase_screen(table, visit.caller.member.name))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Fairness(bot.services))
