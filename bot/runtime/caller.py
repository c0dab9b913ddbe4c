"""Who is asking, and where."""

from typing import NamedTuple


class Place(NamedTuple):
    guild_id: int
    channel_id: int = 0
    """0 is the whole server."""
    parent_id: int = 0
    """A thread's channel, whose settings it inherits."""
    category_id: int = 0
    """The category of the channel, or of a thread's channel. Its settings are inherited too."""

    @property
    def channel_and_parent(self) -> tuple[int, int]:
        return self.channel_id, self.parent_id


class Member(NamedTuple):
    id: int
    name: str


class Caller(NamedTuple):
    place: Place
    member: Member
    language: str
    request: str
    """Names this one request, so that repeating it moves no chips."""
    joined_at: float = 0
    """When the member joined the server."""
    manages_server: bool = False
    """Without Manage Server, a moderator may not rule on a game that they are in."""
    roles: frozenset[int] = frozenset()

    @property
    def guild_id(self) -> int:
        return self.place.guild_id


def the_bot(guild_id: int, request: str, language: str = "") -> Caller:
    """The caller to log when the bot acts by itself. Its id is the server's, so no member's."""
    return Caller(Place(guild_id), Member(guild_id, "Blackjack"), language, request)
