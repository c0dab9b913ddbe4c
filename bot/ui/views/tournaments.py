"""A tournament's lobby, its standings and its result."""

from collections.abc import Iterator

from bot.casino.announcements import Announcement
from bot.casino.titles import Title
from bot.features.tournaments.prizes import prizes
from bot.features.tournaments.tournament import (
    MAX_STACK_BET,
    MIN_ENTRANTS,
    MIN_STACK_BET,
    STACK,
    Cause,
    Placing,
    Status,
    Tournament,
)
from bot.ui.components import Accent, Component, Style, button, custom_id, row, text
from bot.ui.i18n import Translator, translator_with
from bot.ui.screen import Screen, panel
from bot.ui.views.controls import standings_button
from bot.ui.views.names import short_names
from bot.ui.views.paging import pager

NAMES_IN_LOBBY = 20
PLACES_IN_LOBBY = 10
PLACES_PER_PAGE = 20

_ACCENTS = {
    Status.OPEN: Accent.BLUE,
    Status.PLAYING: Accent.FELT,
    Status.FINISHED: Accent.GOLD,
    Status.CANCELLED: Accent.GREY,
}


def lobby_screen(tournament: Tournament) -> Screen:
    """The public message, which stays as the scoreboard."""
    tr = translator_with(tournament.settings.language or tournament.language, tournament.settings)
    lines = _overview(tr, tournament)
    if tournament.status is Status.FINISHED:  # the result is a message of its own
        lines = iter([tr("tournament.finished", title=tournament.title)])
    role = tournament.mentioned_role if tournament.status is Status.OPEN else 0
    return panel(
        _ACCENTS[tournament.status],
        text(*lines, f"<@&{role}>" if role else None),
        _buttons(tr, tournament),
    )


def archive_screen(tr: Translator, tournament: Tournament, last: int, user_id: int) -> Screen:
    """A private copy, from which the server's others can be reached."""
    number = tournament.number
    where = tr("tournament.where", where=tournament.place.channel_id, at=tournament.starts_at)
    has_entered = tournament.status is Status.OPEN and tournament.entrant(user_id)
    own = tr("tournament.you_entered") if has_entered else None
    return panel(
        _ACCENTS[tournament.status],
        text(*_overview(tr, tournament), where, own),
        _buttons(tr, tournament),
        pager(tr, number - 1, number < last, "tournaments"),
    )


def standings_screen(tr: Translator, tournament: Tournament, user_id: int, page: int) -> Screen:
    standings, first = tournament.standings(), page * PLACES_PER_PAGE
    shown = standings[first : first + PLACES_PER_PAGE]
    own = next((each for each in standings if each.entrant.user_id == user_id), None)
    lines = [_standing(tr, each, is_own=each is own) for each in shown]
    if own and own not in shown:
        lines += ["…", _standing(tr, own, is_own=True)]
    has_more = len(standings) > first + PLACES_PER_PAGE
    return panel(
        _ACCENTS[tournament.status],
        text(_heading(tr, tournament), _progress(tr, tournament), *lines),
        pager(tr, page, has_more, "standings_page", tournament.number),
    )


def result_screen(tr: Translator, announcement: Announcement) -> Screen:
    facts = announcement.facts
    lines = [
        _place(tr, rank, member.name, stack, prize)
        for member, (rank, stack, prize) in zip(announcement.members, facts["places"], strict=True)
    ]
    if (winners := facts["winners"]) > len(lines):
        lines = [tr("tournament.tied", count=winners)]
    if facts["role_id"]:
        lines.append(tr("tournament.role", role=facts["role_id"]))
    return panel(
        Accent.GOLD,
        text(tr("tournament.result", title=Title.from_facts(facts), **facts), *lines),
        row(standings_button(tr, facts["number"])),
    )


def cancellation_screen(tr: Translator, announcement: Announcement) -> Screen:
    facts = announcement.facts
    name = tr.title(Title.from_facts(facts))
    return Screen(text(f"**{name}**", _cancellation(tr, facts["cause"], facts["fee"])))


def _heading(tr: Translator, tournament: Tournament) -> str:
    return f"## 🏆 {tr.title(tournament.title)}"


def _overview(tr: Translator, tournament: Tournament) -> Iterator[str]:
    yield _heading(tr, tournament)
    yield _progress(tr, tournament)
    if tournament.status is Status.OPEN:
        yield from _terms(tr, tournament)
    elif tournament.status is not Status.CANCELLED:
        yield _prizes(tr, tournament)
        if tournament.round > 1 or tournament.is_over:
            yield from (_standing(tr, each) for each in tournament.standings()[:PLACES_IN_LOBBY])


def _progress(tr: Translator, tournament: Tournament) -> str:
    done, rounds, entrants = tournament.round - 1, tournament.rounds, len(tournament.entrants)
    if tournament.status is Status.OPEN:
        return _start(tr, tournament)
    if tournament.status is Status.CANCELLED:
        return _cancellation(tr, tournament.cancelled_for, tournament.fee)
    if tournament.status is Status.FINISHED:
        return tr("tournament.played", rounds=tournament.round, entrants=entrants)
    key = "tournament.after" if done else "tournament.begun"
    return tr(key, round=done, rounds=rounds, count=entrants)


def _start(tr: Translator, tournament: Tournament) -> str:
    if tournament.waits_for:
        return tr("tournament.waits")
    if challenger := tournament.challenger:
        return tr("tournament.challenge", name=challenger.name, at=tournament.starts_at)
    return tr("tournament.starts", at=tournament.starts_at)


def _cancellation(tr: Translator, cause: str, fee: int) -> str:
    sentences = [tr(f"tournament.cancelled.{cause}", least=MIN_ENTRANTS)]
    if fee and cause != Cause.NOBODY_ENTERED:
        sentences.append(tr("tournament.refunded", fee=fee))
    return tr("format.gap").join(sentences)


def _terms(tr: Translator, tournament: Tournament) -> Iterator[str]:
    entrants = tournament.entrants
    yield (tr("tournament.fee", fee=tournament.fee) if tournament.fee else tr("tournament.free"))
    yield tr(
        "tournament.terms",
        rounds=tournament.rounds,
        stack=STACK,
        least=MIN_STACK_BET,
        most=MAX_STACK_BET,
    )
    if tournament.fee or tournament.added:
        yield _prizes(tr, tournament)
    if tournament.prize_role:
        yield tr("tournament.role", role=tournament.prize_role)
    if tournament.required_role:
        yield tr("tournament.required_role", role=tournament.required_role)
    names = list(short_names(tr, [entrant.name for entrant in entrants[:NAMES_IN_LOBBY]]))
    if len(entrants) > NAMES_IN_LOBBY:
        names.append(tr("tournament.more", count=len(entrants) - NAMES_IN_LOBBY))
    yield tr(
        "tournament.entrants",
        taken=len(entrants),
        most=tournament.most_entrants,
        names=tr.listing(names) or tr("tournament.nobody_yet"),
    )
    if not (tournament.fee or tournament.added):
        yield tr("tournament.free_print")
    elif tournament.is_challenge:
        yield tr("tournament.challenge_print")
    else:
        yield tr("tournament.small_print")


def _prizes(tr: Translator, tournament: Tournament) -> str:
    if not tournament.pool:
        return tr("tournament.empty_pool" if tournament.fee else "tournament.no_pool")
    places = " · ".join(
        tr("tournament.prize", medal=medal, prize=prize)
        for medal, prize in zip(
            "🥇🥈🥉", prizes(tournament.pool, len(tournament.entrants)), strict=False
        )
    )
    key = "tournament.funded_pool" if tournament.added else "tournament.pool"
    return tr(key, pool=tournament.pool, added=tournament.added, places=places)


def _standing(tr: Translator, standing: Placing, *, is_own: bool = False) -> str:
    rank, entrant = standing
    if rank:
        line = _place(tr, rank, entrant.name, entrant.stack, entrant.prize)
    else:
        key = "tournament.forfeited" if entrant.has_forfeited else "tournament.absent"
        line = tr(key, name=tr.name(entrant.name))
    return f"{line} 👈" if is_own else line


def _place(tr: Translator, rank: int, name: str, stack: int, prize: int) -> str:
    line = tr("tournament.stack", rank=rank, name=tr.name(name), chips=stack)
    return tr("tournament.winner", entrant=line, prize=prize) if prize else line


def _buttons(tr: Translator, tournament: Tournament) -> Component | None:
    def control(name: str, style: Style = Style.GREY) -> Component:
        return button(tr(f"button.{name}"), custom_id(name, tournament.number), style)

    standings = standings_button(tr, tournament.number)
    match tournament.status:
        case Status.OPEN:
            enter, start = control("enter", Style.GREEN), control("start", Style.BLUE)
            return row(enter, control("withdraw"), start, control("call_off"))
        case Status.PLAYING:
            return row(control("my_table", Style.GREEN), standings, control("call_off"))
        case Status.FINISHED:
            return row(standings)
    return None
