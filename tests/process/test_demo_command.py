from urllib.parse import urlsplit

import aiohttp


async def test_the_demo_prints_its_address_and_leaves_nothing_behind(start, tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    demo = await start("demo", "--no-browser", DISCORD_TOKEN="", TMPDIR=scratch).ready()

    (address,) = demo.output.split()
    assert urlsplit(address).hostname == "127.0.0.1"
    async with aiohttp.request("GET", address) as page:
        assert (page.status, page.content_type) == (200, "text/html")
    assert await demo.stop() == 0
    assert not list(scratch.iterdir())
    assert not (tmp_path / "data").exists()
