"""What is said around a settled round's cards: the outcome above them, and the rest below."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from bot.casino.tables.table import Table
from bot.game.hand import Action, Seat
from bot.ui.i18n import Translator
from bot.ui.views import results
from bot.ui.views.hands import net_of
from bot.ui.views.names import names_at
from bot.ui.views.points import group_lines, ten_lines

CHEER_MARKS = {"blackjack": "🌟", "big_win": "🎉"}


def net_mark(net: int) -> str:
    return "🟢" if net > 0 else "🔴" if net else "⚪"


def cheer_of(table: Table, seat: int) -> str:
    """Gives a key of `CHEER_MARKS`, or nothing for an ordinary result."""
    assert table.round_log
    played, result = table.round_log.round.seats[seat], table.round_log.results[seat]
    if results.has_won_blackjack(result):
        return "blackjack"
    return "big_win" if results.is_big_win(played, result, table.players[seat].balance) else ""


def moves_by_clock(table: Table, seat: int) -> set[Action]:
    """The moves that were made for a seat when its time ran out."""
    assert table.round_log
    late_moves = map(table.round_log.round.moves.__getitem__, table.round_log.timed_out)
    return {move.action for move in late_moves if move.seat == seat}


def own_headline(tr: Translator, table: Table, seat: int) -> Iterator[str]:
    """What one player won or lost, in the largest type of the message, and why."""
    assert table.round_log
    state, result = table.round_log.round, table.round_log.results[seat]
    net = net_of(tr, result.net, of_stack=bool(table.tournament))
    if cheer := cheer_of(table, seat):
        yield f"# {tr(f'cheer.{cheer}')}"
        yield f"## {net}"
    else:
        yield f"## {net_mark(result.net)} {net}"
    yield results.explain(tr, state, state.seats[seat], result, moves_by_clock(table, seat))
    if feats := results.feats(tr, state.seats[seat], result, table.players[seat].streak):
        yield f"**{tr('format.gap').join(feats)}**"


def own_standing(tr: Translator, table: Table, seat: int) -> Iterator[str]:
    """Where the round leaves one player: a short line each, between the cards and the shoe."""
    player = table.players[seat]
    if player.user_id > 0 and not table.tournament:
        yield tr("seat.balance", balance=player.balance)
    yield from ten_lines(tr, player.ten)


def settled_nets(table: Table) -> list[tuple[int, int]]:
    assert table.round_log
    paid = zip(table.players, table.round_log.results, strict=True)
    return [(player.user_id, result.net) for player, result in paid]


def listed_nets(tr: Translator, table: Table, nets: Iterable[tuple[int, int]]) -> str:
    """Takes each member's id and what they won."""
    names = names_at(tr, table)
    return tr.listing(tr("table.last_net", name=names[user_id], net=net) for user_id, net in nets)


def group_headline(tr: Translator, table: Table) -> Iterator[str]:
    """Each seat's line has its own outcome, so only what the whole table would cheer goes here."""
    names, cheers = names_at(tr, table), [cheer_of(table, s) for s in range(len(table.players))]
    for cheer in CHEER_MARKS:
        seats = zip(table.players, cheers, strict=True)
        if cheered := [names[player.user_id] for player, own in seats if own == cheer]:
            yield f"### {tr(f'cheer.{cheer}')} {tr.listing(cheered)}"


def group_notes(tr: Translator, table: Table, names: Sequence[str]) -> Iterator[str]:
    """The reasons that the seats' own lines leave out, and what Bet again will stake."""
    assert table.round_log
    state, paid = table.round_log.round, table.round_log.results
    if reasons := results.explain_together(tr, state, paid):
        yield f"-# {reasons}"
    notes = []
    for index, (name, seat, result) in enumerate(zip(names, state.seats, paid, strict=True)):
        feats = results.feats(tr, seat, result, table.players[index].streak)
        own = results.particulars(tr, seat, result, moves_by_clock(table, index))
        notes.append((name, [*feats, *own]))
    yield from said_once(tr, notes)
    bets = [_bet(tr, name, seat) for name, seat in zip(names, state.seats, strict=True)]
    yield f"-# {tr('seat.bets', bets=tr.listing(bets))}"
    yield from group_lines(tr, list(zip(names, [p.ten for p in table.players], strict=True)))


def _bet(tr: Translator, name: str, seat: Seat) -> str:
    is_doubled = len(seat.hands) == 1 and seat.hands[0].ended_by is Action.DOUBLE
    return tr("seat.doubled" if is_doubled else "table.bet", name=name, bet=seat.bet)


def said_once(tr: Translator, notes: Sequence[tuple[str, Iterable[str]]]) -> Iterator[str]:
    """Each seat's name with its notes. A note is said once, after every name that it is about."""
    about = defaultdict(list)
    for name, own in notes:
        for note in own:
            about[note].append(name)
    by_names = defaultdict(list)
    for note, names in about.items():
        by_names[tr.listing(names)].append(note)
    for listed, shared in by_names.items():
        said = tr("format.gap").join(shared)
        yield f"-# {tr('seat.note', names=listed, note=said) if len(notes) > 1 else said}"
