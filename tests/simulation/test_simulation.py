import pytest

from bot.casino.tables import dealer
from bot.casino.tables.dealer import Dealer
from bot.casino.tables.recovery import Recovery
from bot.casino.tables.storage import saved_tables
from bot.features.maintenance import startup
from bot.features.tournaments.service import Tournaments
from bot.ui.live.lobbies import Lobbies
from bot.ui.live.presenter import Presenter
from tests.simulation.gates import Fault
from tests.simulation.run import Simulation
from tests.simulation.witness import BrokenPromise
from tests.support.casino import step_shown


async def simulate(tmp_path, seed: int, interactions: int, name: str = "blackjack.db"):
    return await Simulation(str(tmp_path / name), seed).run(interactions, between_upsets=100)


async def test_the_promise_holds_on_postgresql(postgres_url):
    figures = await Simulation(postgres_url, seed=1).run(1000, between_upsets=100)

    # Loose, because here a seed does not fix the order of transactions.
    assert figures.faults.total() > 20
    assert figures.totals["rounds settled"] > 20


async def test_the_promise_holds_on_sqlite_through_every_kind_of_fault(tmp_path):
    figures = await simulate(tmp_path, 1, 2000)

    assert set(figures.faults) == set(Fault)
    assert all(figures.totals[upset] for upset in ("crashes", "shutdowns", "quiet nights"))
    assert figures.totals["rounds settled"] > 50
    assert figures.totals["rounds at once"] > 5
    assert figures.totals["solo rounds"] > 5
    assert figures.totals["rounds told to a cog"] > 25
    assert figures.ledger["cog_add"] + figures.ledger["cog_spend"] > 0
    assert figures.totals["tournaments finished"] > 2
    assert figures.totals["tournaments from the schedule"]
    assert figures.totals["challenges"]
    assert figures.totals["final stacks checked"] > 5
    assert figures.totals["messages checked"] > 20
    assert figures.totals["hands checked"] > 10
    assert figures.refused["stale"] > 50


async def test_a_seed_repeats_a_run_exactly(tmp_path):
    first, again, other = [
        await simulate(tmp_path, seed, 300, f"{number}.db") for number, seed in enumerate((7, 7, 8))
    ]

    assert first == again
    assert first.digest != other.digest


async def test_it_catches_a_hit_that_is_shown_and_not_stored(tmp_path, monkeypatch):
    save_table = dealer.save_table

    async def forget_hits(tx, table, **how):
        if table.open_round and table.open_round.moves and table.open_round.moves[-1][1] == "hit":
            table.version += 1
        else:
            await save_table(tx, table, **how)

    monkeypatch.setattr(dealer, "save_table", forget_hits)

    with pytest.raises(BrokenPromise, match=r"^(undone|twice: two clicks)"):
        await simulate(tmp_path, 1, 2000)


async def test_it_catches_a_double_click_that_draws_two_cards(tmp_path, monkeypatch):
    seat_to_move = Dealer.seat_to_move

    def ignore_step(self, user_id, number, step):
        if step is not None and self.table.open_round:
            step = step_shown(self.table)
        return seat_to_move(self, user_id, number, step)

    monkeypatch.setattr(Dealer, "seat_to_move", ignore_step)

    with pytest.raises(BrokenPromise, match=r"^twice"):
        await simulate(tmp_path, 1, 2000)


async def test_it_catches_a_start_that_keeps_the_stored_secrets(tmp_path, monkeypatch):
    async def keep(*_):
        pass

    monkeypatch.setattr(startup, "retire_secrets", keep)

    with pytest.raises(BrokenPromise, match=r"^secret"):
        await simulate(tmp_path, 1, 2000)


async def test_it_catches_undealt_bets_that_are_cleared_and_not_returned(tmp_path, monkeypatch):
    async def keep_the_chips(self, *_):
        self.table.bets = []
        return 0

    monkeypatch.setattr(Dealer, "return_bets", keep_the_chips)

    with pytest.raises(BrokenPromise, match=r"^books.*open stakes"):
        await simulate(tmp_path, 1, 4000)


async def test_it_catches_tables_that_a_restart_leaves_without_a_timer(tmp_path, monkeypatch):
    async def forget(self):
        pass

    monkeypatch.setattr(Recovery, "_resume_some", forget)

    with pytest.raises(BrokenPromise, match=r"^endless"):
        await simulate(tmp_path, 1, 4000)


async def test_it_catches_a_tournament_that_nothing_wakes(tmp_path, monkeypatch):
    monkeypatch.setattr(Tournaments, "on_commit", lambda *_: None)

    with pytest.raises(BrokenPromise, match=r"^endless"):
        await simulate(tmp_path, 1, 4000)


async def test_it_catches_a_lobby_whose_last_edit_a_restart_forgets(tmp_path, monkeypatch):
    async def forget(self):
        pass

    monkeypatch.setattr(Lobbies, "resume", forget)

    with pytest.raises(BrokenPromise, match=r"^stale: lobby"):
        await Simulation(str(tmp_path / "blackjack.db"), 1).run(6000, between_upsets=20)


async def test_it_catches_a_private_hand_that_misses_a_change(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.ui.live.private_hands.stage_of", lambda table, user_id: table.number)

    with pytest.raises(BrokenPromise, match=r"^stale: hand"):
        await simulate(tmp_path, 1, 4000)


async def test_it_catches_a_table_that_is_saved_and_not_shown(tmp_path, monkeypatch):
    on_commit = Presenter.on_commit

    def miss_timeouts(self, commit):
        if not any(t.round_log and t.round_log.timed_out for t, _ in saved_tables(commit)):
            on_commit(self, commit)

    monkeypatch.setattr(Presenter, "on_commit", miss_timeouts)

    with pytest.raises(BrokenPromise, match=r"^stale: (table|hand)"):
        await simulate(tmp_path, 1, 4000)


async def test_it_catches_a_hint_that_is_shown_and_not_stored(tmp_path, monkeypatch):
    async def forget(tx, table):
        pass

    monkeypatch.setattr("bot.casino.tables.storage.save_unseen_change", forget)

    with pytest.raises(BrokenPromise, match=r"^points: a Hint"):
        await simulate(tmp_path, 1, 2000)


async def test_it_catches_a_point_that_the_rounds_do_not_give(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.features.points.scoring.points_for_result", lambda result: 1)

    with pytest.raises(BrokenPromise, match=r"^books.*wrongly"):
        await simulate(tmp_path, 1, 2000)
