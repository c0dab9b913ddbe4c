import asyncio
import socket

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from tests.process.support import free_port, last_words
from tests.standin.player import Player
from tests.standin.server import PATIENCE_SECONDS


async def get(port: int, page: str) -> tuple[int, str]:
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/{page}") as response:
        return response.status, await response.text()


async def scrape(port: int) -> dict[str, float]:
    _, page = await get(port, "metrics")
    return {
        " ".join([sample.name.removeprefix("blackjack_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(page)
        for sample in family.samples
    }


async def health_once(port: int, status: int) -> str:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while (answer := await get(port, "health"))[0] != status:
            await asyncio.sleep(0.05)
    return answer[1]


async def test_metrics_follow_play_and_health_follows_the_gateway(discord, start):
    port = free_port()
    bot = await start(METRICS_PORT=port).ready()
    assert await get(port, "health") == (200, '{"discord": true, "database": true}')
    ann, bob = (Player(discord, discord.guild_ids[0]) for _ in range(2))
    table = await ann.open_round()
    await bob.open_round()
    assert (await scrape(port))["open_rounds"] == 2

    answers = discord.rest.calls["callback"]
    discord.inject("callback", status=404, code=10062)
    click = asyncio.create_task(ann.click(table, table.button(":stand")))
    await bot.until(lambda: discord.rest.calls["edit_message"])
    click.cancel()

    found = await scrape(port)
    assert found["open_rounds"] == 1
    assert found["answer_seconds_count"] == answers
    assert found["commit_seconds_count"] > answers
    assert found["discord_errors_total 10062"] == 1
    assert found["event_loop_lag_seconds_count"] > 0

    discord.gateway.is_up.clear()
    discord.gateway.drop()
    assert await health_once(port, 503) == '{"discord": false, "database": true}'
    discord.gateway.is_up.set()
    await health_once(port, 200)


async def test_health_follows_the_database(discord, start, postgres, postgres_url):
    port = free_port()
    await start(METRICS_PORT=port, DATABASE_URL=postgres_url).ready()
    await Player(discord, discord.guild_ids[0]).open_round()
    await asyncio.to_thread(postgres.stop)
    try:
        assert await get(port, "health") == (503, '{"discord": true, "database": false}')
        assert (await scrape(port))["answer_seconds_count"] > 0
    finally:
        await asyncio.to_thread(postgres.start)
    await health_once(port, 200)
    assert (await scrape(port))["open_rounds"] == 1


async def test_a_port_in_use_gets_one_sentence(start):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "change METRICS_PORT" in await last_words(start(METRICS_PORT=taken.getsockname()[1]))
