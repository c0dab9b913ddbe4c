"""Loads the cogs, puts their commands in the tree, and sends each click to its handler."""

import inspect
import pkgutil
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

import discord
from discord import app_commands
from discord.ext import commands

from bot.cog import Cog, Handler
from bot.refusal import Refusal
from bot.services import Services
from bot.tables.table import SHARED
from bot.ui.commands import Translator, describe
from bot.ui.components import ID_PREFIX
from bot.ui.visit import Visit

_GROUPS = ("blackjack", "privacy", "casino")
_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _Route(NamedTuple):
    cog: Cog
    handler: Handler
    readers: list[Callable[[str], object]]
    """The types of the handler's parameters."""


class Router:
    def __init__(self, services: Services) -> None:
        self._interactions = services.interactions
        self._routes: dict[str, _Route] = {}

    async def install(self, bot: commands.AutoShardedBot) -> None:
        groups = {name: app_commands.Group(name=name, description="…") for name in _GROUPS}
        for extension in pkgutil.walk_packages(import_module("cogs").__path__, "cogs."):
            if not extension.ispkg:
                await bot.load_extension(extension.name)
        for cog in bot.cogs.values():
            assert isinstance(cog, Cog)
            for _, handler in inspect.getmembers(cog, lambda member: hasattr(member, "click")):
                for name in handler.click:
                    self._routes[name] = _Route(cog, handler, _readers(handler))
            # discord.py has no way for several cogs to declare one group.
            for command in cog.get_app_commands() if cog.group else ():
                bot.tree.remove_command(command.name)
                groups[str(cog.group)].add_command(command)
        for group in groups.values():
            bot.tree.add_command(group)
        describe(bot.tree)
        await bot.tree.set_translator(Translator())
        bot.tree.error(self._on_tree_error)

    async def route(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CLICKS:
            await self._interactions.serve(interaction, self._click)

    async def _click(self, visit: Visit) -> None:
        data: Any = visit.interaction.data
        try:
            click, _, slot = data["custom_id"].partition("@")
            name, *parts = click.removeprefix(f"{ID_PREFIX}:").split(":")
            visit.table_slot = int(slot or SHARED)
            cog, handler, readers = self._routes[name]
            arguments = [read(part) for read, part in zip(readers, parts, strict=True)]
        except (KeyError, ValueError):
            raise Refusal("unknown_button") from None
        if visit.table_slot > 0 and visit.table_slot != visit.user_id:
            raise Refusal("not_your_table")
        await cog.run(visit, partial(handler, visit, *arguments))

    async def _on_tree_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """No handler was reached: Discord's copy of a command differs from ours."""

        async def fail(visit: Visit) -> None:
            raise error

        await self._interactions.serve(interaction, fail)


def _readers(handler: Handler) -> list[Callable[[str], object]]:
    _, *parameters = inspect.signature(handler).parameters.values()
    return [parameter.annotation for parameter in parameters]
