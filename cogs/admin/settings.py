"""The settings panel."""

from typing import Any

import discord

from bot.admin.configuration import Layer
from bot.caller import Place
from bot.client import BlackjackBot
from bot.cog import AdminCog, AnyChannel, click, command, confirms
from bot.game.rules import PRESETS
from bot.refusal import Refusal
from bot.settings.changes import Changes
from bot.settings.layers import Settings
from bot.ui.components import custom_id
from bot.ui.screen import Screen
from bot.ui.views import settings_panel as views
from bot.ui.views.confirm import confirmation
from bot.ui.views.settings import read_form, settings_form
from bot.ui.visit import Visit


class SettingsPanel(AdminCog):
    """Its buttons carry the channel and its parent: 0 and 0 for the whole server."""

    @command("settings")
    async def settings(self, visit: Visit, channel: AnyChannel | None = None) -> None:
        at = (channel.id, _parent_of(channel)) if channel else (0, 0)
        await visit.show(await self._screen(visit, await self._layer(visit, *at)))

    @click("settings")
    async def switch(self, visit: Visit, channel_id: int, parent_id: int) -> None:
        await self.open_page(visit, channel_id, parent_id, "", 0)

    @click("settings_for")
    async def pick_place(self, visit: Visit) -> None:
        channel_id = _picked(visit)
        # An archived thread is not in the cache, so its parent is read from the click.
        data: Any = visit.interaction.data
        channel = data["resolved"]["channels"][str(channel_id)] if channel_id else {}
        parent_id = int(channel["parent_id"]) if "thread_metadata" in channel else 0
        await self.switch(visit, channel_id, parent_id)

    @click("settings_page")
    async def open_page(
        self, visit: Visit, channel_id: int, parent_id: int, page: str, number: int
    ) -> None:
        layer = await self._layer(visit, channel_id, parent_id)
        await visit.update(await self._screen(visit, layer, page, number))

    @click("edit")
    async def edit(self, visit: Visit, channel_id: int, parent_id: int, group: str) -> None:
        layer = await self._layer(visit, channel_id, parent_id)
        await visit.ask(settings_form(visit.words_under(layer.settings), layer, group))

    @click("edited")
    async def edited(self, visit: Visit, channel_id: int, parent_id: int) -> None:
        changes = read_form(visit.words, visit.changed)
        page = next(map(views.page_with, visit.entered), "")
        await self._change(visit, changes, page, channel_id, parent_id)

    @click("preset")
    async def preset(self, visit: Visit, channel_id: int, parent_id: int) -> None:
        rules = PRESETS[visit.chosen[0]].as_dict()
        await self._change(visit, rules, "rules", channel_id, parent_id, pin=bool(channel_id))

    @click("play_channels")
    async def play_channels(self, visit: Visit) -> None:
        changes = {"play_channels": tuple(map(int, visit.chosen)), "play_suspended": False}
        await self._change(visit, changes, "channels")

    @click("play_everywhere")
    async def play_everywhere(self, visit: Visit) -> None:
        await self._change(visit, {"play_channels": (), "play_suspended": False}, "channels")

    @click("moderator_role")
    async def moderator_role(self, visit: Visit) -> None:
        await self._require_fit_for_moderators(visit, role_id := _picked(visit))
        if holders := await self.services.shop.holders(visit.guild_id, role_id):
            words, click = visit.words, custom_id("moderator_role_now", role_id)
            question = words("settings.moderators_bought", role=role_id, count=holders)
            self.services.interactions.confirmations.ask_again(visit)
            label, cancel = words("settings.name_anyway"), custom_id("same_moderators")
            await visit.update(confirmation(words, question, label, click, cancel))
        else:
            await self._change(visit, {"moderator_role": role_id}, "moderators")

    @click("same_moderators")
    async def keep_moderators(self, visit: Visit) -> None:
        self.services.interactions.confirmations.cancel(visit)
        await self.open_page(visit, 0, 0, "moderators", 0)

    @click("moderator_role_now")
    @confirms
    async def name_moderators_anyway(self, visit: Visit, role_id: int) -> None:
        await self._require_fit_for_moderators(visit, role_id)
        await self._change(visit, {"moderator_role": role_id}, "moderators")

    async def _require_fit_for_moderators(self, visit: Visit, role_id: int) -> None:
        if role_id == visit.guild_id:
            raise Refusal("moderators_everyone")
        listed = (await self.services.shop.storefront(visit.caller)).offers
        if any(offer.role_id == role_id for offer in listed):
            raise Refusal("moderators_listed", role=role_id)

    @click("log_channel")
    async def log_channel(self, visit: Visit) -> None:
        channel = self.services.client.get_channel(channel_id := _picked(visit))
        if isinstance(channel, discord.TextChannel) and not _can_post(channel):
            raise Refusal("log_channel_closed", where=channel_id)
        await self._change(visit, {"log_channel": channel_id}, "moderators")

    @click("reset")
    async def ask_reset(self, visit: Visit, channel_id: int, parent_id: int) -> None:
        words, click = visit.words, custom_id("reset_now", channel_id, parent_id)
        question = words("settings.reset_question", where=channel_id)
        if not channel_id:
            question += "\n" + words("settings.reset_details", days=Settings().min_account_days)
        self.services.interactions.confirmations.ask_again(visit)
        label, cancel = words("settings.reset_button"), custom_id("no_reset", channel_id, parent_id)
        await visit.update(confirmation(words, question, label, click, cancel))

    @click("no_reset")
    async def cancel_reset(self, visit: Visit, channel_id: int, parent_id: int) -> None:
        is_certain = self.services.interactions.confirmations.cancel(visit)
        layer = await self._layer(visit, channel_id, parent_id)
        notice = visit.words("notice.cancelled") if is_certain else None
        await visit.update(await self._screen(visit, layer, notice=notice))

    @click("reset_now")
    @confirms
    async def reset(self, visit: Visit, channel_id: int, parent_id: int) -> None:
        await self._change(visit, None, "", channel_id, parent_id)

    async def _layer(self, visit: Visit, channel_id: int, parent_id: int) -> Layer:
        return await self.services.configuration.layer(_place(visit, channel_id, parent_id))

    async def _change(
        self,
        visit: Visit,
        changes: Changes | None,
        page: str,
        channel_id: int = 0,
        parent_id: int = 0,
        *,
        pin: bool = False,
    ) -> None:
        """Store the changes, and show that page of the panel."""
        place = _place(visit, channel_id, parent_id)
        layer = await self.services.configuration.configure(
            visit.caller, place, changes, categories=_categories(visit), pin=pin
        )
        await visit.update(await self._screen(visit, layer, page))

    async def _screen(
        self, visit: Visit, layer: Layer, page: str = "", number: int = 0, notice: str | None = None
    ) -> Screen:
        words = visit.words_under(layer.settings)  # which may have just renamed the chips
        if page == "channels":
            return views.channels_page(words, layer, number)
        if page == "moderators":
            return views.moderators_page(words, layer)
        player_ev = None
        if page in ("", "rules"):
            player_ev = await self.services.coach.player_ev(layer.settings.rules)
        if page in views.FORM_PAGES:
            return views.form_page(words, layer, page, player_ev)
        shop = await self.services.shop.storefront(visit.caller)
        return views.overview(words, layer, visit.place, player_ev, shop, notice)


def _picked(visit: Visit) -> int:
    """0 if the menu was cleared."""
    return int(visit.chosen[0]) if visit.chosen else 0


def _can_post(channel: discord.TextChannel) -> bool:
    return channel.permissions_for(channel.guild.me).send_messages


def _categories(visit: Visit) -> dict[int, int]:
    guild = visit.interaction.guild
    return {channel.id: channel.category_id or 0 for channel in guild.channels} if guild else {}


def _place(visit: Visit, channel_id: int, parent_id: int) -> Place:
    guild = visit.interaction.guild
    channel = guild.get_channel(parent_id or channel_id) if guild else None
    category_id = (channel.category_id or 0) if channel else 0
    return Place(visit.guild_id, channel_id, parent_id, category_id)


def _parent_of(channel: AnyChannel) -> int:
    return channel.parent_id if isinstance(channel, discord.app_commands.AppCommandThread) else 0


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(SettingsPanel(bot.services))
