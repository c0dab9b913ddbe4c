"""Gives and takes away roles until Discord agrees with what members have bought and won.

Giving a role twice is harmless, so a request whose answer was lost is simply made again. A purchase
is refunded only once Discord has refused it and has said that the member lacks the role. An earlier
request may still take effect after that, so the member's roles are checked once more.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from cachetools import TTLCache

from bot.casino.admin_log import log_action
from bot.casino.bank.ledger import Account, Kind, Ledger
from bot.casino.bank.wallet import find_wallet, update_wallet
from bot.casino.settings.layers import load_settings
from bot.clock import HOUR, MINUTE, Scheduler
from bot.features.leaderboard.boards import Scores, current_season, prize_board
from bot.features.leaderboard.service import Leaderboard
from bot.features.roles import member_roles
from bot.features.roles.member_roles import MemberRole, RoleState
from bot.features.roles.offers import (
    OfferSaved,
    Purpose,
    RoleOffer,
    guilds_with_leader_role,
    offers_of,
)
from bot.refusal import Refusal
from bot.runtime.caller import Caller, Place, the_bot
from bot.runtime.keyed_loop import KeyedLoop
from bot.runtime.shards import Shards
from bot.store.base import StoreError, Tx
from bot.store.commits import Commit
from bot.store.service import Service

ASK_AGAIN_SECONDS = 30
LEADER_SECONDS = 5 * MINUTE
"""How often the leader's role can move, so that a close race cannot flood the audit log."""
LATE_SECONDS = 2 * MINUTE
"""How long Discord may still carry out a request that got no answer."""
MEMBERS_KEPT = 20_000


class NoAnswer(Exception):
    """Discord may or may not have done what was asked."""


class DiscordRoleApi(Protocol):
    """The calls to Discord. Each may raise `NoAnswer`, or a `Refusal` that names the cause."""

    def check(self, guild_id: int, offer: RoleOffer | MemberRole, moderator_role: int) -> None:
        """Refuse a role that the bot cannot or must not give."""

    def problems(
        self, guild_id: int, offers: Sequence[RoleOffer | MemberRole], moderator_role: int
    ) -> dict[int, Refusal]:
        """What `check` would refuse, by role, for the cost of one check."""

    async def give(self, member_role: MemberRole) -> None: ...

    async def take(self, member_role: MemberRole) -> None: ...

    async def has(self, member_role: MemberRole) -> bool:
        """Whether the member has the role. This never raises a `Refusal`."""


@dataclass
class RoleSync(Service):
    shards: Shards
    leaderboard: Leaderboard
    discord: DiscordRoleApi

    def __post_init__(self) -> None:
        self._due = KeyedLoop(self.clock, "The roles of server {}", self._sync_due)
        self._leaders = KeyedLoop(self.clock, "The leader's role of server {}", self._name_leaders)
        self._knows_roles = False
        self._with_leader_role: set[int] = set()
        self._busy_roles: set[tuple[int, int]] = set()
        """User and role ids with a request in flight, which a second one could overtake."""
        self._unanswered = TTLCache[tuple[int, int], bool](
            math.inf, LATE_SECONDS, self.clock.steady
        )
        self._with_member_roles: set[int] = set()
        self._seen = TTLCache[tuple[int, int], int](MEMBERS_KEPT, HOUR, self.clock.steady)
        """A hash of each member's roles when they were last checked for missing ones."""
        self._scheduler = Scheduler(self.clock)

    async def resume(self) -> None:
        """Call once Discord has sent the servers' roles. Until then, commits are ignored."""
        self._knows_roles = True
        for guild_id in filter(self.shards.own, await self.db.read(guilds_with_leader_role)):
            self._with_leader_role.add(guild_id)
            self._leaders.wake(guild_id)
        for guild_id in filter(
            self.shards.own, await self.db.read(member_roles.guilds_with_member_roles)
        ):
            self._with_member_roles.add(guild_id)
            self._due.wake(guild_id)

    async def close(self) -> None:
        await self._scheduler.close()
        await self._leaders.close()
        await self._due.close()

    def on_commit(self, commit: Commit) -> None:
        guild_id = commit.guild_id
        if not self._knows_roles:
            return
        for (at,) in commit.of(member_roles.MemberRoleDue):
            self._with_member_roles.add(guild_id)
            self._due.wake_in(guild_id, at - self.clock.now())
        if any(offer.purpose is Purpose.LEADER for (offer,) in commit.of(OfferSaved)):
            self._with_leader_role.add(guild_id)
            self._leaders.wake_in(guild_id, 0)
        elif guild_id in self._with_leader_role:  # almost any change can move the board
            self._leaders.wake_in(guild_id, LEADER_SECONDS)

    def saw(self, caller: Caller) -> None:
        """Give back any bought or won role that the caller lacks, as after they rejoin."""
        if caller.guild_id not in self._with_member_roles:
            return
        member, roles = (caller.guild_id, caller.member.id), hash((caller.roles, caller.joined_at))
        if self._seen.get(member) != roles:
            self._seen[member] = roles
            self._scheduler.start(self._give_back, caller)

    async def _give_back(self, caller: Caller) -> None:
        guild_id, user_id, now = caller.guild_id, caller.member.id, self._now

        async def lacking(tx: Tx) -> list[MemberRole]:
            held = await member_roles.held_or_pending(tx, guild_id, user_id)
            owed = [g for g in held if g.role_id not in caller.roles and g.is_owed(now)]
            wallet = await find_wallet(tx, guild_id, user_id) if owed else None
            return owed if wallet and not wallet.is_barred(now) else []

        async def ask_again(tx: Tx) -> None:
            for member_role in await lacking(tx):
                await member_roles.make_due(tx, member_role, now)

        try:
            if await self.db.read(lacking):
                await self.db.write(guild_id, ask_again)
        except StoreError:  # their next click tries again
            self._seen.pop((guild_id, user_id), None)

    async def _sync_due(self, guild_id: int) -> float | None:
        now = self._now
        for member_role in await self.db.read(
            lambda tx: member_roles.due_member_roles(tx, guild_id, now)
        ):
            await self.sync(member_role)
        due_at = await self.db.read(lambda tx: member_roles.next_due_at(tx, guild_id))
        if due_at is None:
            return None
        return due_at - self.clock.now() if due_at > now else ASK_AGAIN_SECONDS

    async def _name_leaders(self, guild_id: int) -> None:
        offers = await self.db.read(lambda tx: offers_of(tx, guild_id))
        if not any(offer.purpose is Purpose.LEADER for offer in offers):
            return
        board = await self.db.read(lambda tx: prize_board(tx, guild_id))
        await self.leaderboard.leaders(guild_id, board, count=1)  # finds who has left
        now = self._now

        async def work(tx: Tx) -> None:
            scores = Scores.contenders(guild_id, board, await current_season(tx, guild_id), now)
            await member_roles.award(
                tx, guild_id, Purpose.LEADER, await scores.first_place(tx), now
            )

        await self.db.write(guild_id, work)

    async def sync(self, member_role: MemberRole) -> Refusal | None:
        """Give or take the role, and store the outcome. Return Discord's refusal, if any."""
        pair = member_role.user_id, member_role.role_id
        if pair in self._busy_roles:
            return None
        self._busy_roles.add(pair)
        try:
            return await self._sync(member_role)
        except NoAnswer:
            await self.db.write(member_role.guild_id, partial(_try_later, member_role, self._now))
            return None
        finally:
            self._busy_roles.discard(pair)

    async def _sync(self, member_role: MemberRole) -> Refusal | None:
        async def work(tx: Tx) -> tuple[list[MemberRole], int]:
            settings = await load_settings(tx, Place(member_role.guild_id))
            held = await member_roles.unsettled_like(tx, member_role)
            return held, settings.moderator_role

        same_role, moderator_role = await self.db.read(work)
        if member_role not in same_role:
            return None  # it has changed since it was found to be due
        is_giving, refusal = member_role.is_owed(self._now), None
        if not is_giving and any(other.state == RoleState.GIVING for other in same_role):
            # Taking the role now would hide that the other's request had gone through.
            await self.db.write(member_role.guild_id, partial(_try_later, member_role, self._now))
            return None
        try:
            if is_giving:
                self.discord.check(member_role.guild_id, member_role, moderator_role)
                await self._give(member_role)
            elif not any(other.lasts_beyond(self._now) for other in same_role):
                await self._take(member_role)
        except Refusal as error:
            # An earlier request may have gone through, with its answer lost.
            refusal = None if await self.discord.has(member_role) == is_giving else error
        if not is_giving and (member_role.user_id, member_role.role_id) in self._unanswered:
            raise NoAnswer  # try again later, in case an unanswered request still gives the role
        store = (
            _store_given_back
            if is_giving and member_role.state == RoleState.HELD
            else _store_outcome
        )
        await self.db.write(member_role.guild_id, partial(store, member_role, refusal, self._now))
        return refusal

    async def _take(self, member_role: MemberRole) -> None:
        if member_role.state != RoleState.REFUNDED or await self.discord.has(member_role):
            await self.discord.take(member_role)

    async def _give(self, member_role: MemberRole) -> None:
        try:
            await self.discord.give(member_role)
        except NoAnswer:
            self._unanswered[member_role.user_id, member_role.role_id] = True
            raise
        self._seen.pop((member_role.guild_id, member_role.user_id), None)

    @property
    def _now(self) -> int:
        return int(self.clock.now())


async def _store_outcome(
    member_role: MemberRole, refusal: Refusal | None, now: int, tx: Tx
) -> None:
    if await member_roles.find_member_role(tx, member_role.id) != member_role:
        return
    if refusal is None and member_role.state == RoleState.GIVING:
        await member_roles.mark_held(tx, member_role, now)
    elif refusal is None:
        was_refunded = member_role.state == RoleState.REFUNDED
        await member_roles.close_member_role(
            tx, member_role, RoleState.REFUNDED if was_refunded else RoleState.ENDED
        )
    elif member_role.price and member_role.state == RoleState.GIVING:
        await _refund(tx, member_role, now)
        if refusal.reason == "role_needs_2fa":  # admins could not guess this cause
            await _tell_admins(tx, member_role, refusal, now)
    else:
        await _try_later(member_role, now, tx)
        if refusal.reason != "role_member_left":
            await _tell_admins(tx, member_role, refusal, now)


async def _store_given_back(
    member_role: MemberRole, refusal: Refusal | None, now: int, tx: Tx
) -> None:
    """Store the outcome of giving a role back. A refusal is retried at the member's next click."""
    if await member_roles.find_member_role(tx, member_role.id) == member_role:
        await member_roles.keep_holding(tx, member_role)
        if refusal and refusal.reason not in ("role_member_left", "role_deleted"):
            await _tell_admins(tx, member_role, refusal, now)


async def _refund(tx: Tx, member_role: MemberRole, now: int) -> None:
    ledger, wallet = (
        Ledger(tx, now),
        await find_wallet(tx, member_role.guild_id, member_role.user_id),
    )
    assert wallet, "a deletion waits for a purchase"
    key, role = f"role:{member_role.id}", str(member_role.role_id)
    price, bought = member_role.price, member_role.price_bought
    await ledger.post(wallet, Account.SHOP, price, Kind.PURCHASE_REFUND, key, role, bought=bought)
    if member_role.wallet_was_reset:
        await ledger.mint(wallet, bought - price, Kind.SEASON, f"role:{member_role.id}:season")
    else:
        await update_wallet(
            tx, wallet, not_for_gifts=wallet.not_for_gifts + member_role.not_for_gifts
        )
    await member_roles.close_member_role(tx, member_role, RoleState.REFUNDED)
    await member_roles.make_due(
        tx, member_role._replace(state=RoleState.REFUNDED), now + LATE_SECONDS
    )


async def _try_later(member_role: MemberRole, now: int, tx: Tx) -> None:
    """Schedule a retry. The wait doubles each time, up to an hour."""
    if member_role.lasts_beyond(now):  # it is being given back, and must still end on time
        due_at = min(now + 5 * MINUTE, member_role.ends_at or now + HOUR)
    else:
        overdue = now - (member_role.ends_at or member_role.at)
        due_at = now + min(max(overdue, ASK_AGAIN_SECONDS), HOUR)
    await member_roles.make_due(tx, member_role, due_at)


async def _tell_admins(tx: Tx, member_role: MemberRole, refusal: Refusal, now: int) -> None:
    bot = the_bot(member_role.guild_id, f"role:{member_role.id}:{member_role.state}")
    act = "role_2fa" if refusal.reason == "role_needs_2fa" else "role_stuck"
    with suppress(Refusal):  # the log refuses a repeat, so admins are told once
        await log_action(tx, bot, now, act, target_id=member_role.role_id)
