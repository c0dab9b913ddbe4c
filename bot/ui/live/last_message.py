"""Keeps a channel's `last_message_id` as its latest interaction gave it.

discord.py gives an interaction its cached channel and drops the one that Discord sent. Without the
intent for messages, the cached id is that of the bot's start. No public hook sees the payload, so
this wraps the parser. `tests/wire/test_quiet_table.py` guards it.
"""

from typing import Any

import discord

_EVENT = "INTERACTION_CREATE"


def keep_last_message_ids(client: discord.Client) -> None:
    parsers = client._connection.parsers
    parse = parsers[_EVENT]

    def parse_interaction(data: Any) -> None:
        sent, guild = data.get("channel"), client.get_guild(int(data.get("guild_id") or 0))
        cached: Any = sent and guild and guild.get_channel_or_thread(int(sent["id"]))
        if hasattr(cached, "last_message_id"):
            cached.last_message_id = int(sent.get("last_message_id") or 0) or None
        parse(data)

    parsers[_EVENT] = parse_interaction
