"""What the coach makes of a member's past rounds."""

import asyncio
from dataclasses import asdict

from bot.casino.history.all_time import AllTime
from bot.features.coach.service import BATCHES_ON_REQUEST, REVIEW_BATCH
from bot.game.chips import CHIP
from bot.runtime.caller import Caller, Member
from bot.ui.i18n import translator_for
from cogs.coach import POST_EVERY_SECONDS
from tests.cogs.room import Room, answer_of, buttons_of, parts_of, private, text_of


async def ask_until(room, code):
    """A missed hand comes back six times in ten."""
    for _ in range(60):
        drill = answer_of(await room.type(room.bob, "blackjack train"))
        if f"bj:drill:{code}:" in str(parts_of(drill)):
            return drill
        await room.wait(1)
    raise AssertionError(f"{code} was never asked")


async def test_the_charts_move_is_no_mistake_and_a_hint_names_it(room):
    """With 7, 4, 5 against a ten the chart hits, though those three cards do better to stand."""
    await room.bet(room.bob, 100, "7 T 4 7 5 T")
    await room.press(room.bob, "Hit")

    hint = private(await room.press(room.bob, "Hint"))
    await room.press(room.bob, "Hit")

    assert hint.startswith("Stand is best with hard 16")
    assert "The chart says Hit" in hint
    history = private(await room.type(room.bob, "blackjack history"))
    assert "✅ 7 4 5: Hit\n-# 🃏 That is the chart's move" in history
    # The first Hit was a mistake, since the chart doubles 11.
    assert "in 1 of 2 decisions" in private(await room.type(room.bob, "blackjack stats"))
    assert "1 hand to revisit" in private(await room.type(room.bob, "blackjack train"))


async def test_insurance_and_a_later_mistake_are_explained_and_reach_the_drill(room):
    await room.bet(room.bob, 100, "2 A 3 9 4")
    for label in ("Insure", "Hit", "Stand"):
        await room.bob.click(
            room.table,
            label=next(filter(lambda shown: shown.startswith(label), buttons_of(room.table))),
        )

    history = private(await room.type(room.bob, "blackjack history"))
    assert "❌ 2 3: Insure\n-# No thanks is better by" in history
    assert "❌ 2 3 4: Stand\n-# Hit is better by" in history
    assert "on average, whatever came next. No card can bust you" in history

    insurance = await ask_until(room, "23Ai")
    assert buttons_of(insurance) == ["Insure", "No thanks"]
    assert text_of((await room.press(room.bob, "No thanks", insurance)).response).startswith("✅")
    later = await ask_until(room, "234A")
    assert text_of((await room.press(room.bob, "Stand", later)).response).startswith("❌")


async def test_a_flood_of_requests_makes_one_review_and_pruned_rounds_are_owned_up_to(tmp_path):
    # Not the fixture, whose audit would miss the chips of these made-up rounds.
    async with Room(str(tmp_path / "blackjack.db")) as room:
        await room.bet(room.bob, 10, "A 9 T 7")
        rounds = 1 + BATCHES_ON_REQUEST * REVIEW_BATCH + 70

        async def repeat_round(tx):
            for number in range(2, rounds + 1):
                await tx.run(
                    "INSERT INTO rounds (id, guild_id, channel_id, settled_at, story)"
                    " SELECT ?, guild_id, channel_id, settled_at, story FROM rounds WHERE id = 1",
                    number,
                )
                await tx.run(
                    "INSERT INTO seats (round_id, seat, guild_id, user_id, net)"
                    " SELECT ?, 0, guild_id, user_id, net FROM seats"
                    " WHERE round_id = 1",
                    number,
                )
            await tx.run("UPDATE stats SET rounds = ?", rounds)

        async def prune(tx):
            await tx.run("DELETE FROM seats")
            await tx.run("DELETE FROM rounds")

        await room.db.write(room.guild.id, repeat_round)
        asking = [room.services.coach.stats(room.guild.id, room.bob.id) for _ in range(35)]
        assert {report.to_review for report in await asyncio.gather(*asking)} == {71}

        await room.db.write(room.guild.id, prune)
        stats = private(await room.type(room.bob, "blackjack stats"))
        assert "71 rounds were deleted for their age" in stats
        assert "yet to review" not in stats
        assert "Net winnings over" not in stats


async def test_statistics_are_posted_once_in_a_while_and_not_by_a_barred_member(room):
    await room.bet(room.bob, 10, "A 9 T 7")
    await room.configure(language="ja")
    stats = answer_of(await room.type(room.bob, "blackjack stats"))

    posted = answer_of(await room.press(room.bob, "Post to channel", stats))

    assert not posted.ephemeral
    assert text_of(posted).startswith("## Bobさんの今シーズンの成績")
    assert ([file.filename for file in posted.attachments], buttons_of(posted)) == (
        ["bankroll.png"],
        [],
    )
    assert "just posted" in private(await room.press(room.bob, "Post to channel", stats))

    await room.wait(POST_EVERY_SECONDS)
    await room.type(room.alice, "casino bar", member=room.bob)
    assert "barred" in private(await room.press(room.bob, "Post to channel", stats))
    await room.type(room.alice, "casino unbar", member=room.bob)
    assert not answer_of(await room.press(room.bob, "Post to channel", stats)).ephemeral


async def test_a_hint_and_a_review_count_the_cards_that_were_face_up_at_that_moment(room):
    """Carol, in the second seat, draws a five before Bob decides, and a four after."""
    await room.configure(decks=1, penetration=0.85, surrender=False)
    await room.seat("T 2 T 6 T ? 5 4", room.bob, room.carol)

    async def bobs_hint():
        table = await room.services.tables.find(room.place)
        return (await room.services.coach.hint(table, room.bob.id, table.number))[0]

    at_the_deal = await bobs_hint()
    await room.press(room.carol, "Hit")
    after_the_five = await bobs_hint()
    await room.press(room.bob, "Stand")
    await room.press(room.carol, "Hit")

    fives = [advice.position.unseen[4] for advice in (at_the_deal, after_the_five)]
    assert fives[1] == fives[0] - 1
    assert sum(after_the_five.position.unseen) == sum(at_the_deal.position.unseen) - 1
    ((_, (verdict,)),), _ = await room.services.coach.history(room.guild.id, room.bob.id, 0)
    assert verdict.advice.position == after_the_five.position


async def test_a_solo_tables_hint_is_its_owners_and_its_round_is_reviewed(room):
    await room.bet(room.carol, 10, "T T 6 7")
    await room.stack("6 6 5 T", owner=room.bob)
    solo = (await room.type(room.bob, "blackjack solo", amount="10")).response

    hint = private(await room.press(room.bob, "Hint", solo))
    assert "Double is best with hard 11" in hint
    assert solo.ephemeral
    await room.press(room.bob, "Stand", solo)

    assert "Double is better by" in private(await room.type(room.bob, "blackjack history"))


async def test_statistics_keep_all_time_after_a_season_and_show_another_members(room, language):
    tr = translator_for(language)
    await room.bet(room.bob, 10, "A 9 T 7")
    theirs = answer_of(await room.type(room.carol, "blackjack stats", member=room.bob))
    assert text_of(theirs).startswith(tr("stats.heading_of", name="Bob"))
    assert (theirs.ephemeral, buttons_of(theirs)) == (True, [])

    await room.services.seasons.end(
        Caller(room.place, Member(0, ""), "en", "end"), 1, keep_wallets=False
    )

    own = private(await room.type(room.bob, "blackjack stats"))
    record = AllTime(1, 15 * CHIP, 15 * CHIP, 1, 1, 0, 0)
    assert tr("stats.none_yet") in own
    assert tr("stats.all_time", **asdict(record)).replace("**", "") in own
    nothing = private(await room.type(room.bob, "blackjack stats", member=room.carol))
    assert nothing == tr("refusal.no_rounds", name="Carol")
