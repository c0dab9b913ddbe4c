"""Deleting a member's data.

The ledger must still add up, so its entries stay under an anonymous negative id.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar, TypeAlias

from bot.casino.admin_log import anonymize_actions
from bot.casino.bank import bulk
from bot.casino.bank.ledger import Ledger
from bot.casino.bank.wallet import find_wallet
from bot.casino.history.all_time import erase_record
from bot.casino.history.proofs import forget_phrases, forget_tournament_shoes
from bot.casino.history.rounds import anonymize_seats, erase_stats
from bot.casino.jobs.job import Batch, Job, Stage
from bot.casino.tables.operations import forget_member
from bot.features.exchange.transfers import forget_transfers
from bot.features.privacy.member_tables import MEMBER_TABLES
from bot.features.roles.member_roles import forget_roles
from bot.features.tournaments.operations import forget_entrant
from bot.refusal import Refusal
from bot.runtime.caller import Caller
from bot.store.base import Tx

LongPart: TypeAlias = Callable[[Tx, int, int, int, int], Awaitable[int]]
"""Takes a server, a member, their anonymous id and a limit. Returns how many rows it changed."""

LONG_PARTS: dict[str, LongPart] = {"ledger": bulk.anonymize_entries, "seats": anonymize_seats}


async def begin_deletion(caller: Caller, batch: Batch) -> "Deletion":
    """Forget all but `LONG_PARTS`, which the returned job does in batches. Any step may refuse.

    A plain table needs no step here, only a line in `member_tables.py`.
    """
    tx, guild_id, user_id = batch.tx, caller.guild_id, caller.member.id
    anonymous_id = await bulk.unused_anonymous_id(tx, guild_id)
    await forget_transfers(tx, guild_id, user_id, anonymous_id, batch.now)
    await forget_entrant(tx, guild_id, user_id, anonymous_id, batch.moment)
    if wallet := await find_wallet(tx, guild_id, user_id):
        if wallet.held:
            raise Refusal("delete_in_play")
        await bulk.close_wallet(Ledger(tx, batch.now), wallet, anonymous_id, caller.request)
    await erase_stats(tx, guild_id, user_id, user_id)
    await erase_record(tx, guild_id, user_id)
    await forget_phrases(tx, guild_id, user_id, anonymous_id)
    await forget_tournament_shoes(tx, guild_id, user_id)
    for table in MEMBER_TABLES:
        await table.forget(tx, guild_id, user_id, anonymous_id)
    await forget_roles(tx, guild_id, user_id, anonymous_id, batch.now)
    await anonymize_actions(tx, guild_id, user_id, anonymous_id)
    await forget_member(tx, guild_id, user_id, anonymous_id, batch.moment)
    return Deletion(user_id=user_id, anonymous_id=anonymous_id)


class Deletion(Job, frozen=True):
    kind: ClassVar[str] = "deletion"
    can_be_audited: ClassVar[bool] = False

    user_id: int
    anonymous_id: int

    def stages(self) -> dict[str, Stage]:
        return {name: partial(self._anonymize, part) for name, part in LONG_PARTS.items()}

    async def _anonymize(self, part: LongPart, batch: Batch) -> bool:
        changed = await part(batch.tx, batch.guild_id, self.user_id, self.anonymous_id, batch.limit)
        return changed >= batch.limit
