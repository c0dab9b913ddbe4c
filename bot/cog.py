"""What the cogs share. Their handlers take a `Visit`, and raise a `Refusal` to say no."""

from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial, wraps
from typing import Any, ClassVar, Literal, TypeAlias, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.bank.amounts import Amount
from bot.bank.ledger import MAX_REASON
from bot.bank.wallet import find_wallet
from bot.caller import Member
from bot.refusal import Refusal
from bot.services import Services
from bot.settings.layers import Settings
from bot.store.base import StoreError
from bot.tables.table import Table
from bot.ui.i18n import Words
from bot.ui.views.short import SHORT_REFUSALS, exchange_offer
from bot.ui.visit import Visit

Handler: TypeAlias = Callable[..., Coroutine[Any, Any, None]]
Suggester: TypeAlias = Callable[[Any, Visit, str], Awaitable[dict[str, str]]]
"""A cog's method that gives labels by value, for what has been typed in an option so far."""
AnyChannel: TypeAlias = app_commands.AppCommandChannel | app_commands.AppCommandThread
"""As Discord sends it, so that one which is not in the cache can be named too."""
Reason: TypeAlias = app_commands.Range[str, 1, MAX_REASON]
Date: TypeAlias = app_commands.Range[str, 1, 60]
RepeatOption: TypeAlias = Literal["daily", "weekly", "monthly"]
H = TypeVar("H", bound=Handler)


class Cog(commands.Cog):
    group: ClassVar[str | None] = None
    """The command that its commands go under, as in `/blackjack bet`."""
    knows_chip_name: ClassVar[bool] = False
    """Its answers take the chips' name from what they show, which spares each click a read."""

    def __init__(self, services: Services) -> None:
        self.services = services

    async def admit(self, visit: Visit) -> None:
        """Refuse a member who may not use the cog's commands, buttons and forms."""

    async def run(self, visit: Visit, handle: Callable[[], Awaitable[None]]) -> None:
        """Every command, button and form of the cog goes through here."""
        if not self.knows_chip_name:
            await self._name_chips(visit)
        try:
            self.services.role_keeper.saw(visit.caller)
            await self.admit(visit)
            await handle()
        except Refusal:
            if self.knows_chip_name:
                await self._name_chips(visit)
            raise

    async def _name_chips(self, visit: Visit) -> None:
        with suppress(Refusal, StoreError):  # an answer that needs no database is still given
            visit.words = await self.words_here(visit)

    async def words_here(self, visit: Visit) -> Words:
        """The member's language, with the name that this channel has for chips."""
        return visit.words_under(await self.services.cashier.settings(visit.place))

    async def time_zone(self, visit: Visit) -> str:
        return (await self.services.cashier.settings(visit.place)).time_zone

    async def read_amount(self, visit: Visit, typed: str) -> Amount:
        """The settings are read only if the text could hold the chips' own name or emoji."""
        if len(typed.split()) == 1:
            with suppress(Refusal):
                return visit.words.read_amount(typed)
        return (await self.words_here(visit)).read_amount(typed)

    async def wallet_owner(self, visit: Visit, user: discord.User | discord.Member) -> Member:
        """A bot is one only after an import. It has no name, which would put it back on boards."""
        if user.bot:
            wallet = await self.services.db.read(
                lambda tx: find_wallet(tx, visit.guild_id, user.id)
            )
            if wallet:
                return Member(user.id, "")
        return human(user)

    async def settings_in_play(self, visit: Visit) -> Settings:
        """An open round, or a tournament, keeps those that it began under."""
        table = await self.services.tables.current(visit.caller)
        if table and (table.open_round or table.tournament):
            return table.settings
        return await self.services.cashier.settings(visit.place)


class TableCog(Cog):
    """For the buttons of tables and of private hands."""

    knows_chip_name = True

    async def run(self, visit: Visit, handle: Callable[[], Awaitable[None]]) -> None:
        if self.services.interactions.is_second_tap(visit):
            await visit.acknowledge()
            return
        try:
            await super().run(visit, handle)
        except Refusal as refusal:
            if refusal.reason in SHORT_REFUSALS and await self._may_exchange(visit):
                await visit.show(exchange_offer(visit.words, refusal))
                return
            is_on_hand = visit.is_on_private_message and not visit.is_answered
            if not (table := await self.table_on_hand(visit) if is_on_hand else None):
                raise
            await self.tell(visit, table, f"⚠️ {visit.words.refusal(refusal)}")

    async def _may_exchange(self, visit: Visit) -> bool:
        """Cash adds nothing to a tournament's stack."""
        exchange = self.services.exchange
        if not (exchange and await exchange.may_bring_in(visit.caller)):
            return False
        table = await self.services.tables.current(visit.caller)
        return visit.table_slot >= 0 and not (table and table.tournament)

    async def table_on_hand(self, visit: Visit) -> Table | None:
        """What a private message that was clicked is to show now."""
        tables, presenter = self.services.tables, self.services.delivery.presenter
        hand = presenter.hands.of(visit.place.channel_id, visit.user_id)
        slot = hand.table.slot if hand and hand.id == visit.message_id else visit.table_slot
        return await tables.open_hand(visit.caller) or await tables.find(visit.place, slot)

    async def tell(self, visit: Visit, table: Table | None, sentence: str) -> None:
        """On the member's hand at that table, which a new message would push up the screen."""
        presenter = self.services.delivery.presenter
        hand = presenter.hands.of(visit.place.channel_id, visit.user_id)
        if table and (visit.is_on_private_message or (hand and hand.table.slot == table.slot)):
            await presenter.show_hand(visit, table, sentence)
        else:
            await visit.say(sentence)


class ModeratorCog(Cog):
    """Discord cannot show a command to a role that a bot names, so it shows `/casino` to all."""

    group = "casino"

    async def admit(self, visit: Visit) -> None:
        if refusal := await why_not_moderator(self.services, visit):
            raise refusal


class AdminCog(ModeratorCog):
    async def admit(self, visit: Visit) -> None:
        if not visit.interaction.permissions.manage_guild:
            raise Refusal("admins_only")


async def why_not_moderator(services: Services, visit: Visit) -> Refusal | None:
    """None for a member who has Manage Server, or has the moderator role and is not barred."""
    if visit.interaction.permissions.manage_guild:
        return None
    member = visit.interaction.user
    wallet, settings = await services.cashier.balance(visit.place, visit.user_id)
    if not (isinstance(member, discord.Member) and member.get_role(settings.moderator_role)):
        return Refusal("moderators_only")
    return Refusal("moderator_barred") if wallet.is_barred(services.clock.now()) else None


async def is_moderator(services: Services, visit: Visit) -> bool:
    return await why_not_moderator(services, visit) is None


def command(name: str, **autocomplete: Suggester) -> Callable[[Handler], Handler]:
    """A slash command, which the router registers. The handler's other parameters are options."""

    def declare(handler: Handler) -> Handler:
        @wraps(handler)
        async def callback(cog: Cog, interaction: discord.Interaction, **options: Any) -> None:
            async def handle(visit: Visit) -> None:
                try:
                    await cog.run(visit, partial(handler, cog, visit, **options))
                finally:
                    cog.services.roster.saw_soon(visit.guild_id, visit.caller.member)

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
            interaction, lambda visit: suggester(cog, visit, typed)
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
    async def confirm(cog: Cog, visit: Visit, *arguments: object) -> None:
        with cog.services.interactions.confirmations.confirming(visit):
            await handler(cog, visit, *arguments)

    return confirm


def human(user: discord.User | discord.Member) -> Member:
    if user.bot:
        raise Refusal("not_for_bots")
    return Member(user.id, user.display_name)
