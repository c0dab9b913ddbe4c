"""Welcomes a new server, and sets up its events."""

from bot.casino.announcements import announce
from bot.features.schedule.entry import ScheduleEntry
from bot.features.welcome.set_up import Evening, schedule_events
from bot.runtime.caller import Caller, Place
from bot.store.base import Tx
from bot.store.guilds import mark_welcomed
from bot.store.service import Service, writes


class Welcome(Service):
    async def greet(self, place: Place, language: str) -> None:
        """Post the welcome there, unless the server has had one."""

        async def work(tx: Tx) -> None:
            if await mark_welcomed(tx, place.guild_id):
                await announce(tx, place, "welcome", language, self.clock.now())

        await self.db.write(place.guild_id, work)

    @writes
    async def set_up(self, tx: Tx, admin: Caller, evening: Evening) -> list[ScheduleEntry]:
        """Schedule the events in `admin.place`. Return the tournament and the season's end."""
        return await schedule_events(tx, admin, evening, int(self.clock.now()))
