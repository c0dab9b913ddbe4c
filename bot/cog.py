"""What the cogs share. Their handlers take a `Visit`, and raise a `Refusal` to say no."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, ClassVar, TypeAlias, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.caller import Member
from bot.game.rules import Rules
from bot.refusal import Refusal
from bot.services import Services
from bot.settings.layers import Settings
from bot.store.base import StoreError
from bot.ui.i18n import Words
from bot.ui.views.admin import MAX_REASON
from bot.ui.visit import Visit

Handler: TypeAlias = Callable[..., Coroutine[Any, Any, None]]
AnyChannel: TypeAlias = app_commands.AppCommandChannel | app_commands.AppCommandThread
"""As Discord sends it, so that one which is not in the cache can be named too."""
Reason: TypeAlias = app_commands.Range[str, 1, MAX_REASON]
H = TypeVar("H", bound=Handler)


class Cog(commands.Cog):
    group: ClassVar[str | None] = None
    """The command that its commands go under, as in `/blackjack bet`."""

    def __init__(self, services: Services) -> None:
        self.services = services

    def admit(self, visit: Visit) -> None:
        """Runs before every command, button and form of the cog."""

    async def words_here(self, visit: Visit) -> Words:
        """The member's language, with the name that this channel has for chips."""
        return visit.words_under(await self.services.cashier.settings(visit.place))

    async def settings_in_play(self, visit: Visit) -> Settings:
        """An open round keeps those that it was dealt under."""
        table = await self.services.tables.current(visit.caller)
        if table and table.open_round:
            return table.settings
        return await self.services.cashier.settings(visit.place)

    async def wallets_changed(self, visit: Visit, *user_ids: int) -> None:
        """A player with a hand open may now afford other moves."""
        with suppress(StoreError):  # the chips have moved, so there is nothing to apologise for
            for user_id in user_ids:
                await self.services.tables.refresh_buttons(visit.place, user_id)

    async def player_ev(self, rules: Rules) -> float | None:
        """None if the coach is too busy: a screen can do without it."""
        try:
            return await self.services.coach.player_ev(rules)
        except Refusal:
            return None


class AdminCog(Cog):
    group = "casino"

    def admit(self, visit: Visit) -> None:
        # A server can show /casino to anyone, and a panel outlives its owner's role.
        if not visit.interaction.permissions.manage_guild:
            raise Refusal("admins_only")


def command(name: str) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """A slash command. The handler's other parameters are its options."""

    def declare(handler: Handler) -> app_commands.Command[Any, ..., None]:
        @wraps(handler)
        async def callback(cog: Cog, interaction: discord.Interaction, **options: Any) -> None:
            async def handle(visit: Visit) -> None:
                cog.admit(visit)
                await handler(cog, visit, **options)

            await cog.services.error_handler.serve(interaction, handle)

        untyped: Any = callback  # discord.py reads the signature of `handler`
        return app_commands.command(name=name)(untyped)

    return declare


def click(name: str) -> Callable[[H], H]:
    """A button, menu or form. The handler's other parameters are the rest of its `custom_id`."""

    def declare(handler: H) -> H:
        handler.__dict__["click"] = name
        return handler

    return declare


def human(user: discord.User | discord.Member) -> Member:
    if user.bot:
        raise Refusal("not_for_bots")
    return Member(user.id, user.display_name)
