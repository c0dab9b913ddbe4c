"""The settings panel."""

from typing import Any

import discord

from bot.casino.settings.changes import Changes
from bot.casino.settings.layers import Settings
from bot.client import BlackjackBot
from bot.client.cog import AdminCog, AnyChannel, click, command, confirms
from bot.features.admin.configuration import Layer
from bot.game.rules import PRESETS
from bot.refusal import Refusal
from bot.runtime.caller import Place
from bot.ui.channels import can_post, categories_of
from bot.ui.components import custom_id
from bot.ui.context import Context
from bot.ui.screen import Screen
from bot.ui.views import settings_panel as views
from bot.ui.views.confirm import confirmation
from bot.ui.views.settings import read_form, settings_form


class SettingsPanel(AdminCog):
    """Its buttons carry the channel and its parent: 0 and 0 for the whole server."""

    @command("settings")
    async def settings(self, ctx: Context, channel: AnyChannel | None = None) -> None:
        at = (channel.id, _parent_of(channel)) if channel else (0, 0)
        await ctx.send_private(await self._screen(ctx, await self._layer(ctx, *at)))

    @click("settings")
    async def switch(self, ctx: Context, channel_id: int, parent_id: int) -> None:
        await self.open_page(ctx, channel_id, parent_id, "", 0)

    @click("settings_for")
    async def pick_place(self, ctx: Context) -> None:
        channel_id = _picked(ctx)
        # An archived thread is not in the cache, so its parent is read from the click.
        data: Any = ctx.interaction.data
        channel = data["resolved"]["channels"][str(channel_id)] if channel_id else {}
        parent_id = int(channel["parent_id"]) if "thread_metadata" in channel else 0
        await self.switch(ctx, channel_id, parent_id)

    @click("settings_page")
    async def open_page(
        self, ctx: Context, channel_id: int, parent_id: int, page: str, number: int
    ) -> None:
        layer = await self._layer(ctx, channel_id, parent_id)
        await ctx.edit_message(await self._screen(ctx, layer, page, number))

    @click("edit")
    async def edit(self, ctx: Context, channel_id: int, parent_id: int, group: str) -> None:
        layer = await self._layer(ctx, channel_id, parent_id)
        tr, now = ctx.translator_with(layer.settings), self.services.clock.now()
        await ctx.send_modal(settings_form(tr, layer, group, now))

    @click("edited")
    async def edited(self, ctx: Context, channel_id: int, parent_id: int) -> None:
        changes = read_form(ctx.tr, ctx.changed)
        page = next(filter(None, map(views.page_with, ctx.entered)), "")
        await self._change(ctx, changes, page, channel_id, parent_id)

    @click("preset")
    async def preset(self, ctx: Context, channel_id: int, parent_id: int) -> None:
        rules = PRESETS[ctx.chosen[0]].as_dict()
        await self._change(ctx, rules, "rules", channel_id, parent_id, pin=bool(channel_id))

    @click("play_channels")
    async def play_channels(self, ctx: Context) -> None:
        changes = {"play_channels": tuple(map(int, ctx.chosen)), "play_suspended": False}
        await self._change(ctx, changes, "channels")

    @click("play_everywhere")
    async def play_everywhere(self, ctx: Context) -> None:
        await self._change(ctx, {"play_channels": (), "play_suspended": False}, "channels")

    @click("moderator_role")
    async def moderator_role(self, ctx: Context) -> None:
        await self._require_fit_for_moderators(ctx, role_id := _picked(ctx))
        if holders := await self.services.shop.holders(ctx.guild_id, role_id):
            tr, click = ctx.tr, custom_id("moderator_role_now", role_id)
            question = tr("settings.moderators_bought", role=role_id, count=holders)
            self.services.interactions.confirmations.ask_again(ctx)
            label, cancel = tr("settings.name_anyway"), custom_id("same_moderators")
            await ctx.edit_message(confirmation(tr, question, label, click, cancel))
        else:
            await self._change(ctx, {"moderator_role": role_id}, "moderators")

    @click("same_moderators")
    async def keep_moderators(self, ctx: Context) -> None:
        self.services.interactions.confirmations.cancel(ctx)
        await self.open_page(ctx, 0, 0, "moderators", 0)

    @click("moderator_role_now")
    @confirms
    async def name_moderators_anyway(self, ctx: Context, role_id: int) -> None:
        await self._require_fit_for_moderators(ctx, role_id)
        await self._change(ctx, {"moderator_role": role_id}, "moderators")

    async def _require_fit_for_moderators(self, ctx: Context, role_id: int) -> None:
        if role_id == ctx.guild_id:
            raise Refusal("role_is_everyone")
        listed = (await self.services.shop.storefront(ctx.caller)).offers
        if any(offer.role_id == role_id for offer in listed):
            raise Refusal("role_is_moderator", role=role_id)

    @click("log_channel")
    async def log_channel(self, ctx: Context) -> None:
        channel = self.services.client.get_channel(channel_id := _picked(ctx))
        if isinstance(channel, discord.TextChannel) and not can_post(channel):
            raise Refusal("cannot_post", where=channel_id)
        await self._change(ctx, {"log_channel": channel_id}, "moderators")

    @click("reset")
    async def ask_reset(self, ctx: Context, channel_id: int, parent_id: int) -> None:
        tr, click = ctx.tr, custom_id("reset_now", channel_id, parent_id)
        question = tr("settings.reset_question", where=channel_id)
        if not channel_id:
            question += "\n" + tr("settings.reset_details", days=Settings().min_account_days)
        self.services.interactions.confirmations.ask_again(ctx)
        label, cancel = tr("settings.reset_button"), custom_id("no_reset", channel_id, parent_id)
        await ctx.edit_message(confirmation(tr, question, label, click, cancel))

    @click("no_reset")
    async def cancel_reset(self, ctx: Context, channel_id: int, parent_id: int) -> None:
        is_certain = self.services.interactions.confirmations.cancel(ctx)
        layer = await self._layer(ctx, channel_id, parent_id)
        notice = ctx.tr("notice.cancelled") if is_certain else None
        await ctx.edit_message(await self._screen(ctx, layer, notice=notice))

    @click("reset_now")
    @confirms
    async def reset(self, ctx: Context, channel_id: int, parent_id: int) -> None:
        await self._change(ctx, None, "", channel_id, parent_id)

    async def _layer(self, ctx: Context, channel_id: int, parent_id: int) -> Layer:
        return await self.services.configuration.layer(_place(ctx, channel_id, parent_id))

    async def _change(
        self,
        ctx: Context,
        changes: Changes | None,
        page: str,
        channel_id: int = 0,
        parent_id: int = 0,
        *,
        pin: bool = False,
    ) -> None:
        """Store the changes, and show that page of the panel."""
        place = _place(ctx, channel_id, parent_id)
        layer = await self.services.configuration.configure(
            ctx.caller, place, changes, categories=categories_of(ctx.interaction.guild), pin=pin
        )
        await ctx.edit_message(await self._screen(ctx, layer, page))

    async def _screen(
        self, ctx: Context, layer: Layer, page: str = "", number: int = 0, notice: str | None = None
    ) -> Screen:
        tr = ctx.translator_with(layer.settings)  # which may have just renamed the chips
        if page == "channels":
            return views.channels_page(tr, layer, number)
        if page == "moderators":
            return views.moderators_page(tr, layer)
        player_ev = None
        if page in ("", "rules"):
            player_ev = await self.services.coach.player_ev(layer.settings.rules)
        if page in views.FORM_PAGES:
            return views.form_page(tr, layer, page, player_ev)
        shop = await self.services.shop.storefront(ctx.caller)
        return views.overview(tr, layer, ctx.place, player_ev, shop, notice)


def _picked(ctx: Context) -> int:
    """0 if the menu was cleared."""
    return int(ctx.chosen[0]) if ctx.chosen else 0


def _place(ctx: Context, channel_id: int, parent_id: int) -> Place:
    guild = ctx.interaction.guild
    channel = guild.get_channel(parent_id or channel_id) if guild else None
    category_id = (channel.category_id or 0) if channel else 0
    return Place(ctx.guild_id, channel_id, parent_id, category_id)


def _parent_of(channel: AnyChannel) -> int:
    return channel.parent_id if isinstance(channel, discord.app_commands.AppCommandThread) else 0


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(SettingsPanel(bot.services))
