import asyncio

from bot.demo.company import Company
from tests.cogs.room import Room
from tests.support.casino import problems_of


async def test_the_company_plays_by_the_chart_and_leaves_a_seat_free(tmp_path):
    async with Room(str(tmp_path / "demo.db")) as room:
        await room.configure(seats=3)
        members = [room.member(name) for name in ("Hana", "Ivan", "Jo")]
        company = Company(room.services, room.channel, members, asyncio.Lock())

        company.start()
        await room.wait(90)
        await company.close()

        for member in members:
            stats, *_ = await room.services.coach.stats(room.guild.id, member.id)
            assert 2 <= stats.rounds <= 60
            assert stats.best_decisions == stats.decisions > 0
        shared = await room.services.tables.find(room.place)
        assert {player.name for player in shared.players} == {"Hana", "Ivan"}
        assert await problems_of(room.db) == []
