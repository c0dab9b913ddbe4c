"""What is done to the stored data at each start, before anybody can play."""

import logging

from bot.casino.tables.dealer import Moment
from bot.casino.tables.operations import retire_secrets, void_open_rounds
from bot.features.exchange.admin import close_after_restore
from bot.features.tournaments.operations import cancel_all_in_play
from bot.features.tournaments.tournament import Cause
from bot.runtime.shards import Shards
from bot.store import origin
from bot.store.base import Database, Tx

log = logging.getLogger(__name__)


async def prepare_for_play(db: Database, shards: Shards, moment: Moment) -> None:
    """A copied file or a snapshot of the disk looks like a crash, so every start retires secrets.

    The first process to start on a restored database calls off the play of every shard.
    """

    async def work(tx: Tx) -> bool:
        if was_restored := await origin.was_restored(tx):
            await call_off_play(tx, moment)
            await close_after_restore(tx, moment.now)
            await origin.stamp_as_in_use(tx)
        await retire_secrets(tx, shards, moment)
        return was_restored

    if await db.write(0, work):
        log.warning("The database is from a backup, so the stakes of its open rounds went back.")


async def call_off_play(tx: Tx, moment: Moment) -> None:
    """The cards of a round that was open in a backup may have been published since."""
    await cancel_all_in_play(tx, Cause.RESTORED, moment)
    await void_open_rounds(tx, moment)
