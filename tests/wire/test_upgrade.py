"""Release 1.0.0 posted these messages, and stored this database. Their buttons play on."""

import json
from pathlib import Path

from tests.standin import payloads
from tests.standin.live import LiveBot
from tests.standin.messages import COMPONENTS_V2, Message
from tests.standin.player import Player
from tests.store import frozen
from tests.support.casino import ANN, BOB, CAT, problems_of
from tests.support.clock import VirtualClock

POSTED = json.loads((Path(__file__).parents[1] / "data/format-1-messages.json").read_text("utf-8"))


async def test_buttons_posted_before_the_upgrade_play_on(discord, database_url):
    await frozen.thaw("format-1-messages", database_url)
    old = {}
    for name, posted in POSTED.items():
        payload = payloads.empty_message(0) | posted | {"flags": COMPONENTS_V2}
        old[name] = Message(payload, {})

    async def press(member, name, label):
        """The bot has redrawn its tables at the start, so the old picture is put back first."""
        await bot.settle()
        message = discord.rest.messages[old[name].id] = old[name]
        player = Player(discord, discord.guild_ids[0], message.channel_id, *member)
        return (await player.press(message, label)).message

    async def chips(member):
        return await bot.chips(Player(discord, discord.guild_ids[0], user_id=member.id))

    discord.rest.messages |= {message.id: message for message in old.values()}
    async with LiveBot(discord, database_url, VirtualClock()) as bot:
        assert (await press(BOB, "turns", "Stand")).text == "It is not your turn."
        assert "Your move, **Bob**" in (await press(ANN, "turns", "Stand")).text

        await press(BOB, "ace", "Even money")
        assert "Insured for 5. The dealer checked" in (await press(ANN, "ace", "Insure")).text

        assert "bet 5" in (await press(CAT, "window", "Deal")).text
        await bot.stack(Player(discord, discord.guild_ids[0], old["finished"].channel_id), "A 9 T")
        assert "Won 37.5 chips" in (await press(CAT, "finished", "Bet again")).text

        await bot.wait(300)
        assert [await chips(member) for member in (ANN, BOB, CAT)] == [
            (1015, 0),
            (1020, 0),
            (1067.5, 0),
        ]
        assert await problems_of(bot.db) == []
