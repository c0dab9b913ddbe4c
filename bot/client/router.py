"""Puts our cogs' commands in the tree, and sends each of our clicks to its handler."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino.tables.table import SHARED
from bot.client.cog import Cog, Handler
from bot.client.services import Services
from bot.refusal import Refusal
from bot.runtime import extensions
from bot.ui.commands import Leaf, Tree, describe, is_ours, new_command, new_group
from bot.ui.components import ID_PREFIX
from bot.ui.context import Context
from bot.ui.modal_ids import unstamped

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _Route(NamedTuple):
    cog: Cog
    handler: Handler
    readers: list[Callable[[str], object]]
    """The types of the handler's parameters."""


class Router:
    """Routes for our own cogs only. Any other cog is left to discord.py."""

    def __init__(self, services: Services, tree: Tree) -> None:
        self._interactions = services.interactions
        self._tree = tree
        self._routes: dict[str, _Route] = {}
        self._commands: dict[Cog, list[Leaf]] = {}
        self._names: set[str] = set()
        """Every top-level name that has been ours, since Discord may still offer the command."""
        tree.error(self._on_tree_error)

    async def install(self, bot: commands.AutoShardedBot) -> None:
        await self._tree.set_translator(None)
        await extensions.load_ours(bot)

    def add(self, cog: Cog) -> None:
        """Registers the cog's commands and clicks. After a failure, `remove` undoes that."""
        for handler in _marked(cog, "click"):
            for name in handler.click:
                if name in self._routes:
                    owner = self._routes[name].cog.qualified_name
                    raise ValueError(f"The click {name!r} already has a handler, in {owner}")
                self._routes[name] = _Route(cog, handler, _readers(handler))
        added = self._commands[cog] = []
        for handler in _marked(cog, "command"):
            command = new_command(handler, *handler.command)
            (self._group(cog.group) if cog.group else self._tree).add_command(command)
            added.append(command)
            describe(command)
            self._names.add(cog.group or command.name)

    def remove(self, cog: Cog) -> None:
        self._routes = {name: each for name, each in self._routes.items() if each.cog is not cog}
        for command in self._commands.pop(cog, ()):
            group = command.parent
            if group:
                group.remove_command(command.name)
            root = group or command
            if not (group and group.commands) and self._tree.get_command(root.name) is root:
                self._tree.remove_command(root.name)

    def _group(self, name: str) -> app_commands.Group:
        """discord.py has no way for several cogs to declare one group."""
        group = self._tree.get_command(name)
        if not isinstance(group, app_commands.Group):
            group = new_group(name)
            self._tree.add_command(group)
        return group

    async def route(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        if interaction.type in _CLICKS and data["custom_id"].startswith(f"{ID_PREFIX}:"):
            await self._interactions.serve(interaction, self._click)

    async def _click(self, ctx: Context) -> None:
        data: Any = ctx.interaction.data
        try:
            click, _, slot = unstamped(data["custom_id"]).partition("@")
            name, *parts = click.removeprefix(f"{ID_PREFIX}:").split(":")
            ctx.table_slot = int(slot or SHARED)
            cog, handler, readers = self._routes[name]
            arguments = [read(part) for read, part in zip(readers, parts, strict=True)]
        except (KeyError, ValueError):
            raise Refusal("unknown_button") from None
        if ctx.table_slot > 0 and ctx.table_slot != ctx.user_id:
            raise Refusal("not_your_table")
        await cog.run(ctx, partial(handler, ctx, *arguments))

    async def _on_tree_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Our commands fail here only if Discord's copy differs, so that no handler ran."""
        data: Any = interaction.data
        command = interaction.command
        if not (is_ours(command) if command else data["name"] in self._names):
            await app_commands.CommandTree.on_error(self._tree, interaction, error)
            return

        async def fail(ctx: Context) -> None:
            raise error

        await self._interactions.serve(interaction, fail)


def _marked(cog: Cog, mark: str) -> list[Any]:
    """The cog's methods that have this decorator, in the order in which they are written."""
    members = {name: m for base in reversed(type(cog).__mro__) for name, m in vars(base).items()}
    return [getattr(cog, name) for name, member in members.items() if hasattr(member, mark)]


def _readers(handler: Handler) -> list[Callable[[str], object]]:
    _, *parameters = inspect.signature(handler).parameters.values()
    return [parameter.annotation for parameter in parameters]
