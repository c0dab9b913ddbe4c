"""Loading and saving tournaments. The only writer of `tournaments` and `entrants`."""

from collections.abc import AsyncIterator
from dataclasses import astuple, fields
from typing import NamedTuple

from bot.casino.settings.layers import load_settings
from bot.features.roles.offers import Purpose, offers_of
from bot.features.tournaments.tournament import Cause, Entrant, Status, Tournament
from bot.runtime.caller import Place
from bot.store.base import Row, Tx

_COLUMNS = (
    "number, guild_id, channel_id, parent_id, category_id, language, fee, added, rounds,"
    " starts_at, status, round, cancelled_for, needs_showing, message_id, is_challenge,"
    " required_role, mentioned_role, event_id, waits_for"
)
_ENTRANT_COLUMNS = ", ".join(field.name for field in fields(Entrant))
_SELECT = f"SELECT {_COLUMNS} FROM tournaments WHERE guild_id = ?"
_IS_ACTIVE = f"status IN ('{Status.OPEN}', '{Status.PLAYING}')"


class TournamentSaved(NamedTuple):
    tournament: Tournament


class TournamentKey(NamedTuple):
    guild_id: int
    number: int


async def _load(tx: Tx, row: Row) -> Tournament:
    number, place = row[0], Place(*row[1:5])
    tournament = Tournament(place, number, *row[5:])
    tournament.status = Status(tournament.status)
    tournament.cancelled_for = Cause(tournament.cancelled_for)
    rows = await tx.all(
        f"SELECT {_ENTRANT_COLUMNS} FROM entrants WHERE guild_id = ? AND tournament = ?"
        " ORDER BY position",
        *(place.guild_id, number),
    )
    tournament.entrants = [Entrant(*each) for each in rows]
    tournament.settings = await load_settings(tx, place)
    if tournament.status is Status.OPEN and not tournament.is_challenge:
        tournament.prize_role = await prize_role(tx, place.guild_id)
    return tournament


async def prize_role(tx: Tx, guild_id: int) -> int:
    offers = await offers_of(tx, guild_id)
    return next((each.role_id for each in offers if each.purpose is Purpose.TOURNAMENT), 0)


async def _select(tx: Tx, guild_id: int, where: str, *values: object) -> list[Tournament]:
    return [await _load(tx, row) for row in await tx.all(f"{_SELECT} {where}", guild_id, *values)]


async def find_tournament(tx: Tx, guild_id: int, number: int) -> Tournament | None:
    return next(iter(await _select(tx, guild_id, "AND number = ?", number)), None)


async def active_tournaments(tx: Tx, guild_id: int) -> list[Tournament]:
    return await _select(tx, guild_id, f"AND {_IS_ACTIVE} ORDER BY number")


async def number_under_way(tx: Tx, place: Place) -> int:
    """Return the number of the tournament being played in that channel, or 0."""
    return await tx.integer(
        "SELECT number FROM tournaments WHERE guild_id = ? AND channel_id = ? AND status = ?",
        *(place.guild_id, place.channel_id, Status.PLAYING.value),
    )


async def tournaments_of(tx: Tx, guild_id: int, user_id: int) -> list[Tournament]:
    theirs = "SELECT tournament FROM entrants WHERE guild_id = ? AND user_id = ?"
    where = f"AND number IN ({theirs}) AND {_IS_ACTIVE} ORDER BY number"
    return await _select(tx, guild_id, where, guild_id, user_id)


async def each_tournament(tx: Tx, guild_id: int) -> AsyncIterator[Tournament]:
    async for row in tx.pages(f"{_SELECT} AND number > ? ORDER BY number", guild_id):
        yield await _load(tx, row)


async def active_places(tx: Tx) -> list[Place]:
    return await tx.select(Place, f"FROM tournaments WHERE {_IS_ACTIVE} ORDER BY 1, 2")


async def lobbies_to_show(tx: Tx) -> list[TournamentKey]:
    owed = f"FROM tournaments WHERE needs_showing <> 0 OR {_IS_ACTIVE} ORDER BY 1, 2"
    return await tx.select(TournamentKey, owed)


async def last_number(tx: Tx, guild_id: int) -> int:
    return await tx.integer("SELECT MAX(number) FROM tournaments WHERE guild_id = ?", guild_id)


async def save_tournament(tx: Tx, tournament: Tournament) -> None:
    """Save a tournament. Its entrants are few, so all of them are written again."""
    tournament.needs_showing += 1
    tx.note(TournamentSaved(tournament))
    t, key = tournament, (tournament.guild_id, tournament.number)
    terms = (t.number, *t.place, t.language, t.fee, t.added, t.rounds, t.starts_at)
    state = (t.status.value, t.round, t.cancelled_for.value, t.needs_showing, t.message_id)
    rest = (t.is_challenge, t.required_role, t.mentioned_role, t.schedule_entry_id, t.waits_for)
    await tx.defer("DELETE FROM tournaments WHERE guild_id = ? AND number = ?", *key)
    await tx.insert_many(f"tournaments ({_COLUMNS})", [(*terms, *state, *rest)])
    await tx.defer("DELETE FROM entrants WHERE guild_id = ? AND tournament = ?", *key)
    await tx.insert_many(
        f"entrants (guild_id, tournament, {_ENTRANT_COLUMNS})",
        [(*key, *astuple(entrant)) for entrant in tournament.entrants],
    )


async def mark_shown(tx: Tx, tournament: Tournament) -> None:
    """Record that the lobby's message is up to date, unless the tournament has changed since."""
    await tx.defer(
        "UPDATE tournaments SET needs_showing = 0"
        " WHERE guild_id = ? AND number = ? AND needs_showing = ?",
        *(tournament.guild_id, tournament.number, tournament.needs_showing),
    )


async def save_message_id(tx: Tx, guild_id: int, number: int, message_id: int) -> None:
    await tx.defer(
        "UPDATE tournaments SET message_id = ? WHERE guild_id = ? AND number = ?",
        *(message_id, guild_id, number),
    )


async def anonymize_entrant(tx: Tx, guild_id: int, user_id: int, anonymous_id: int) -> None:
    await tx.defer(
        "UPDATE entrants SET user_id = ?, name = '' WHERE guild_id = ? AND user_id = ?",
        *(anonymous_id, guild_id, user_id),
    )
