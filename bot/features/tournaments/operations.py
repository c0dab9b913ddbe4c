"""What other services do to tournaments, inside their own transactions."""

from typing import Any

from bot.casino.bank.ledger import Ledger
from bot.casino.tables.dealer import Moment
from bot.casino.tables.storage import tables_naming
from bot.features.tournaments import pool, storage
from bot.features.tournaments.director import Director
from bot.features.tournaments.tournament import Cause, Status, Tournament
from bot.game.chips import to_json
from bot.store.base import Tx


async def cancel_tournaments(
    tx: Tx, guild_id: int, cause: Cause, moment: Moment, channel_id: int | None = None
) -> list[Tournament]:
    """Cancel the tournaments of a server, or of a channel and its threads, and refund all fees."""
    cancelled = []
    for tournament in await storage.active_tournaments(tx, guild_id):
        place = tournament.place
        if channel_id in (None, place.channel_id, place.parent_id):
            director = await Director.of(tx, tournament, moment)
            await director.cancel(cause)
            cancelled.append(tournament)
    return cancelled


async def cancel_all_in_play(tx: Tx, cause: Cause, moment: Moment) -> None:
    """Cancel every server's tournaments that have started, and refund their fees."""
    playing = "SELECT DISTINCT guild_id FROM tournaments WHERE status = ? ORDER BY guild_id"
    for guild_id in await tx.column(playing, Status.PLAYING.value):
        for tournament in await storage.active_tournaments(tx, guild_id):
            if tournament.status is Status.PLAYING:
                await (await Director.of(tx, tournament, moment)).cancel(cause)


async def forget_entrant(
    tx: Tx, guild_id: int, user_id: int, anonymous_id: int, moment: Moment
) -> None:
    """Withdraw a member from lobbies, forfeit their tournaments, and anonymize their results.

    Call it before their wallet is closed, and before they are removed from the tables.
    """
    for tournament in await storage.tournaments_of(tx, guild_id, user_id):
        entrant = tournament.entrant(user_id)
        assert entrant
        if tournament.status is Status.OPEN:
            await pool.return_fees(Ledger(tx, moment.now), tournament, [entrant])
            await storage.save_tournament(tx, tournament)
        elif tournament.status is Status.PLAYING:
            entrant.name = ""
            await (await Director.of(tx, tournament, moment)).forfeit(entrant)
    await storage.anonymize_entrant(tx, guild_id, user_id, anonymous_id)


async def tournaments_for_download(tx: Tx, guild_id: int, user_id: int) -> list[dict[str, Any]]:
    rows = await tx.all(
        "SELECT tournament, name, entered_at, has_forfeited, is_absent, stack, prize FROM entrants"
        " WHERE guild_id = ? AND user_id = ? ORDER BY tournament",
        *(guild_id, user_id),
    )
    sealed = {
        table.tournament.number: stack.sealed_bet
        for table in await tables_naming(tx, guild_id, user_id)
        if table.tournament and (stack := table.tournament.stack_of(user_id))
    }
    return [
        {
            "tournament": number,
            "name": name,
            "entered_at": entered_at,
            "has_forfeited": bool(has_forfeited),
            "is_absent": bool(is_absent),
            "stack": to_json(stack),
            "sealed_bet": to_json(sealed.get(number, 0)),
            "prize": to_json(prize),
        }
        for number, name, entered_at, has_forfeited, is_absent, stack, prize in rows
    ]
