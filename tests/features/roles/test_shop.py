import json
from itertools import chain, repeat

import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.features.leaderboard.boards import Board
from bot.features.roles.member_roles import RoleState, award
from bot.features.roles.offers import MAX_OFFERS, Purpose, RoleOffer
from bot.features.schedule.entry import Recurrence
from bot.features.seasons.ending import SeasonPlan
from bot.game.chips import CHIP
from bot.runtime.caller import Member
from tests.support.bought import count_as_bought
from tests.support.casino import ANN, BOB, BOSS, CAT, GUILD, problems_of, race, refused
from tests.support.points import count_as_regulars, end_season_by
from tests.support.roles import Reply

VIP, CROWN = 11, 12


def replies(casino, *first, then=Reply.DONE):
    casino.roles.reply = chain(first, repeat(then)).__next__


def holders(casino, role_id=VIP):
    return [m for m in (ANN, BOB, CAT) if role_id in casino.roles.roles_of(GUILD, m.id)]


async def listed(casino, role_id=VIP, purpose=Purpose.SHOP, days=0, price=300):
    offer = RoleOffer(role_id, purpose, price * CHIP if purpose is Purpose.SHOP else 0, days)
    await casino.shop.list_role(casino.caller(BOSS), offer)


async def quote(casino):
    has = casino.roles.roles_of(GUILD, ANN.id)
    return (await casino.shop.quote(casino.caller(ANN), VIP, has))[0], has


async def buy(casino):
    return (await casino.shop.buy(casino.caller(ANN), *await quote(casino)))[0]


async def win(casino, *winners):
    ids, now = [winner.id for winner in winners], casino.clock.now()
    await casino.gate.write(GUILD, lambda tx: award(tx, GUILD, Purpose.TOURNAMENT, ids, now))
    await casino.clock.advance(MINUTE)


@pytest.mark.parametrize(
    ("first", "then", "gets_it"),
    [
        ([], Reply.DONE, True),
        ([], Reply.REFUSED, False),
        ([Reply.DROPPED] * 3, Reply.DONE, True),
        ([Reply.DROPPED], Reply.REFUSED, False),
        ([Reply.LOST], Reply.REFUSED, True),
        ([Reply.DONE_THEN_REFUSED], Reply.REFUSED, True),
        ([Reply.DONE_THEN_REFUSED, Reply.LOST], Reply.REFUSED, True),
    ],
)
async def test_a_member_pays_if_and_only_if_they_get_the_role(casino, first, then, gets_it):
    await listed(casino)
    replies(casino, *first, then=then)

    await buy(casino)
    await casino.restart()
    await casino.clock.advance(HOUR)

    assert (holders(casino), await casino.chips(ANN)) == (([ANN], 700) if gets_it else ([], 1000))
    assert casino.clock.timers_set == 0


async def test_a_prize_that_is_lost_while_it_is_being_given_is_taken_away_again(casino):
    await listed(casino, purpose=Purpose.TOURNAMENT)
    await casino.restart()
    give = casino.roles.give

    async def give_too_late(grant):
        casino.roles.give = give
        now = casino.clock.now()
        await casino.gate.write(GUILD, lambda tx: award(tx, GUILD, Purpose.TOURNAMENT, [], now))
        await give(grant)

    casino.roles.give = give_too_late
    await win(casino, ANN)

    assert (len(casino.roles.given), holders(casino)) == (1, [])


async def test_a_double_click_buys_once(casino):
    await listed(casino, days=7)
    order = await quote(casino)

    ends = await race(*(casino.shop.buy(casino.caller(ANN), *order) for _ in range(3)))

    assert ends.count("accepted") == 1
    with refused("offer_changed"):
        await casino.shop.buy(casino.caller(ANN), *order)
    assert await casino.chips(ANN) == 700


async def test_a_purchase_is_made_only_on_the_terms_that_were_shown(casino):
    await listed(casino)
    order = await quote(casino)

    await listed(casino, price=301)
    with refused("offer_changed"):
        await casino.shop.buy(casino.caller(ANN), *order)
    await casino.shop.unlist_role(casino.caller(BOSS), VIP)
    with refused("offer_changed"):
        await casino.shop.buy(casino.caller(ANN), *order)


async def test_days_add_up_and_run_out_across_restarts_and_refusals(casino):
    await listed(casino, days=2)
    await buy(casino)
    await buy(casino)

    await casino.restart(3 * DAY)
    assert holders(casino) == [ANN]
    replies(casino, then=Reply.REFUSED)
    await casino.restart(DAY)
    await casino.clock.advance(HOUR)
    assert holders(casino) == [ANN]
    replies(casino)
    await casino.clock.advance(HOUR)

    assert (holders(casino), await casino.chips(ANN)) == ([], 400)
    assert await casino.rows("SELECT act FROM admin_acts WHERE act = 'role_stuck'") == [
        ("role_stuck",)
    ]


async def test_a_role_that_is_held_some_other_way_is_not_sold(casino):
    await listed(casino, days=2)
    casino.roles.held.add((GUILD, ANN.id, VIP))

    with refused("role_held"):
        await buy(casino)


async def seen(casino, member=ANN):
    roles = frozenset(casino.roles.roles_of(GUILD, member.id))
    casino.clock.call_later(0, casino.role_sync.saw, casino.caller(member)._replace(roles=roles))
    await casino.clock.advance(1)


async def test_a_role_that_is_owed_is_given_back_and_not_sold_again(casino):
    await casino.restart()
    await listed(casino)
    await buy(casino)
    await seen(casino)
    casino.roles.held.clear()

    with refused("role_held"):
        await buy(casino)
    await casino.restart()
    await seen(casino)

    assert (holders(casino), await casino.chips(ANN)) == ([ANN], 700)


@pytest.mark.parametrize("why_not", ["barred", "refused"])
async def test_a_role_that_is_not_given_back_is_not_asked_for_at_each_click(casino, why_not):
    await casino.restart()
    await listed(casino)
    await buy(casino)
    casino.roles.held.clear()
    if why_not == "barred":
        await casino.admin.bar(casino.caller(BOSS), ANN, "", HOUR)
    else:
        replies(casino, Reply.REFUSED)

    for _ in range(3):
        await seen(casino)
    assert (holders(casino), await casino.chips(ANN)) == ([], 700)

    await casino.clock.advance(HOUR)
    await seen(casino)
    assert holders(casino) == [ANN]


async def test_a_prize_that_is_won_again_is_given_again(casino):
    await casino.restart()
    await listed(casino, purpose=Purpose.TOURNAMENT)
    await win(casino, ANN)
    casino.roles.held.clear()

    await win(casino, ANN)

    assert holders(casino) == [ANN]


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_role_that_lands_after_its_refund_is_taken_away(casino, restarts):
    await casino.restart()
    await listed(casino)
    replies(casino, Reply.DROPPED, then=Reply.REFUSED)
    await buy(casino)
    await casino.clock.advance(MINUTE)
    assert await casino.chips(ANN) == 1000

    casino.roles.held.add((GUILD, ANN.id, VIP))
    replies(casino)
    if restarts:
        await casino.restart()
    await casino.clock.advance(HOUR)

    assert (holders(casino), await casino.chips(ANN)) == ([], 1000)
    assert await casino.rows("SELECT state, due_at FROM role_grants") == [
        (RoleState.REFUNDED, None)
    ]


async def test_a_role_that_is_bought_again_after_a_refund_is_kept(casino):
    await casino.restart()
    await listed(casino)
    replies(casino, Reply.REFUSED)
    await buy(casino)

    await buy(casino)
    await casino.clock.advance(HOUR)

    assert (holders(casino), await casino.chips(ANN)) == ([ANN], 700)


async def test_a_prize_that_lands_after_it_has_passed_on_is_taken_away(casino):
    await casino.restart()
    await listed(casino, purpose=Purpose.TOURNAMENT)
    replies(casino, then=Reply.DROPPED)
    await win(casino, ANN)
    replies(casino)
    await win(casino, BOB)

    casino.roles.held.add((GUILD, ANN.id, VIP))
    await casino.clock.advance(HOUR)

    assert holders(casino) == [BOB]


async def test_a_refund_returns_bought_chips_even_into_a_new_season(casino):
    await listed(casino)
    await count_as_bought(casino.db, GUILD, ANN, casino.clock.now())
    await casino.set_chips(ANN, 1100)
    replies(casino, Reply.DROPPED, then=Reply.REFUSED)
    await buy(casino)
    assert (await casino.wallet(ANN)).bought == 800 * CHIP

    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)
    await casino.restart(MINUTE)

    wallet = await casino.wallet(ANN)
    assert (wallet.bought, wallet.other) == (1000 * CHIP, 1000 * CHIP)


async def test_a_refund_carries_no_chips_into_a_new_season(casino):
    await listed(casino)
    replies(casino, Reply.DROPPED, then=Reply.REFUSED)
    await buy(casino)

    await casino.seasons.end(casino.caller(BOSS), 1, keep_wallets=False)
    await casino.restart(MINUTE)

    assert await casino.rows("SELECT state FROM role_grants") == [(RoleState.REFUNDED,)]
    assert await casino.chips(ANN) == 1000


@pytest.mark.parametrize(("days", "kept"), [(0, [ANN]), (7, [])])
async def test_a_deletion_waits_for_a_purchase_and_leaves_no_role_unwatched(casino, days, kept):
    await listed(casino, days=days)
    replies(casino, Reply.LOST)
    await buy(casino)
    with refused("purchase_under_way"):
        await casino.privacy.delete(casino.caller(ANN))
    await casino.restart(MINUTE)
    [bought] = (await casino.download(ANN))["roles"]
    assert (bought["role_id"], bought["price"], bought["days"]) == (str(VIP), 300, days)

    await casino.privacy.delete(casino.caller(ANN))
    await casino.restart()

    assert holders(casino) == kept
    assert str(ANN.id) not in json.dumps(await casino.rows("SELECT * FROM role_grants"))


async def test_a_prize_passes_to_the_next_winners_and_ends_when_it_is_withdrawn(casino):
    await casino.restart()
    await listed(casino, VIP, Purpose.TOURNAMENT)

    await win(casino, ANN, BOB)
    assert holders(casino) == [ANN, BOB]
    await win(casino, BOB, CAT)
    assert holders(casino) == [BOB, CAT]
    await listed(casino, CROWN, Purpose.TOURNAMENT, days=1)
    await win(casino, ANN)
    await win(casino, BOB)

    assert (holders(casino), holders(casino, CROWN)) == ([], [ANN, BOB])
    await casino.restart(DAY)
    assert await casino.rows("SELECT * FROM role_grants") == []
    assert casino.roles.held == set()


async def test_a_role_that_runs_out_is_kept_while_its_renewal_is_in_doubt(casino):
    await listed(casino, days=1)
    await buy(casino)
    await casino.restart(DAY - MINUTE)
    replies(casino, then=Reply.LOST)
    await buy(casino)
    await casino.clock.advance(HOUR)
    assert holders(casino) == [ANN]

    replies(casino, then=Reply.REFUSED)
    await casino.clock.advance(2 * HOUR)

    assert (holders(casino), await casino.chips(ANN)) == ([ANN], 400)


async def test_a_prize_that_passes_on_before_discord_answers_is_taken_back(casino):
    await casino.restart()
    await listed(casino, VIP, Purpose.TOURNAMENT)
    replies(casino, then=Reply.LOST)
    await win(casino, ANN)

    replies(casino)
    await win(casino, BOB)

    assert holders(casino) == [BOB]


async def test_no_more_roles_are_listed_than_a_menu_holds(casino):
    for role_id in range(1, MAX_OFFERS + 1):
        await listed(casino, role_id)

    await listed(casino, 1, price=5)
    with refused("too_many_roles"):
        await listed(casino, 99)


async def test_the_audit_finds_a_purchase_that_the_ledger_does_not_match(casino):
    await listed(casino)
    await buy(casino)

    await casino.execute("UPDATE role_grants SET state = 'refunded'")

    assert await problems_of(casino.db) == [
        f"Server {GUILD}: the shop has taken 300, but purchases come to 0."
    ]
    await casino.execute("UPDATE role_grants SET state = 'held'")


@pytest.mark.parametrize("own", [0, 40, 500])
async def test_a_refund_frees_no_top_up_for_gifts(casino, own):
    await casino.cashier.daily(casino.caller(ANN))
    await casino.set_chips(ANN, 0)
    await casino.cashier.daily(casino.caller(ANN))
    await casino.set_chips(ANN, 100 + own)
    await listed(casino, price=100)
    replies(casino, Reply.DROPPED, then=Reply.REFUSED)

    await buy(casino)
    await casino.restart()
    await casino.clock.advance(HOUR)

    wallet = await casino.wallet(ANN)
    assert (wallet.balance, wallet.free_to_give) == ((100 + own) * CHIP, own * CHIP)


@pytest.mark.parametrize("purpose", [Purpose.SHOP, Purpose.TOURNAMENT])
async def test_a_role_bought_for_good_outlasts_a_deletion_whatever_came_before(casino, purpose):
    await casino.restart()
    await listed(casino, purpose=purpose, days=7)
    await (buy(casino) if purpose is Purpose.SHOP else win(casino, ANN))
    await listed(casino, days=0)
    await buy(casino)

    await casino.privacy.delete(casino.caller(ANN))
    await casino.restart()
    await casino.clock.advance(8 * DAY)

    assert holders(casino) == [ANN]


async def test_any_number_who_tie_for_first_get_the_role_and_a_timed_bar_takes_none(casino):
    await casino.restart()
    await listed(casino, VIP, Purpose.LEADER)
    await listed(casino, CROWN, Purpose.SEASON)
    await casino.deal("A 9 T")
    tied = range(1, 14)
    await casino.balances.set_all(casino.caller(BOSS), dict.fromkeys(tied, 5000 * CHIP))
    await casino.admin.bar(casino.caller(BOSS), Member(1, "One"), "", DAY)
    await count_as_regulars(casino)
    next_week = Recurrence(int(casino.clock.now()) + 7 * DAY)
    await casino.seasons.plan(casino.caller(BOSS), 1, next_week, SeasonPlan(True, Board.CHIPS))
    await casino.clock.advance(HOUR)
    assert casino.roles.held == {(GUILD, each, VIP) for each in tied}

    await end_season_by(casino, Board.CHIPS)
    await casino.clock.advance(HOUR)

    assert casino.roles.held == {(GUILD, each, CROWN) for each in tied}
