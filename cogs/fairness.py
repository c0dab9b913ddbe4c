"""`/blackjack phrase`, which salts the next shuffle, and `/blackjack verify`."""

import re

from discord.app_commands import Range

from bot.client import BlackjackBot
from bot.cog import Cog, command
from bot.history.rounds import find_proof
from bot.refusal import Refusal
from bot.tables.phrases import MAX_PHRASE
from bot.ui.views.fairness import phrase_screen, proof_screen
from bot.ui.visit import Visit


class Fairness(Cog):
    group = "blackjack"

    @command("verify")
    async def verify(self, visit: Visit, shoe: str = "") -> None:
        prefix, place = shoe.strip("` ").lower(), visit.place
        if not re.fullmatch("([0-9a-f]{4,64})?", prefix):
            raise Refusal("shoe_unreadable", typed=shoe)
        found = await self.services.db.read(lambda tx: find_proof(tx, place, prefix))
        if found is None:
            raise Refusal("no_such_shoe") if prefix else Refusal("no_finished_shoe")
        await visit.show(proof_screen(visit.words, *found))

    @command("phrase")
    async def phrase(self, visit: Visit, text: Range[str, 1, MAX_PHRASE]) -> None:
        table = await self.services.tables.add_phrase(visit.caller, text)
        await visit.publish(phrase_screen(table, visit.caller.member.name))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Fairness(bot.services))
