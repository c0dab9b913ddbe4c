"""Gives and takes away roles until Discord agrees with the stored grants.

Giving a role twice is harmless, so a request whose answer was lost is simply made again. A
purchase is refunded only once Discord has refused it and has said that the member lacks the role.
"""

import logging
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from bot.admin_log import log_action
from bot.bank.ledger import Account, Kind, Ledger
from bot.bank.wallet import find_wallet, update_wallet
from bot.base_service import Service
from bot.boards.leaderboard import Board, Leaderboard
from bot.caller import Place, the_bot
from bot.clock import HOUR, MINUTE
from bot.refusal import Refusal
from bot.roles import grants
from bot.roles.grants import Grant, State
from bot.roles.offers import Purpose, RoleOffer, prizes_everywhere
from bot.settings.layers import load_settings
from bot.shards import Shards
from bot.store.base import StoreError, Tx

log = logging.getLogger(__name__)

SWEEP_SECONDS = 30
LEADER_SECONDS = 5 * MINUTE
"""Any sooner, and a close race would flood the server's audit log."""


class NoAnswer(Exception):
    """Discord may or may not have done what was asked."""


class MemberRoles(Protocol):
    """Discord's side. Each method may raise `NoAnswer`, or a `Refusal` that names the cause."""

    def check(self, guild_id: int, offer: RoleOffer | Grant, moderator_role: int) -> None:
        """Refuse a role that the bot cannot or must not give."""

    def problems(
        self, guild_id: int, offers: list[RoleOffer], moderator_role: int
    ) -> dict[int, Refusal]:
        """What `check` would refuse, by role, for the cost of one check."""

    async def give(self, grant: Grant) -> None: ...

    async def take(self, grant: Grant) -> None: ...

    async def has(self, grant: Grant) -> bool:
        """Never refuses."""


@dataclass
class RoleKeeper(Service):
    shards: Shards
    leaderboard: Leaderboard
    discord: MemberRoles

    def __post_init__(self) -> None:
        self.on_logged: Callable[[int], None] = lambda guild_id: None
        """Hears of a server whose admin log may have grown."""
        self._is_started = False
        self._sweeps_at = math.inf
        self._leaders_due_at = 0.0
        self._busy_guilds: set[int] = set()
        self._busy_roles: set[tuple[int, int]] = set()
        """Member and role: two requests about the same pair could overtake each other."""

    def start(self) -> None:
        """Call once Discord has sent the servers' roles."""
        self._is_started = True
        self.scheduler.start(self._sweep)

    def sweep_soon(self, seconds: float = SWEEP_SECONDS) -> None:
        at = self.clock.steady() + seconds
        if self._is_started and at < self._sweeps_at:
            self._sweeps_at = at
            self.scheduler.later("sweep", seconds, self._sweep)

    async def _sweep(self) -> None:
        now, self._sweeps_at = self._now, math.inf

        async def work(tx: Tx) -> tuple[set[int], list[tuple[int, Purpose]], int]:
            due = await grants.guilds_with_due_grants(tx, now)
            return due, await prizes_everywhere(tx), await grants.next_due_at(tx, now)

        try:
            due, prizes, next_due_at = await self.db.read(work)
        except StoreError as error:
            log.warning("Roles must wait. %s", error)
            self.sweep_soon()
            return
        # Prizes are awarded inside other services' transactions, so they are looked for.
        if due or prizes:
            self.sweep_soon()
        elif next_due_at:
            self.sweep_soon(min(next_due_at - now, HOUR))
        if self.clock.steady() >= self._leaders_due_at:
            self._leaders_due_at = self.clock.steady() + LEADER_SECONDS
            with_leader = {guild_id for guild_id, purpose in prizes if purpose is Purpose.LEADER}
        else:
            with_leader = set()
        for guild_id in {*due, *with_leader} - self._busy_guilds:
            if self.shards.own(guild_id):
                self.scheduler.start(self.sync_guild, guild_id, guild_id in with_leader)

    async def sync_guild(self, guild_id: int, name_leaders: bool) -> None:
        """Do all that is due in one server."""
        self._busy_guilds.add(guild_id)
        try:
            if name_leaders:
                await self._name_leaders(guild_id)
            now = self._now
            for grant in await self.db.read(lambda tx: grants.due_grants(tx, guild_id, now)):
                await self.sync(grant)
        except (StoreError, Refusal) as error:
            log.warning("The roles of server %d must wait. %s", guild_id, error)
        finally:
            self._busy_guilds.discard(guild_id)

    async def _name_leaders(self, guild_id: int) -> None:
        leaders, now = await self.leaderboard.leaders(guild_id, Board.CHIPS, count=1), self._now

        async def work(tx: Tx) -> None:
            # One may have deleted their data since.
            ids = [
                each.user_id for each in leaders if await find_wallet(tx, guild_id, each.user_id)
            ]
            await grants.award(tx, guild_id, Purpose.LEADER, ids, now)

        await self.db.write(guild_id, work)

    async def sync(self, grant: Grant) -> Refusal | None:
        """Ask Discord for what the grant needs and store the outcome. Gives why it said no."""
        pair = grant.user_id, grant.role_id
        if pair in self._busy_roles:
            return None
        self._busy_roles.add(pair)
        try:
            return await self._sync(grant)
        except NoAnswer:
            await self.db.write(grant.guild_id, partial(_try_later, grant, self._now))
            return None
        finally:
            self._busy_roles.discard(pair)

    async def _sync(self, grant: Grant) -> Refusal | None:
        async def work(tx: Tx) -> tuple[list[Grant], int]:
            settings = await load_settings(tx, Place(grant.guild_id))
            held = await grants.open_grants(tx, grant.guild_id, grant.user_id)
            return [g for g in held if g.role_id == grant.role_id], settings.moderator_role

        same_role, moderator_role = await self.db.read(work)
        if grant not in same_role:
            return None  # it has changed since it was found to be due
        is_giving, refusal = grant.state == State.GIVING, None
        if not is_giving and any(other.state == State.GIVING for other in same_role):
            # Taking the role now would hide that the other's request had gone through.
            await self.db.write(grant.guild_id, partial(_try_later, grant, self._now))
            return None
        try:
            if is_giving:
                self.discord.check(grant.guild_id, grant, moderator_role)
                await self.discord.give(grant)
            elif not any(other.lasts_beyond(self._now) for other in same_role):
                await self.discord.take(grant)
        except Refusal as error:
            # An earlier request may have gone through, with its answer lost.
            refusal = None if await self.discord.has(grant) == is_giving else error
        await self.db.write(grant.guild_id, partial(_store_outcome, grant, refusal, self._now))
        if refusal:
            self.on_logged(grant.guild_id)
        return refusal

    @property
    def _now(self) -> int:
        return int(self.clock.now())


async def _store_outcome(grant: Grant, refusal: Refusal | None, now: int, tx: Tx) -> None:
    if await grants.find_grant(tx, grant.id) != grant:
        return
    if refusal is None and grant.state == State.GIVING:
        await grants.mark_held(tx, grant, now)
    elif refusal is None:
        await grants.close_grant(tx, grant, State.ENDED)
    elif grant.price and grant.state == State.GIVING:
        await _refund(tx, grant, now)
    else:
        await _try_later(grant, now, tx)
        if refusal.reason != "role_member_left":
            await _tell_admins(tx, grant, now)


async def _refund(tx: Tx, grant: Grant, now: int) -> None:
    ledger, wallet = Ledger(tx, now), await find_wallet(tx, grant.guild_id, grant.user_id)
    assert wallet, "a deletion waits for a purchase"
    await ledger.post(wallet, Account.SHOP, grant.price, Kind.PURCHASE_REFUND, f"role:{grant.id}")
    if grant.wallet_was_reset:
        await ledger.mint(wallet, -grant.price, Kind.SEASON, f"role:{grant.id}:season")
    else:
        await update_wallet(tx, wallet, not_for_gifts=wallet.not_for_gifts + grant.not_for_gifts)
    await grants.close_grant(tx, grant, State.REFUNDED)


async def _try_later(grant: Grant, now: int, tx: Tx) -> None:
    """Each wait is as long as all before it, up to an hour."""
    overdue = now - (grant.ends_at or grant.at)
    await grants.postpone(tx, grant, now + min(max(overdue, SWEEP_SECONDS), HOUR))


async def _tell_admins(tx: Tx, grant: Grant, now: int) -> None:
    bot = the_bot(grant.guild_id, f"role:{grant.id}:{grant.state}")
    with suppress(Refusal):  # they have been told
        await log_action(tx, bot, now, "role_stuck", target_id=grant.role_id)
