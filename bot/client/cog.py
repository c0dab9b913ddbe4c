"""What the cogs share. Their handlers take a `Context`, and raise a `Refusal` to say no."""

from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial, wraps
from typing import Any, ClassVar, Literal, TypeAlias, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino.bank.amounts import Amount
from bot.casino.bank.ledger import MAX_REASON
from bot.casino.bank.wallet import find_wallet
from bot.casino.settings.layers import Settings
from bot.casino.tables.table import Table
from bot.client.services import Services
from bot.features.schedule.dates import MAX_TYPED, DateReader
from bot.refusal import Refusal
from bot.runtime.caller import Member
from bot.store.base import StoreError
from bot.ui.context import Context
from bot.ui.i18n import Translator
from bot.ui.views.date_suggestions import date_suggestions
from bot.ui.views.short import SHORT_REFUSALS, exchange_offer

Handler: TypeAlias = Callable[..., Coroutine[Any, Any, None]]
Suggester: TypeAlias = Callable[[Any, Context, str], Awaitable[dict[str, str]]]
"""A cog's method that gives labels by value, for what has been typed in an option so far."""
AnyChannel: TypeAlias = app_commands.AppCommandChannel | app_commands.AppCommandThread
"""A channel option as Discord sends it, which works for one that is not cached too."""
Reason: TypeAlias = app_commands.Range[str, 1, MAX_REASON]
Date: TypeAlias = app_commands.Range[str, 1, MAX_TYPED]
RepeatOption: TypeAlias = Literal["daily", "weekly", "monthly"]
H = TypeVar("H", bound=Handler)


class Cog(commands.Cog):
    group: ClassVar[str | None] = None
    """The command that its commands go under, as in `/blackjack bet`."""
    knows_chip_name: ClassVar[bool] = False
    """Whether the handlers already have the chips' name, which spares each click a read."""

    def __init__(self, services: Services) -> None:
        self.services = services

    async def admit(self, ctx: Context) -> None:
        """Refuse a member who may not use the cog's commands, buttons and forms."""

    async def run(self, ctx: Context, handle: Callable[[], Awaitable[None]]) -> None:
        """Every command, button and form of the cog goes through here."""
        if not self.knows_chip_name:
            await self._name_chips(ctx)
        try:
            self.services.role_sync.saw(ctx.caller)
            await self.admit(ctx)
            await handle()
        except Refusal:
            if self.knows_chip_name:
                await self._name_chips(ctx)
            raise

    async def _name_chips(self, ctx: Context) -> None:
        with suppress(Refusal, StoreError):  # an answer that needs no database is still given
            ctx.tr = await self.channel_translator(ctx)

    async def channel_translator(self, ctx: Context) -> Translator:
        """The member's language, with the name that this channel has for chips."""
        return ctx.translator_with(await self.services.cashier.settings(ctx.place))

    async def time_zone(self, ctx: Context) -> str:
        return (await self.services.cashier.settings(ctx.place)).time_zone

    async def date_reader(self, ctx: Context) -> DateReader:
        now = int(self.services.clock.now())
        return DateReader(now, await self.time_zone(ctx), ctx.tr.locale)

    async def suggest_start(self, ctx: Context, typed: str) -> dict[str, str]:
        return date_suggestions(await self.date_reader(ctx), typed, needs_time=True)

    async def suggest_end(self, ctx: Context, typed: str) -> dict[str, str]:
        return date_suggestions(await self.date_reader(ctx), typed, needs_time=False)

    async def read_amount(self, ctx: Context, typed: str) -> Amount:
        """The settings are read only if the text could hold the chips' own name or emoji."""
        if len(typed.split()) == 1:
            with suppress(Refusal):
                return ctx.tr.read_amount(typed)
        return (await self.channel_translator(ctx)).read_amount(typed)

    async def wallet_owner(self, ctx: Context, user: discord.User | discord.Member) -> Member:
        """A bot has a wallet only after an import. It gets no name, to keep it off the boards."""
        if user.bot:
            wallet = await self.services.db.read(lambda tx: find_wallet(tx, ctx.guild_id, user.id))
            if wallet:
                return Member(user.id, "")
        return human(user)

    async def settings_in_play(self, ctx: Context) -> Settings:
        """An open round, or a tournament, keeps the settings that it began under."""
        table = await self.services.tables.current(ctx.caller)
        if table and (table.open_round or table.tournament):
            return table.settings
        return await self.services.cashier.settings(ctx.place)


class TableCog(Cog):
    """For the buttons of tables and of private hands."""

    knows_chip_name = True

    async def run(self, ctx: Context, handle: Callable[[], Awaitable[None]]) -> None:
        if self.services.interactions.is_second_tap(ctx):
            await ctx.defer()
            return
        try:
            await super().run(ctx, handle)
        except Refusal as refusal:
            if refusal.reason in SHORT_REFUSALS and await self._may_exchange(ctx):
                await ctx.send_private(exchange_offer(ctx.tr, refusal))
                return
            is_on_hand = ctx.is_on_private_message and not ctx.is_answered
            if not (table := await self.table_on_hand(ctx) if is_on_hand else None):
                raise
            await self.tell(ctx, table, f"⚠️ {ctx.tr.refusal(refusal)}")

    async def _may_exchange(self, ctx: Context) -> bool:
        """The exchange is not offered in a tournament, where cash adds nothing to a stack."""
        exchange = self.services.exchange
        if not (exchange and await exchange.may_bring_in(ctx.caller)):
            return False
        table = await self.services.tables.current(ctx.caller)
        return ctx.table_slot >= 0 and not (table and table.tournament)

    async def table_on_hand(self, ctx: Context) -> Table | None:
        """The table that the clicked private message should now show."""
        tables, presenter = self.services.tables, self.services.live.presenter
        hand = presenter.hands.of(ctx.place.channel_id, ctx.user_id)
        slot = hand.table.slot if hand and hand.id == ctx.message_id else ctx.table_slot
        return await tables.open_hand(ctx.caller) or await tables.find(ctx.place, slot)

    async def tell(self, ctx: Context, table: Table | None, sentence: str) -> None:
        """Says it on the member's private hand, if they have one or play with company."""
        presenter = self.services.live.presenter
        if table and (
            ctx.is_on_private_message
            or presenter.hands.follows(table, ctx.user_id)
            or (table.has_company and table.has_stake(ctx.user_id))
        ):
            await presenter.show_hand(ctx, table, sentence)
        else:
            await ctx.send_text(sentence)


class ModeratorCog(Cog):
    """Discord cannot show a command to a role that a bot names, so it shows `/casino` to all."""

    group = "casino"

    async def admit(self, ctx: Context) -> None:
        if refusal := await why_not_moderator(self.services, ctx):
            raise refusal


class AdminCog(ModeratorCog):
    async def admit(self, ctx: Context) -> None:
        if not ctx.interaction.permissions.manage_guild:
            raise Refusal("admins_only")


async def why_not_moderator(services: Services, ctx: Context) -> Refusal | None:
    """None for a member who has Manage Server, or has the moderator role and is not barred."""
    if ctx.interaction.permissions.manage_guild:
        return None
    member = ctx.interaction.user
    wallet, settings = await services.cashier.balance(ctx.place, ctx.user_id)
    if not (isinstance(member, discord.Member) and member.get_role(settings.moderator_role)):
        return Refusal("moderators_only")
    return Refusal("barred") if wallet.is_barred(services.clock.now()) else None


async def is_moderator(services: Services, ctx: Context) -> bool:
    return await why_not_moderator(services, ctx) is None


def command(name: str, **autocomplete: Suggester) -> Callable[[Handler], Handler]:
    """A slash command, which the router registers. The handler's other parameters are options."""

    def declare(handler: Handler) -> Handler:
        @wraps(handler)
        async def callback(cog: Cog, interaction: discord.Interaction, **options: Any) -> None:
            async def handle(ctx: Context) -> None:
                try:
                    await cog.run(ctx, partial(handler, cog, ctx, **options))
                finally:
                    cog.services.member_names.saw_soon(ctx.guild_id, ctx.caller.member)

            await cog.services.interactions.serve(interaction, handle)

        completers = {option: _completing_with(each) for option, each in autocomplete.items()}
        callback.__dict__["command"] = name, completers
        return callback  # discord.py reads the signature of `handler`

    return declare


def _completing_with(suggester: Suggester) -> Any:
    async def complete(interaction: discord.Interaction, typed: str) -> Any:
        assert isinstance(interaction.command, app_commands.Command)
        cog = interaction.command.binding
        assert isinstance(cog, Cog)
        return await cog.services.autocomplete.suggest(
            interaction, lambda ctx: suggester(cog, ctx, typed)
        )

    return complete


def click(*names: str) -> Callable[[H], H]:
    """A button, menu or form. The handler's other parameters are the rest of its `custom_id`."""

    def declare(handler: H) -> H:
        handler.__dict__["click"] = names
        return handler

    return declare


def confirms(handler: Handler) -> Handler:
    """Goes under `@click`, for a button beside Cancel that changes something."""

    @wraps(handler)
    async def confirm(cog: Cog, ctx: Context, *arguments: object) -> None:
        with cog.services.interactions.confirmations.confirming(ctx):
            await handler(cog, ctx, *arguments)

    return confirm


def human(user: discord.User | discord.Member) -> Member:
    if user.bot:
        raise Refusal("not_for_bots")
    return Member(user.id, user.display_name)
