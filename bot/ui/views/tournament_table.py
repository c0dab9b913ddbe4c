"""The lines that a tournament's table shows around its cards. None of them holds a sealed bet."""

from collections.abc import Iterable, Iterator

from bot.casino.tables.table import AWAY_SECONDS, Table
from bot.casino.tables.tournament import Stack, TournamentState
from bot.ui.i18n import Translator
from bot.ui.views.names import names_at, short_names


def tournament_title(tr: Translator, state: TournamentState, shown_round: int) -> str:
    """`shown_round` is the one whose cards are shown, or 0."""
    parts = [tr("tournament.table", number=state.table_number)] if state.tables > 1 else []
    if shown_round:
        parts.append(round_name(tr, shown_round, state.rounds))
    else:
        parts.insert(0, tr.title(state.title))
    return f"🏆 **{' · '.join(parts)}**"


def tournament_header(tr: Translator, table: Table, state: TournamentState) -> str:
    header = tournament_title(tr, state, table.number if table.round_log else 0)
    waited = [f"<@{s.user_id}>" for s in state.stacks if s.is_mentioned and s.user_id > 0]
    if waited and not table.number and not state.is_over:
        header += "\n" + tr("tournament.seated", mentions=" ".join(waited))
    return header


def round_name(tr: Translator, number: int, rounds: int) -> str:
    key = "tournament.last_round" if number == rounds else "tournament.round"
    return tr(key, round=number, rounds=rounds)


def between_rounds(
    tr: Translator, table: Table, state: TournamentState, deadline: float
) -> Iterator[str]:
    is_cancelled = state.is_over and state.was_cancelled
    # Until the other tables have finished, ranks are those of the round before.
    is_ranked = state.is_over or state.round > table.number or not state.still_in
    if not is_cancelled:
        names = names_at(tr, table)
        for stack in sorted(state.stacks, key=lambda stack: -stack.chips):
            yield _stack(tr, stack, names[stack.user_id], is_ranked)
        if not state.is_over and any(stack.is_away for stack in state.still_in):
            yield tr("tournament.away", seconds=AWAY_SECONDS)
        if is_ranked and state.tables > 1 and state.leaders:
            shown = short_names(tr, [name for _, name, _ in state.leaders])
            leaders = _run_on(
                tr("tournament.stack", rank=rank, name=name, chips=chips)
                for (rank, _, chips), name in zip(state.leaders, shown, strict=True)
            )
            yield tr("tournament.leaders", leaders=leaders)
    if state.is_over:
        yield tr(
            "tournament.called_off" if is_cancelled else "tournament.finished", title=state.title
        )
    elif not state.still_in:
        yield tr("tournament.all_out")
    elif state.round > table.number:
        name = round_name(tr, state.round, state.rounds)
        yield tr("tournament.betting", round=name, deadline=deadline)
        least, most = table.settings.min_bet, table.settings.max_bet
        yield tr("tournament.how_to_bet", least=least, most=most)
    elif state.tables > 1:
        yield tr("tournament.waiting")


def stacks_in_play(tr: Translator, table: Table, state: TournamentState) -> str:
    names = names_at(tr, table)
    stacks = _run_on(
        tr("tournament.unranked", name=names[stack.user_id], chips=stack.chips)
        for stack in state.still_in
    )
    return tr("tournament.stacks_left", stacks=stacks)


def _run_on(entries: Iterable[str]) -> str:
    """A narrow screen breaks the line only between them."""
    return " · ".join(entry.replace(" ", "\N{NO-BREAK SPACE}") for entry in entries)


def _stack(tr: Translator, stack: Stack, name: str, is_ranked: bool) -> str:
    key = "tournament.stack" if is_ranked and stack.rank else "tournament.unranked"
    line = tr(key, rank=stack.rank, name=name, chips=stack.chips)
    if stack.is_out:
        return tr("tournament.out", entrant=line)
    return f"{line} ✅" if stack.sealed_bet else f"{line} 💤" if stack.is_away else line
