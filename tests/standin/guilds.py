"""A server's roles, channels and members."""

from collections import defaultdict
from dataclasses import dataclass, field

from discord import ChannelType, Permissions

from tests.standin import payloads
from tests.standin.faults import Rejection

BOT_POSITION = 100


@dataclass
class Role:
    name: str
    permissions: int = 0
    position: int = 1
    """The bot can give those below `BOT_POSITION`."""
    managed: bool = False
    id: int = field(default_factory=payloads.snowflake)

    @property
    def payload(self) -> dict:
        return vars(self) | {"id": str(self.id), "permissions": str(self.permissions)}


@dataclass
class Channel:
    guild_id: int
    type: ChannelType = ChannelType.text
    parent_id: int | None = None
    id: int = field(default_factory=payloads.snowflake)
    allowed: dict[int, int] = field(default_factory=dict)
    """The permissions that it gives to roles, by their ids."""
    is_hidden: bool = False
    """From the bot, which is then sent a placeholder for its name and its overwrites."""

    @property
    def payload(self) -> dict:
        overwrites = [
            {"id": str(role_id), "type": 0, "allow": str(allow), "deny": "0"}
            for role_id, allow in self.allowed.items()
        ]
        parent = self.parent_id and str(self.parent_id)
        own = {"type": self.type.value, "parent_id": parent, "permission_overwrites": overwrites}
        if self.is_hidden:
            deny = str(Permissions(view_channel=True).value)
            closed = {"id": str(self.guild_id), "type": 0, "allow": "0", "deny": deny}
            own |= {"name": "___hidden___", "flags": 1 << 17, "permission_overwrites": [closed]}
        return payloads.channel(self.guild_id, self.id) | own


class Guild:
    def __init__(self, guild_id: int) -> None:
        self.id = guild_id
        self.system_channel_id: int | None = None
        self.has_bot = True
        """False where the commands were installed without the `bot` scope."""
        self.requires_2fa = False
        self.bots_owner_has_2fa = False
        self.bot_role = Role("Dealer", payloads.BOT_PERMISSIONS, BOT_POSITION, managed=True)
        everyone = Role("@everyone", payloads.MEMBER_PERMISSIONS, 0, id=guild_id)
        self.roles = {role.id: role for role in (everyone, self.bot_role)}
        self.channels: dict[int, Channel] = {}
        self.names = {payloads.APPLICATION_ID: "Dealer"}
        """Of the members, by id."""
        self.roles_of: defaultdict[int, set[int]] = defaultdict(set)
        self.roles_of[payloads.APPLICATION_ID].add(self.bot_role.id)

    @property
    def payload(self) -> dict:
        return payloads.guild(self.id) | {
            "system_channel_id": self.system_channel_id and str(self.system_channel_id),
            "mfa_level": int(self.requires_2fa),
            "roles": [role.payload for role in self.roles.values()],
            "members": [self.member(payloads.APPLICATION_ID) | {"user": payloads.BOT_USER}],
            "channels": [channel.payload for channel in self.channels.values()],
        }

    @property
    def app_permissions(self) -> int:
        if self.has_bot:
            return self.bot_role.permissions | payloads.MEMBER_PERMISSIONS
        return Permissions(embed_links=True, attach_files=True, external_emojis=True).value

    def member(self, user_id: int) -> dict:
        if user_id not in self.names:
            raise Rejection(404, 10007, "Unknown Member")
        return payloads.member(user_id, self.names[user_id], self.roles_of.get(user_id, ()))

    def set_role(self, user_id: int, role_id: int, *, held: bool) -> None:
        self.member(user_id)
        if not (role := self.roles.get(role_id)):
            raise Rejection(404, 10011, "Unknown Role")
        may_manage = Permissions(self.bot_role.permissions).manage_roles
        if not may_manage or role.managed or role.position >= self.bot_role.position:
            raise Rejection(403, 50013, "Missing Permissions")
        if self.requires_2fa and not self.bots_owner_has_2fa:
            raise Rejection(403, 60003, "Two factor is required for this operation")
        (self.roles_of[user_id].add if held else self.roles_of[user_id].discard)(role_id)
