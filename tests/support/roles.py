"""Discord's side of giving roles, in memory, failing as a test or a seed says."""

from collections.abc import Callable
from enum import Enum, auto

from bot.features.roles.member_roles import MemberRole
from bot.features.roles.sync import NoAnswer
from bot.refusal import Refusal


class Reply(Enum):
    DONE = auto()
    REFUSED = auto()
    DROPPED = auto()
    """The request never arrives."""
    LOST = auto()
    """It is carried out, and the answer never arrives."""
    DONE_THEN_REFUSED = auto()
    """It is carried out, the answer is lost, and the library's own retry is refused."""


class FakeRoles:
    def __init__(self) -> None:
        self.held: set[tuple[int, int, int]] = set()
        """Of a server, a member and a role."""
        self.given: set[int] = set()
        """Those whose member had the role when a request to give it ended."""
        self.reply: Callable[[], Reply] = lambda: Reply.DONE

    def roles_of(self, guild_id: int, user_id: int) -> set[int]:
        return {role_id for *member, role_id in self.held if member == [guild_id, user_id]}

    def check(self, guild_id, offer, moderator_role) -> None:
        """What may be given is Discord's knowledge, and is tested against SimCord."""

    def problems(self, guild_id, offers, moderator_role) -> dict:
        return {}

    async def give(self, member_role: MemberRole) -> None:
        try:
            self._change(member_role, self.held.add)
        finally:
            if member_role[1:4] in self.held:
                self.given.add(member_role.id)

    async def take(self, member_role: MemberRole) -> None:
        self._change(member_role, self.held.discard)

    async def has(self, member_role: MemberRole) -> bool:
        if self.reply() in (Reply.DROPPED, Reply.LOST):
            raise NoAnswer
        return member_role[1:4] in self.held

    def _change(self, member_role: MemberRole, change: Callable) -> None:
        reply = self.reply()
        if reply not in (Reply.REFUSED, Reply.DROPPED):
            change(member_role[1:4])
        if reply in (Reply.DROPPED, Reply.LOST):
            raise NoAnswer
        if reply is not Reply.DONE:
            raise Refusal("role_refused")
