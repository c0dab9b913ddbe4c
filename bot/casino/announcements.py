"""Public messages waiting to be posted.

Each is stored in the transaction that causes it, so a crash loses none and a rollback posts none.
The row is deleted once the message is posted.
"""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from bot.casino.settings.layers import load_settings
from bot.runtime.caller import Member, Place
from bot.store.base import Row, Tx, placeholders
from bot.store.guilds import register_guild


class Announcement(NamedTuple):
    id: int
    channel_id: int
    kind: str
    language: str
    at: int
    members: list[Member]
    """Stored apart from `facts`, so that they can be found when a member deletes their data."""
    facts: dict[str, Any]


class AnnouncementSaved(NamedTuple):
    channel_id: int


_SELECT = f"SELECT {', '.join(Announcement._fields)} FROM announcements WHERE guild_id = ?"


def _decode(row: Row) -> Announcement:
    number, channel_id, kind, language, at, members, facts = row
    named = [Member(*member) for member in json.loads(members)]
    return Announcement(number, channel_id, kind, language, at, named, json.loads(facts))


async def announce(
    tx: Tx,
    place: Place,
    kind: str,
    language: str,
    now: float,
    /,
    members: Sequence[Member] = (),
    **facts: object,
) -> None:
    """Store a message for a channel, in `language` unless its settings name another."""
    tx.note(AnnouncementSaved(place.channel_id))
    language = (await load_settings(tx, place)).language or language
    await register_guild(tx, place.guild_id)
    await tx.insert_many(
        "announcements (guild_id, channel_id, kind, language, at, members, facts)",
        [(*place[:2], kind, language, int(now), json.dumps(members), json.dumps(facts))],
    )


async def guilds_with_announcements(tx: Tx) -> list[int]:
    return await tx.column("SELECT DISTINCT guild_id FROM announcements")


async def next_announcement(
    tx: Tx, guild_id: int, except_in: Collection[int] = ()
) -> Announcement | None:
    """Return the oldest announcement that is not for a channel in `except_in`."""
    others = f"AND channel_id NOT IN ({placeholders(len(except_in))})" if except_in else ""
    row = await tx.one(f"{_SELECT} {others} ORDER BY id LIMIT 1", guild_id, *except_in)
    return _decode(row) if row else None


async def remove_announcement(tx: Tx, announcement_id: int) -> None:
    await tx.run("DELETE FROM announcements WHERE id = ?", announcement_id)


async def drop_announcements(tx: Tx, guild_id: int, channel_id: int, up_to: float) -> None:
    """Give up on a channel's announcements that were made by the time `up_to`."""
    await tx.run(
        "DELETE FROM announcements WHERE guild_id = ? AND channel_id = ? AND at <= ?",
        *(guild_id, channel_id, int(up_to)),
    )


async def announcements_naming(tx: Tx, guild_id: int, user_id: int) -> list[Announcement]:
    waiting = map(_decode, await tx.all(f"{_SELECT} ORDER BY id", guild_id))
    return [each for each in waiting if any(member.id == user_id for member in each.members)]


async def anonymize_announcements(tx: Tx, guild_id: int, user_id: int, anonymous_id: int) -> None:
    for each in await announcements_naming(tx, guild_id, user_id):
        members = [Member(anonymous_id, "") if one.id == user_id else one for one in each.members]
        await tx.defer(
            "UPDATE announcements SET members = ? WHERE id = ?", json.dumps(members), each.id
        )
