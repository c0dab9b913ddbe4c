"""Slash commands get their names and descriptions from the catalogs, and are synced if changed."""

import logging
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where
from discord.http import Route

from bot.runtime.catalogs import FALLBACK, LANGUAGES, nearest_language, vocabulary
from bot.runtime.extensions import NameTaken
from bot.ui.i18n import translator_for

log = logging.getLogger(__name__)

Leaf: TypeAlias = app_commands.Command[Any, ..., Any]
AnyCommand: TypeAlias = Leaf | app_commands.Group

SLASH = discord.AppCommandType.chat_input

_COMPARED = (
    *("name", "description", "name_localizations", "description_localizations", "type"),
    *("required", "autocomplete", "choices", "min_value", "max_value", "min_length", "max_length"),
    *("channel_types", "default_member_permissions", "contexts", "integration_types", "nsfw"),
)
_UNSET = {"contexts": [0, 1, 2], "integration_types": [0]}
"""The values that Discord may report for these fields when a command leaves them unset."""
_OURS = "blackjack-bot"
"""The key in a command's `extras` that tells it from an extension's."""


class Tree(app_commands.CommandTree[Any]):
    """Keeps our commands, and their translations, whatever an extension adds."""

    def add_command(self, command: Any, /, **how: Any) -> None:
        root = getattr(command, "root_parent", None) or command
        if isinstance(root, app_commands.Command | app_commands.Group):
            known = self.get_command(root.name)
            if is_ours(known) and not is_ours(root):
                raise NameTaken(f"the command /{root.name}", root.module or "")
        super().add_command(command, **how)

    async def set_translator(self, translator: app_commands.Translator | None) -> None:
        await super().set_translator(CommandTranslator(translator))


def is_ours(command: AnyCommand | app_commands.ContextMenu | None) -> bool:
    return command is not None and _OURS in command.extras


def _as_ours() -> dict[str, Any]:
    """Each of ours is kept to servers, since the tree's defaults would bind extensions too."""
    return {
        "description": "…",
        "allowed_contexts": app_commands.AppCommandContext(guild=True),
        "allowed_installs": app_commands.AppInstallationType(guild=True),
        "extras": {_OURS: True},
    }


def new_command(callback: Any, name: str, completers: Mapping[str, Any]) -> Leaf:
    command: Leaf = app_commands.Command(name=name, callback=callback, **_as_ours())
    for option, completer in completers.items():
        command.autocomplete(option)(completer)
    return command


def new_group(name: str) -> app_commands.Group:
    group = app_commands.Group(name=name, **_as_ours())
    group.description = translator_for(FALLBACK)(f"{key_of(group)}.about")
    return group


def key_of(command: AnyCommand) -> str:
    return f"command.{command.qualified_name.replace(' ', '.')}"


def typed_name(command: AnyCommand, language: str) -> str:
    """The command as a member types it in their language: `/blackjack bet`."""
    if not is_ours(command):
        return f"/{command.qualified_name}"
    before = f"{typed_name(command.parent, language)} " if command.parent else "/"
    return before + vocabulary(language).get(f"{key_of(command)}.name", command.name)


def leaves(tree: app_commands.CommandTree[Any]) -> Iterator[Leaf]:
    """The commands that can be typed."""
    return (c for c in tree.walk_commands() if isinstance(c, app_commands.Command))


def describe(command: Leaf) -> None:
    """Gives the command its descriptions. Call this after adding the command to its group."""
    english = translator_for(FALLBACK)
    command.description = english(f"{key_of(command)}.about")
    options = {
        option.name: app_commands.locale_str(english(f"{key_of(command)}.{option.name}_about"))
        for option in command.parameters
    }
    app_commands.describe(**options)(command)
    choices = {o.name: [_choice(each.value) for each in o.choices] for o in command.parameters}
    app_commands.choices(**{name: each for name, each in choices.items() if each})(command)


def _choice(value: Any) -> app_commands.Choice[Any]:
    """A translator is not told whose choice it is, so its name carries its key."""
    key = f"choice.{value}"
    name = app_commands.locale_str(translator_for(FALLBACK)(key), **{_OURS: key})
    return app_commands.Choice(name=name, value=value)


class CommandTranslator(app_commands.Translator):
    """Ours come from the catalogs, and the rest from an extension's translator, if there is one."""

    def __init__(self, theirs: app_commands.Translator | None = None) -> None:
        self._theirs = theirs or app_commands.Translator()

    async def load(self) -> None:
        await self._theirs.load()

    async def unload(self) -> None:
        await self._theirs.unload()

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language, subject = nearest_language(locale.value), context.data
        if _OURS in string.extras:
            return None if language == FALLBACK else vocabulary(language).get(string.extras[_OURS])
        command = subject.command if isinstance(subject, app_commands.Parameter) else subject
        if not (
            isinstance(command, app_commands.Command | app_commands.Group) and is_ours(command)
        ):
            return await self._theirs.translate(string, locale, context)
        if language == FALLBACK:
            return None
        is_name = context.location in (Where.command_name, Where.group_name, Where.parameter_name)
        part = "name" if is_name else "about"
        if isinstance(subject, app_commands.Parameter):
            return vocabulary(language).get(f"{key_of(subject.command)}.{subject.name}_{part}")
        return vocabulary(language).get(f"{key_of(command)}.{part}")


def mentions_of(tree: Tree, ids: Mapping[str, int]) -> dict[str, str]:
    """Each command's mention, by its name in each language. `ids` are by top-level name."""
    return {
        typed_name(command, language): f"</{command.qualified_name}:{ids[root]}>"
        for command in leaves(tree)
        if (root := (command.root_parent or command).name) in ids
        for language in LANGUAGES
    }


async def sync_if_changed(tree: Tree, guild: discord.Guild | None = None) -> dict[str, int]:
    """Gives the slash commands' ids. Only an extension has commands for one `guild`."""
    assert tree.translator
    commands = tree.get_commands(guild=guild)
    wanted = [await command.get_translated_payload(tree, tree.translator) for command in commands]
    registered = await _registered(tree.client, guild)
    if _by_name(wanted) == _by_name(registered):
        return {c["name"]: int(c["id"]) for c in registered if c["type"] == SLASH.value}
    synced = await tree.sync(guild=guild)
    log.info("Told Discord about %d commands", len(synced))
    return {command.name: command.id for command in synced if command.type is SLASH}


async def fetch_ids(tree: Tree) -> dict[str, int]:
    return {each.name: each.id for each in await tree.fetch_commands() if each.type is SLASH}


async def _registered(client: discord.Client, guild: discord.Guild | None) -> list[dict[str, Any]]:
    """Past the public API: `fetch_commands` cannot ask for translations, which also change."""
    where = f"/guilds/{guild.id}" if guild else ""
    route = Route("GET", f"/applications/{client.application_id}{where}/commands")
    commands: list[dict[str, Any]] = await client.http.request(
        route, params={"with_localizations": "true"}
    )
    return commands


def _by_name(commands: list[dict[str, Any]]) -> dict[tuple[int, str], Any]:
    return {(each["type"], each["name"]): _UNSET | _essence(each) for each in commands}


def _essence(command: dict[str, Any]) -> dict[str, Any]:
    """Discord leaves out what is empty, adds fields of its own, and sends permissions as text."""
    given = {field: command.get(field) for field in _COMPARED}
    kept: dict[str, Any] = {f: v for f, v in given.items() if v or type(v) in (int, float)}
    if "default_member_permissions" in kept:
        kept["default_member_permissions"] = int(kept["default_member_permissions"])
    if "channel_types" in kept:
        kept["channel_types"] = sorted(kept["channel_types"])
    if "choices" in kept:
        kept["choices"] = [(choice["value"], _essence(choice)) for choice in kept["choices"]]
    return kept | {"options": [_essence(option) for option in command.get("options") or ()]}
