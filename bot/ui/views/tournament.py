"""A tournament's lobby, its standings and its result."""

from collections.abc import Iterator

from bot.announcements import Announcement
from bot.tournaments.prizes import prizes
from bot.tournaments.tournament import (
    MAX_STACK_BET,
    MIN_ENTRANTS,
    MIN_STACK_BET,
    STACK,
    Placing,
    Status,
    Tournament,
)
from bot.ui.components import Accent, Component, Style, button, custom_id, row, text
from bot.ui.i18n import Words, words_under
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
    words = words_under(tournament.settings.language or tournament.language, tournament.settings)
    lines = _overview(words, tournament)
    if tournament.status is Status.FINISHED:  # the result is a message of its own
        lines = iter([words("tournament.finished", number=tournament.number)])
    role = tournament.mentioned_role if tournament.status is Status.OPEN else 0
    return panel(
        _ACCENTS[tournament.status],
        text(*lines, f"<@&{role}>" if role else None),
        _buttons(words, tournament),
    )


def archive_screen(words: Words, tournament: Tournament, last: int, user_id: int) -> Screen:
    """A private copy, from which the server's others can be reached."""
    number = tournament.number
    where = words("tournament.where", where=tournament.place.channel_id, at=tournament.starts_at)
    has_entered = tournament.status is Status.OPEN and tournament.entrant(user_id)
    own = words("tournament.you_entered") if has_entered else None
    return panel(
        _ACCENTS[tournament.status],
        text(*_overview(words, tournament), where, own),
        _buttons(words, tournament),
        pager(words, number - 1, number < last, "tournaments"),
    )


def standings_screen(words: Words, tournament: Tournament, user_id: int, page: int) -> Screen:
    standings, first = tournament.standings(), page * PLACES_PER_PAGE
    shown = standings[first : first + PLACES_PER_PAGE]
    own = next((each for each in standings if each.entrant.user_id == user_id), None)
    lines = [_standing(words, each, is_own=each is own) for each in shown]
    if own and own not in shown:
        lines += ["…", _standing(words, own, is_own=True)]
    has_more = len(standings) > first + PLACES_PER_PAGE
    return panel(
        _ACCENTS[tournament.status],
        text(_title(words, tournament.number), _progress(words, tournament), *lines),
        pager(words, page, has_more, "standings_page", tournament.number),
    )


def result_screen(words: Words, announcement: Announcement) -> Screen:
    facts = announcement.facts
    lines = [
        _place(words, rank, member.name, stack, prize)
        for member, (rank, stack, prize) in zip(announcement.members, facts["places"], strict=True)
    ]
    if (winners := facts.get("winners", 0)) > len(lines):
        lines = [words("tournament.tied", members=winners)]
    if facts["role_id"]:
        lines.append(words("tournament.role", role=facts["role_id"]))
    return panel(
        Accent.GOLD,
        text(words("tournament.result", **facts), *lines),
        row(standings_button(words, facts["number"])),
    )


def cancellation_screen(words: Words, announcement: Announcement) -> Screen:
    facts = announcement.facts
    name = words("tournament.name", number=facts["number"])
    return Screen(text(f"**{name}**", _cancellation(words, facts["cause"], facts["fee"])))


def _title(words: Words, number: int) -> str:
    return f"## 🏆 {words('tournament.name', number=number)}"


def _overview(words: Words, tournament: Tournament) -> Iterator[str]:
    yield _title(words, tournament.number)
    yield _progress(words, tournament)
    if tournament.status is Status.OPEN:
        yield from _terms(words, tournament)
    elif tournament.status is not Status.CANCELLED:
        yield _prizes(words, tournament)
        if tournament.round > 1 or tournament.is_over:
            yield from (_standing(words, each) for each in tournament.standings()[:PLACES_IN_LOBBY])


def _progress(words: Words, tournament: Tournament) -> str:
    done, rounds, entrants = tournament.round - 1, tournament.rounds, len(tournament.entrants)
    if tournament.status is Status.OPEN:
        return _start(words, tournament)
    if tournament.status is Status.CANCELLED:
        return _cancellation(words, tournament.cancelled_for, tournament.fee)
    if tournament.status is Status.FINISHED:
        return words("tournament.played", rounds=tournament.round, entrants=entrants)
    key = "tournament.after" if done else "tournament.begun"
    return words(key, round=done, rounds=rounds, entrants=entrants)


def _start(words: Words, tournament: Tournament) -> str:
    if tournament.waits_for:
        return words("tournament.waits", number=tournament.waits_for)
    if challenger := tournament.challenger:
        return words("tournament.challenge", name=challenger.name, at=tournament.starts_at)
    return words("tournament.starts", at=tournament.starts_at)


def _cancellation(words: Words, cause: str, fee: int) -> str:
    sentences = [words(f"tournament.cancelled.{cause}", least=MIN_ENTRANTS)]
    if fee:
        sentences.append(words("tournament.refunded", fee=fee))
    return words("format.gap").join(sentences)


def _terms(words: Words, tournament: Tournament) -> Iterator[str]:
    entrants = tournament.entrants
    yield (
        words("tournament.fee", fee=tournament.fee) if tournament.fee else words("tournament.free")
    )
    yield words(
        "tournament.terms",
        rounds=tournament.rounds,
        stack=STACK,
        least=MIN_STACK_BET,
        most=MAX_STACK_BET,
    )
    if tournament.fee or tournament.added:
        yield _prizes(words, tournament)
    if tournament.prize_role:
        yield words("tournament.role", role=tournament.prize_role)
    if tournament.required_role:
        yield words("tournament.required_role", role=tournament.required_role)
    names = list(short_names(words, [entrant.name for entrant in entrants[:NAMES_IN_LOBBY]]))
    if len(entrants) > NAMES_IN_LOBBY:
        names.append(words("tournament.more", more=len(entrants) - NAMES_IN_LOBBY))
    yield words(
        "tournament.entrants",
        taken=len(entrants),
        most=tournament.most_entrants,
        names=words.listing(names) or words("tournament.nobody_yet"),
    )
    if not (tournament.fee or tournament.added):
        yield words("tournament.free_print")
    elif tournament.is_challenge:
        yield words("tournament.challenge_print")
    else:
        yield words("tournament.small_print")


def _prizes(words: Words, tournament: Tournament) -> str:
    if not tournament.pool:
        return words("tournament.empty_pool" if tournament.fee else "tournament.no_pool")
    places = " · ".join(
        words("tournament.prize", medal=medal, prize=prize)
        for medal, prize in zip(
            "🥇🥈🥉", prizes(tournament.pool, len(tournament.entrants)), strict=False
        )
    )
    key = "tournament.funded_pool" if tournament.added else "tournament.pool"
    return words(key, pool=tournament.pool, added=tournament.added, places=places)


def _standing(words: Words, standing: Placing, *, is_own: bool = False) -> str:
    rank, entrant = standing
    if rank:
        line = _place(words, rank, entrant.name, entrant.stack, entrant.prize)
    else:
        key = "tournament.forfeited" if entrant.has_forfeited else "tournament.absent"
        line = words(key, name=words.name(entrant.name))
    return f"{line} 👈" if is_own else line


def _place(words: Words, rank: int, name: str, stack: int, prize: int) -> str:
    line = words("tournament.stack", rank=rank, name=words.name(name), chips=stack)
    return words("tournament.winner", entrant=line, prize=prize) if prize else line


def _buttons(words: Words, tournament: Tournament) -> Component | None:
    def control(name: str, style: Style = Style.GREY) -> Component:
        return button(words(f"button.{name}"), custom_id(name, tournament.number), style)

    standings = standings_button(words, tournament.number)
    match tournament.status:
        case Status.OPEN:
            enter, start = control("enter", Style.GREEN), control("start", Style.BLUE)
            return row(enter, control("withdraw"), start, control("call_off"))
        case Status.PLAYING:
            return row(control("my_table", Style.GREEN), standings, control("call_off"))
        case Status.FINISHED:
            return row(standings)
    return None
