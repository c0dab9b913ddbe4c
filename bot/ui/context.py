"""One interaction, and the ways to answer it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, TypeVar

import aiohttp
import discord

from bot.casino.settings.layers import Settings
from bot.casino.tables.table import SHARED
from bot.clock import Clock
from bot.refusal import Refusal
from bot.runtime.caller import Caller, Member, Place
from bot.runtime.telemetry import Telemetry
from bot.ui import modal_ids
from bot.ui.components import text, walk
from bot.ui.discord_errors import Fault, Undelivered, attempt
from bot.ui.i18n import Translator, translator_for, translator_with
from bot.ui.install import invite_link, is_bot_missing
from bot.ui.members import role_ids
from bot.ui.screen import Answer, Modal, Screen, answer, pinging

T = TypeVar("T")

DEFER_AFTER_SECONDS = 2
"""Discord allows three seconds for the first answer."""
FIRST_ANSWER_SECONDS = 4
"""After this the interaction has expired anyway."""


def place_of(guild_id: int, channel_id: int, channel: object) -> Place:
    """`channel` is discord.py's object for it, of any type, or None if it has none."""
    parent_id = getattr(channel, "parent_id", 0)
    in_category = getattr(channel, "parent", None) if parent_id else channel
    return Place(guild_id, channel_id, parent_id, getattr(in_category, "category_id", 0) or 0)


class Context:
    """Most interactions need only their first answer. One that is slow is deferred for it."""

    def __init__(
        self,
        interaction: discord.Interaction,
        locale: str,
        clock: Clock,
        telemetry: Telemetry,
        session: aiohttp.ClientSession,
    ) -> None:
        self.interaction = interaction
        self.tr = translator_for(locale)
        self.table_slot = SHARED
        """Which of the channel's tables the clicked button belongs to."""
        self.can_edit_answer = False
        """Whether the interaction's original response is the screen that it sent or edited."""
        self._telemetry = telemetry
        self._session = session
        self._began = time.perf_counter()
        self._watchdog = clock.call_later(DEFER_AFTER_SECONDS, self._defer_now)
        self._deferral: asyncio.Task[None] | None = None
        self._is_answered = False
        self._is_thinking = False
        """A deferred command shows a private placeholder, which the next answer replaces."""

    @cached_property
    def place(self) -> Place:
        guild_id, channel = self.interaction.guild_id, self.interaction.channel
        if guild_id is None or channel is None:
            raise Refusal("servers_only")
        return place_of(guild_id, channel.id, channel)

    @cached_property
    def caller(self) -> Caller:
        user = self.interaction.user
        member = Member(user.id, user.display_name)
        joined = getattr(user, "joined_at", None)
        request, joined_at = str(self.interaction.id), joined.timestamp() if joined else 0
        manages_server = self.interaction.permissions.manage_guild
        language, roles = self.tr.language, role_ids(user)
        return Caller(self.place, member, language, request, joined_at, manages_server, roles)

    @property
    def guild_id(self) -> int:
        return self.place.guild_id

    @property
    def user_id(self) -> int:
        return self.interaction.user.id

    @property
    def message_id(self) -> int | None:
        """The id of the message that was clicked."""
        return self.interaction.message.id if self.interaction.message else None

    @property
    def is_on_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    @property
    def is_answered(self) -> bool:
        """Whether the first answer has been sent, and was not an automatic deferral."""
        return self._is_answered and self._deferral is None

    @property
    def last_message_id(self) -> int | None:
        """The id of the channel's newest message, if Discord has given it."""
        return getattr(self.interaction.channel, "last_message_id", None)

    @property
    def is_on_buried_message(self) -> bool:
        """Whether something is known to have been posted under the clicked message."""
        last, clicked = self.last_message_id, self.message_id
        return bool(last and clicked and last > clicked)

    @property
    def first_component_id(self) -> int | None:
        """The numeric id that the clicked message began with, as Discord held it at the click."""
        message = self.interaction.message
        return (
            getattr(message.components[0], "id", None) if message and message.components else None
        )

    @property
    def chosen(self) -> list[str]:
        """The values picked in the menu that was used."""
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    @property
    def entered(self) -> dict[str, str]:
        """What was entered in the submitted form, by field."""
        data: Any = self.interaction.data
        return {
            field["custom_id"]: field.get("value") or "".join(field.get("values", ()))
            for field in walk(data.get("components", ()))
            if "custom_id" in field
        }

    @property
    def changed(self) -> dict[str, str]:
        """Those of `entered` that differ from what the form showed."""
        data: Any = self.interaction.data
        return modal_ids.changed(data["custom_id"], self.entered)

    def translator_with(self, settings: Settings) -> Translator:
        return translator_with(self.tr.locale, settings)

    def public_translator(self, settings: Settings) -> Translator:
        """For a message that the whole channel reads."""
        return translator_with(settings.language or self.tr.language, settings)

    def require_bot(self) -> None:
        if is_bot_missing(self.interaction):
            raise Refusal("bot_missing", link=invite_link(self.interaction.application_id))

    def require_to_post(self) -> None:
        """Answers need no permission, but what a timer does is shown through the channel."""
        self.require_bot()
        if missing := self.missing_permissions:
            names = self.tr.listing(self.tr(f"permission.{name}") for name in missing)
            raise Refusal("bot_needs", permissions=names)

    @property
    def missing_permissions(self) -> list[str]:
        """The permissions that the bot lacks to post in this channel."""
        held = self.interaction.app_permissions
        send = "send_messages_in_threads" if self.place.parent_id else "send_messages"
        return [name for name in ("view_channel", send) if not getattr(held, name)]

    async def send_text(self, sentence: str) -> None:
        """Send plain text that only the member sees."""
        silent = pinging()
        send = partial(self._response.send_message, ephemeral=True, allowed_mentions=silent)
        if await self._first(lambda: send(sentence)):
            return
        if self._take_placeholder():
            await self._later(
                self.interaction.edit_original_response(content=sentence, allowed_mentions=silent)
            )
        else:
            await self._later(
                self.interaction.followup.send(sentence, ephemeral=True, allowed_mentions=silent)
            )

    async def send_private(self, screen: Screen) -> int | None:
        """Send a screen that only the member sees. Gives the new message's id."""
        if sent := await self._first_screen(screen, Answer.PRIVATE):
            self.can_edit_answer = True
            return sent[0]
        if self._is_thinking and screen.has_files:  # the placeholder may not take one
            await self.send_text(self.tr("notice.see_below"))
        if self._take_placeholder():
            return await self._edit_answer(screen)
        self.can_edit_answer = False
        call = self.interaction.followup.send(
            **screen.message(), ephemeral=True, allowed_mentions=pinging(), wait=True
        )
        return (await self._later(call)).id

    async def send_public(self, screen: Screen, ping: Collection[int] = ()) -> int | None:
        """Send a screen that the whole channel sees. Gives the new message's id."""
        if sent := await self._first_screen(screen, Answer.PUBLIC, ping):
            self.can_edit_answer = True
            return sent[0]
        if self._is_thinking:
            await self.send_text(self.tr("notice.see_below"))  # or the next would be private too
        call = self.interaction.followup.send(
            **screen.message(), allowed_mentions=pinging(ping), wait=True
        )
        return (await self._later(call)).id

    async def edit_message(self, screen: Screen) -> None:
        """Edit the message that was clicked."""
        if not await self._first_screen(screen, Answer.IN_PLACE):
            await self._edit_answer(screen)
        self.can_edit_answer = True

    async def _edit_answer(self, screen: Screen) -> int:
        call = self.interaction.edit_original_response(
            view=screen.view(), attachments=screen.files(), allowed_mentions=pinging()
        )
        edited = await self._later(call)
        self.can_edit_answer = True
        return edited.id

    async def send_or_edit(self, screen: Screen) -> None:
        """Answer a command with a private message, or a click by editing its message."""
        await (self.edit_message if self.interaction.message else self.send_private)(screen)

    async def defer(self) -> None:
        """Answer a click with nothing, since its message is about to be edited anyway."""
        await self._first(self._response.defer)
        self.can_edit_answer = True

    async def edit_to_text(self, sentence: str) -> None:
        """Replace the clicked screen with text, leaving nothing to press."""
        await self.edit_message(Screen(text(sentence)))

    async def send_modal(self, form: Modal) -> None:
        if not await self._first(lambda: self._response.send_modal(form)):
            raise Refusal("too_slow_for_form")

    async def end(self) -> None:
        self._watchdog.cancel()
        if self._deferral:
            await self._deferral

    @property
    def _response(self) -> discord.InteractionResponse[Any]:
        return self.interaction.response

    async def _first_screen(
        self, screen: Screen, how: Answer, ping: Collection[int] = ()
    ) -> tuple[int | None] | None:
        if (guild := self.interaction.guild) and not guild.unavailable:
            screen.forget_deleted(guild)
        return await self._first(
            lambda: answer(self._session, self.interaction, screen, how, ping),
            if_landed=lambda: self._edit_answer(screen),  # which also gives the message's id
        )

    async def _first(
        self, send: Callable[[], Awaitable[T]], if_landed: Callable[[], Awaitable[T]] | None = None
    ) -> tuple[T | None] | None:
        """Send the interaction's own answer, and give what it gave; or None, if it has had one."""
        await self.end()
        return None if self._is_answered else (await self._answer(send(), if_landed),)

    async def _answer(
        self, call: Awaitable[T], if_landed: Callable[[], Awaitable[T]] | None = None
    ) -> T | None:
        self._is_answered = True
        try:
            result = await attempt(call, self._telemetry, FIRST_ANSWER_SECONDS, from_now=True)
        except Undelivered as failure:
            if failure.fault is not Fault.ALREADY_ANSWERED:
                raise
            # discord.py tries again after a 5xx, so the answer that Discord has is this very one.
            return await if_landed() if if_landed else None
        self._telemetry.answered(time.perf_counter() - self._began)
        return result

    async def _later(self, call: Awaitable[T]) -> T:
        return await attempt(call, self._telemetry)

    def _take_placeholder(self) -> bool:
        was_thinking, self._is_thinking = self._is_thinking, False
        return was_thinking

    def _defer_now(self) -> None:
        async def defer() -> None:
            with suppress(Undelivered):
                await self._answer(self._response.defer(ephemeral=True))
                self._is_thinking = self.interaction.message is None

        self._deferral = asyncio.create_task(defer())
