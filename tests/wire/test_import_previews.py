"""Previews wait in memory, each server's apart."""

import json

from cogs.admin.import_export import MAX_NAME_CHARS, PREVIEWS_KEPT
from tests.standin.live import ADMIN
from tests.standin.player import Player


async def preview(admin, chips):
    file = f"user_id,balance\n{admin.user_id},{chips}".encode()
    return (await admin.slash("casino import", file=file)).message


async def test_a_servers_previews_push_out_only_its_own(bot, discord):
    ann, bob = (Player(discord, each, permissions=ADMIN) for each in discord.guild_ids)
    hers = await preview(ann, 7)
    oldest, kept, *_ = [await preview(bob, chips) for chips in range(PREVIEWS_KEPT + 1)]

    assert "has expired" in (await bob.press(oldest, "Import")).message.text
    await bob.press(kept, "Import")
    await ann.press(hers, "Import")

    assert (await bot.chips(ann), await bot.chips(bob)) == ((7, 0), (1, 0))


async def test_a_file_cannot_fill_memory_with_its_names(bot):
    admin = bot.player(permissions=ADMIN)
    long = {f"{number}{'x' * 1000}": 1 for number in range(MAX_NAME_CHARS // 1000)}
    file = json.dumps([{"user_id": str(admin.user_id), "balance": 5} | long]).encode()

    answer = await admin.slash("casino import", file=file)

    assert "characters in names > 100,000" in answer.message.text
