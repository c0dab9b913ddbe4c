from bot.app.demo.casino import open_casino
from bot.features.exchange import unbelievaboat
from bot.features.exchange.unbelievaboat import UnbelievaBoat
from tests.cogs.room import answer_of, private
from tests.standin.unbelievaboat import TOKEN, UnbelievaBoatStandIn


async def test_a_request_that_hangs_ends_in_a_doubt_and_the_demo_goes_on(monkeypatch):
    monkeypatch.setattr(unbelievaboat, "ANSWER_SECONDS", 0.8)
    async with (
        UnbelievaBoatStandIn() as boat,
        open_casino(0, "en", cash_api=UnbelievaBoat(TOKEN, boat.url)) as casino,
        casino.preview.turn,
    ):
        alice, channel = casino.players[0], casino.channel
        question = answer_of(await alice.slash(channel, "casino exchange", rate="1"))
        await alice.click(question, label="Open")
        boat.fates.append("hang")

        await alice.slash(channel, "exchange in", amount="10")

        assert "In doubt: 1" in private(await alice.slash(channel, "casino exchange"))
