"""The floor: a discord.py client with no game, which stores one row durably and then answers."""

import asyncio
import os

import aiosqlite
import discord
from discord import ui

from bot.client.proxy import use_addresses

try:
    from uvloop import run  # as the bot does; `bot.app.serve` would bring the whole bot's memory
except ModuleNotFoundError:
    from asyncio import run


class Floor(discord.Client):
    def __init__(self, db: aiosqlite.Connection) -> None:
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self._db = db
        self._lock = asyncio.Lock()

    async def on_ready(self) -> None:
        print("Ready", flush=True)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        async with self._lock:
            await self._db.execute("INSERT INTO moves (user_id) VALUES (?)", (interaction.user.id,))
            await self._db.commit()
        if interaction.message:
            await interaction.response.edit_message(view=small_message("You stood.", "floor:again"))
        else:
            await interaction.response.send_message(view=small_message("Your move.", "floor:stand"))


def small_message(text: str, custom_id: str) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    button = ui.Button(label="Press", custom_id=custom_id)
    view.add_item(ui.Container(ui.TextDisplay(text), ui.ActionRow(button)))
    view.stop()  # which keeps it out of discord.py's memory
    return view


async def main() -> None:
    use_addresses(os.environ["DISCORD_API_URL"], os.environ["DISCORD_GATEWAY_URL"])
    async with aiosqlite.connect("floor.db") as db:
        await db.executescript(
            """PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;
            PRAGMA fullfsync = ON;
            CREATE TABLE moves (id INTEGER PRIMARY KEY, user_id INTEGER);"""
        )
        async with Floor(db) as client:
            await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    run(main())
