"""The objects that Discord sends, with the fields that discord.py reads."""

from collections.abc import Iterable
from itertools import count

from tests.support.clock import NOON

APPLICATION_ID = 900_000_000_000_000_001
JOINED_AT = "2025-01-01T00:00:00+00:00"
EVERY_PERMISSION = 2**50 - 1
MEMBER_PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 31
"""View Channel, Send Messages and Use Application Commands."""
BOT_PERMISSIONS = MEMBER_PERMISSIONS | 1 << 28 | 1 << 38
"""Also Manage Roles and Send Messages in Threads."""
MAX_FILE_BYTES = 10 * 2**20

_DISCORD_EPOCH_MS = 1_420_070_400_000
_serial = count()


def snowflake(days_ago: float = 0) -> int:
    made_ms = int((NOON - days_ago * 86_400) * 1000)
    return (made_ms - _DISCORD_EPOCH_MS) << 22 | next(_serial) % 2**22


def user(user_id: int, name: str) -> dict:
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT_USER = user(APPLICATION_ID, "Dealer") | {"bot": True}


def member(user_id: int, name: str, role_ids: Iterable[int]) -> dict:
    return {
        "user": user(user_id, name),
        "roles": list(map(str, role_ids)),
        "joined_at": JOINED_AT,
        "flags": 0,
    }


def application() -> dict:
    return {
        "id": str(APPLICATION_ID),
        "name": "Dealer",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(APPLICATION_ID + 1, "owner"),
        "verify_key": "",
        "flags": 0,
    }


def guild(guild_id: int) -> dict:
    return {
        "id": str(guild_id),
        "name": "Casino",
        "unavailable": False,
        "owner_id": str(APPLICATION_ID + 1),
        "member_count": 2,
    }


def channel(guild_id: int, channel_id: int) -> dict:
    return {
        "id": str(channel_id),
        "guild_id": str(guild_id),
        "type": 0,
        "name": "blackjack",
        "position": 0,
        "bitrate": 64_000,  # these two are read for voice channels
        "user_limit": 0,
    }


def empty_message(channel_id: int) -> dict:
    return {
        "id": str(snowflake()),
        "channel_id": str(channel_id),
        "author": BOT_USER,
        "type": 0,
        "content": "",
        "components": [],
        "flags": 0,
        "timestamp": JOINED_AT,
        "edited_timestamp": None,
        "attachments": [],
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
    }


def stored_command(sent: dict, command_id: str) -> dict:
    """As it comes back: with ids and defaults added, and without options' empty fields."""
    permissions = sent.get("default_member_permissions")
    return {
        "name_localizations": None,
        "description_localizations": None,
        **_without_defaults(sent),
        "id": command_id,
        "application_id": str(APPLICATION_ID),
        "version": str(snowflake()),
        "default_member_permissions": None if permissions is None else str(permissions),
        "dm_permission": sent.get("dm_permission", True),
        "contexts": sent.get("contexts"),
        "integration_types": sent.get("integration_types") or [0],
        "nsfw": sent.get("nsfw", False),
    }


def _without_defaults(option: dict) -> dict:
    kept = {key: value for key, value in option.items() if value is not False and value != []}
    if "options" in kept:
        kept["options"] = list(map(_without_defaults, kept["options"]))
    return kept


def without_localizations(value):
    if isinstance(value, list):
        return list(map(without_localizations, value))
    if isinstance(value, dict):
        kept = (key for key in value if not key.endswith("_localizations"))
        return {key: without_localizations(value[key]) for key in kept}
    return value


def characters_in(command: dict) -> int:
    """As Discord counts them for its limit: each text in the language where it is longest."""
    own = sum(
        max(map(len, [str(command[key]), *(command.get(f"{key}_localizations") or {}).values()]))
        for key in ("name", "description", "value")
        if key in command
    )
    return own + sum(map(characters_in, [*command.get("options", ()), *command.get("choices", ())]))
