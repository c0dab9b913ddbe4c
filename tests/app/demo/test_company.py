import asyncio

from bot.app.demo.company import Company
from bot.clock import Scheduler
from bot.features.tournaments.tournament import Status
from bot.game.chips import CHIP
from tests.cogs.room import Room
from tests.support.casino import problems_of


async def test_the_company_plays_by_the_chart_and_leaves_a_seat_free(tmp_path):
    async with Room(str(tmp_path / "demo.db")) as room:
        await room.configure(seats=3)
        members = [room.member(name) for name in ("Hana", "Ivan", "Jo")]
        company = Company(
            room.services, room.env, room.channel, members, asyncio.Lock(), Scheduler(room.clock)
        )

        company.start()
        await room.wait(90)
        await company.scheduler.close()

        for member in members:
            stats = (await room.services.coach.stats(room.guild.id, member.id)).stats
            assert 2 <= stats.rounds <= 60
            assert stats.best_decisions == stats.decisions > 0
        shared = await room.services.tables.find(room.place)
        assert {player.name for player in shared.players} == {"Hana", "Ivan"}
        assert await problems_of(room.db) == []


async def test_the_company_enters_a_tournament_and_plays_it_without_running_out_of_time(tmp_path):
    async with Room(str(tmp_path / "demo.db")) as room:
        await room.configure(min_account_days=0, bet_seconds=120, turn_seconds=120)
        members = [room.member(name) for name in ("Hana", "Ivan")]
        company = Company(
            room.services, room.env, room.channel, members, asyncio.Lock(), Scheduler(room.clock)
        )
        lobby = (await room.type(room.alice, "casino tournament", fee="50", rounds=1)).response

        company.start()
        await room.wait(6)
        await room.press(room.alice, "Start", lobby)
        await room.wait(60)
        await company.scheduler.close()

        tournament, _ = await room.services.tournaments.find(room.guild.id)
        assert tournament.status is Status.FINISHED
        assert sum(entrant.prize for entrant in tournament.entrants) == 100 * CHIP


async def test_the_company_chats_as_often_as_it_is_asked_to(tmp_path):
    async with Room(str(tmp_path / "demo.db")) as room:
        members = [room.member(name) for name in ("Hana", "Ivan")]
        company = Company(
            room.services, room.env, room.channel, members, asyncio.Lock(), Scheduler(room.clock)
        )

        company.chat(["hello"], 6)
        await room.wait(20)
        await company.scheduler.close()

        assert [message.content for message in room.channel.history()] == ["hello"] * 3
