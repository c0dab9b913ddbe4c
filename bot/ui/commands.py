"""Slash commands get their names and descriptions from the catalogs, and are synced if changed."""

import logging
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where
from discord.http import Route

from bot.ui.i18n import FALLBACK, LANGUAGES, Words, catalog, words_for

log = logging.getLogger(__name__)

Tree: TypeAlias = app_commands.CommandTree[Any]
Leaf: TypeAlias = app_commands.Command[Any, ..., Any]
AnyCommand: TypeAlias = Leaf | app_commands.Group

_COMPARED = (
    *("name", "description", "name_localizations", "description_localizations", "type"),
    *("required", "autocomplete", "choices", "min_value", "max_value", "min_length", "max_length"),
    *("channel_types", "default_member_permissions", "contexts", "integration_types"),
)


def key_of(command: AnyCommand) -> str:
    return f"command.{command.qualified_name.replace(' ', '.')}"


def typed_name(command: AnyCommand, words: Words) -> str:
    """As a member types it in their language: `/blackjack bet`."""
    before = f"{typed_name(command.parent, words)} " if command.parent else "/"
    return before + words(f"{key_of(command)}.name")


def leaves(tree: Tree) -> Iterator[Leaf]:
    """The commands that can be typed."""
    return (c for c in tree.walk_commands() if isinstance(c, app_commands.Command))


def describe(tree: Tree) -> None:
    english = words_for(FALLBACK)
    for command in tree.walk_commands():
        command.description = english(f"{key_of(command)}.about")
    for command in leaves(tree):
        options = {
            option.name: app_commands.locale_str(english(f"{key_of(command)}.{option.name}_about"))
            for option in command.parameters
        }
        app_commands.describe(**options)(command)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language, subject = words_for(locale.value).language, context.data
        if language == FALLBACK:
            return None
        is_name = context.location in (Where.command_name, Where.group_name, Where.parameter_name)
        part = "name" if is_name else "about"
        if isinstance(subject, app_commands.Parameter):
            return catalog(language).get(f"{key_of(subject.command)}.{subject.name}_{part}")
        assert isinstance(subject, app_commands.Command | app_commands.Group)
        return catalog(language).get(f"{key_of(subject)}.{part}")


def mentions_of(tree: Tree, ids: Mapping[str, int]) -> dict[str, str]:
    """By each language's name for a command. `ids` are by the name of the top-level command."""
    return {
        typed_name(command, words_for(language)): f"</{command.qualified_name}:{ids[root]}>"
        for command in leaves(tree)
        if (root := (command.root_parent or command).name) in ids
        for language in LANGUAGES
    }


async def sync_if_changed(tree: Tree) -> dict[str, int]:
    """Gives the commands' ids."""
    assert tree.translator
    ours = [await c.get_translated_payload(tree, tree.translator) for c in tree.get_commands()]
    registered = await _registered(tree.client)
    if _by_name(ours) == _by_name(registered):
        return {command["name"]: int(command["id"]) for command in registered}
    synced = await tree.sync()
    log.info("Told Discord about %d commands", len(synced))
    return {command.name: command.id for command in synced}


async def fetch_ids(tree: Tree) -> dict[str, int]:
    return {command.name: command.id for command in await tree.fetch_commands()}


async def _registered(client: discord.Client) -> list[dict[str, Any]]:
    """Past the public API: `fetch_commands` cannot ask for translations, which also change."""
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    commands: list[dict[str, Any]] = await client.http.request(
        route, params={"with_localizations": "true"}
    )
    return commands


def _by_name(commands: list[dict[str, Any]]) -> dict[str, Any]:
    return {command["name"]: _essence(command) for command in commands}


def _essence(command: dict[str, Any]) -> dict[str, Any]:
    """Discord leaves out what is empty, adds fields of its own, and sends permissions as text."""
    kept = {field: command[field] for field in _COMPARED if command.get(field)}
    if "default_member_permissions" in kept:
        kept["default_member_permissions"] = int(kept["default_member_permissions"])
    if "channel_types" in kept:
        kept["channel_types"] = sorted(kept["channel_types"])
    if "choices" in kept:
        kept["choices"] = [(choice["value"], _essence(choice)) for choice in kept["choices"]]
    return kept | {"options": [_essence(option) for option in command.get("options") or ()]}
