"""The settings panel."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.caller import Place
from bot.client import BlackjackBot
from bot.cog import AdminCog, AnyChannel, click, command
from bot.community.configuration import Layer
from bot.game.rules import PRESETS
from bot.ui.components import custom_id
from bot.ui.screen import Screen
from bot.ui.views.confirm import confirmation
from bot.ui.views.settings import read_form, settings_form, settings_screen
from bot.ui.visit import Visit


class SettingsPanel(AdminCog):
    """Its buttons carry the channel and its parent: 0 and 0 for the whole server."""

    @command("settings")
    async def settings(self, visit: Visit, channel: AnyChannel | None = None) -> None:
        at = (channel.id, _parent_of(channel)) if channel else (0, 0)
        await visit.show(await self._panel(visit, await self._layer(visit, *at)))

    @click("settings")
    async def switch(self, visit: Visit, channel_id: int, parent_id: int) -> None:
        layer = await self._layer(visit, channel_id, parent_id)
        await visit.update(await self._panel(visit, layer))

    @click("edit")
    async def edit(self, visit: Visit, channel_id: int, parent_id: int, group: str) -> None:
        layer = await self._layer(visit, channel_id, parent_id)
        await visit.ask(settings_form(visit.words, layer, group))

    @click("edited")
    async def edited(self, visit: Visit, channel_id: int, parent_id: int) -> None:
        await self._change(visit, channel_id, parent_id, read_form(visit.entered))

    @click("preset")
    async def preset(self, visit: Visit, channel_id: int, parent_id: int) -> None:
        await self._change(visit, channel_id, parent_id, PRESETS[visit.chosen[0]].as_dict())

    @click("play_channels")
    async def play_channels(self, visit: Visit) -> None:
        await self._change(visit, 0, 0, {"play_channels": tuple(map(int, visit.chosen))})

    @click("reset")
    async def ask_reset(self, visit: Visit, channel_id: int, parent_id: int) -> None:
        words, click = visit.words, custom_id("reset_now", channel_id, parent_id)
        question = words("settings.reset_question", where=channel_id)
        await visit.update(confirmation(words, question, words("settings.reset_button"), click))

    @click("reset_now")
    async def reset(self, visit: Visit, channel_id: int, parent_id: int) -> None:
        await self._change(visit, channel_id, parent_id, None)

    async def _layer(self, visit: Visit, channel_id: int, parent_id: int) -> Layer:
        return await self.services.configuration.layer(Place(visit.guild_id, channel_id, parent_id))

    async def _change(
        self, visit: Visit, channel_id: int, parent_id: int, changes: Mapping[str, Any] | None
    ) -> None:
        place = Place(visit.guild_id, channel_id, parent_id)
        layer = await self.services.configuration.configure(visit.caller, place, changes)
        await visit.update(await self._panel(visit, layer))

    async def _panel(self, visit: Visit, layer: Layer) -> Screen:
        player_ev = await self.player_ev(layer.settings.rules)
        return settings_screen(visit.words, layer, visit.place, player_ev)


def _parent_of(channel: AnyChannel) -> int:
    return channel.parent_id if isinstance(channel, discord.app_commands.AppCommandThread) else 0


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(SettingsPanel(bot.services))
