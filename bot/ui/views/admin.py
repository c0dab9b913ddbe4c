"""What admins read: a member's ledger, the admin log, the bars and the economy."""

import json
from collections.abc import Sequence

from bot.admin.bars import Bar, Barring
from bot.admin.service import PAGE, Economy
from bot.admin.statement import Entry
from bot.admin_log import LogEntry
from bot.announcements import Announcement
from bot.bank.ledger import MAX_REASON, Kind
from bot.caller import Member
from bot.ui import escape
from bot.ui.components import Accent, Component, length, text
from bot.ui.i18n import Words
from bot.ui.screen import Screen, panel
from bot.ui.views.economy import forfeit_line
from bot.ui.views.paging import pager
from bot.ui.views.roles import term
from bot.ui.views.schedule import remark
from bot.ui.views.settings import changes_in_words

_ROOM_FOR_DETAIL = 200
_NOTE_NAMES: dict[str, str] = {
    **dict.fromkeys((Kind.PURCHASE, Kind.PURCHASE_REFUND, Kind.DAILY), "books.role"),
    **dict.fromkeys(
        (Kind.ENTRY_FEE, Kind.ENTRY_REFUND, Kind.PRIZE, Kind.ADDED_PRIZE), "tournament.name"
    ),
}
"""The kinds of entry whose note is a role's id or a tournament's number, and how to write it."""


def _reason(note: str) -> str:
    """Escaping can make it three times as long, and a page holds ten."""
    shown = escape.plain(note, MAX_REASON)
    if length(shown) > _ROOM_FOR_DETAIL:
        shown = escape.plain(note, _ROOM_FOR_DETAIL // 3)
    return f" · {shown}" if note else ""


def _listing(heading: str, lines: Sequence[str], empty: str, paging: Component | None) -> Screen:
    return panel(Accent.BLUE, text(heading, *(lines or [empty])), paging)


def ledger_screen(words: Words, member: Member, entries: Sequence[Entry], page: int) -> Screen:
    return _listing(
        words("books.ledger", member=_mention(words, member)),
        [_entry(words, entry) for entry in entries[:PAGE]],
        words("books.empty"),
        pager(words, page, len(entries) > PAGE, "ledger", member.id),
    )


def _entry(words: Words, entry: Entry) -> str:
    """Each line begins with what it did to the balance, so the lines add up."""
    if entry.kind == Kind.SETTLE:
        net = entry.wallet + entry.held
        loss = "partly_lost" if entry.wallet else "lost"
        result = "won" if net > 0 else loss if net else "push"
        kind = words(f"books.round.{result}", amount=abs(net), stake=-entry.held)
    else:
        kind = words(f"kind.{entry.kind}")
    what = words("books.change_of", change=entry.wallet, kind=kind)
    if entry.other_member:
        who = _named(words, entry.other_member)
        what += words("books.from" if entry.wallet > 0 else "books.to", member=who)
    if entry.admin and entry.kind != Kind.START:
        what += words("books.by", admin=_admin(words, entry.admin))
    if entry.note and entry.kind in _NOTE_NAMES:
        what += f" · {words(_NOTE_NAMES[entry.kind], number=entry.note)}"
    else:
        what += _reason(entry.note)
    return words("books.entry", what=what, at=entry.at, balance=entry.balance)


def bars_screen(words: Words, bars: Sequence[Bar], deleted: int, page: int) -> Screen:
    lines = [_bar(words, bar) for bar in bars[:PAGE]]
    if deleted:
        lines.append(words("books.deleted_bars", members=deleted))
    paging = pager(words, page, len(bars) > PAGE, "bars")
    return _listing(words("books.bars"), lines, words("books.no_bars"), paging)


def _bar(words: Words, bar: Bar) -> str:
    member = _named(words, Member(bar.user_id, bar.name))
    line = words("books.timed_bar" if bar.ends else "books.bar", member=member, ends=bar.ends)
    if bar.admin_id is not None:
        line += words("books.by", admin=_admin(words, Member(bar.admin_id, bar.admin_name or "")))
    return line + _reason(bar.reason or "")


def barring_text(words: Words, name: str, barring: Barring) -> str:
    ends = barring.ends
    lines = [words("admin.barred_until" if ends else "admin.barred", name=name, ends=ends)]
    for entry in barring.entries:
        if not entry.has_started:
            key = "admin.withdrawn_with_fee" if entry.fee else "admin.withdrawn"
            lines.append(words(key, number=entry.number, fee=entry.fee))
        elif ends:
            lines.append(words("admin.plays_on", number=entry.number))
        else:
            lines.append(forfeit_line(words, entry.number, entry.fee, name))
    if barring.replaced:
        lines.append(words("admin.replaced", bar=_bar(words, barring.replaced)))
    return "\n".join(lines)


def log_screen(
    words: Words, actions: Sequence[LogEntry], members: Sequence[Member], page: int
) -> Screen:
    """`members` are those whom the actions are about, one for each."""
    return _listing(
        words("books.acts"),
        [_log_line(words, *each) for each in zip(actions[:PAGE], members, strict=False)],
        words("books.empty"),
        pager(words, page, len(actions) > PAGE, "acts"),
    )


def logged_act_screen(words: Words, announcement: Announcement) -> Screen:
    [member] = announcement.members
    return Screen(text(_log_line(words, LogEntry(*announcement.facts["entry"]), member)))


def logged_gift_screen(words: Words, announcement: Announcement) -> Screen:
    giver, taker = (_named(words, member) for member in announcement.members)
    amount = announcement.facts["amount"]
    return Screen(
        text(words("books.gift", at=announcement.at, giver=giver, taker=taker, amount=amount))
    )


def _mention(words: Words, member: Member) -> str:
    """With the name too, since a client that has not met the member shows a mention as an id."""
    if member.id <= 0:
        return words("format.nameless")
    return f"{words.name(member.name)} (<@{member.id}>)" if member.name else f"<@{member.id}>"


def _named(words: Words, member: Member) -> str:
    """A name can be copied, and a mention may not resolve, so this gives the name and the id."""
    name = f"**{words.name(member.name)}**"
    return f"{name} ({member.id})" if member.id > 0 else name


def _admin(words: Words, admin: Member) -> str:
    return words.name(admin.name) if admin.id else words("books.host")


def _log_line(words: Words, entry: LogEntry, member: Member) -> str:
    action = words(
        f"act.{entry.act}",
        member=_mention(words, member),
        where=entry.target_id,
        amount=entry.amount,
        count=entry.amount,
    )
    admin = _admin(words, Member(entry.admin_id, entry.admin_name))
    return words("books.act", at=entry.at, admin=admin, deed=action) + _detail(words, entry)


def _detail(words: Words, entry: LogEntry) -> str:
    if entry.act == "settings":
        return _changes(words, entry.note)
    if entry.act.startswith(("season", "tournament")) and entry.note:
        return f" · {remark(words, entry.note)}"
    if entry.act.startswith("role_") and entry.note:
        days = json.loads(entry.note)["days"]
        return f" · {term(words, days)}" if days or entry.act == "role_shop" else ""
    return _reason(entry.note)


def _changes(words: Words, note: str) -> str:
    told = ""
    for change in changes_in_words(words, json.loads(note)):
        if length(told + change) > _ROOM_FOR_DETAIL:
            return f"{told} · …"
        told += f" · {change}"
    return told


def economy_screen(words: Words, economy: Economy) -> Screen:
    exchanged = words("books.exchanged", net=economy.exchanged) if economy.exchanged else None
    return panel(Accent.GOLD, text(words("books.economy", **economy._asdict()), exchanged))
