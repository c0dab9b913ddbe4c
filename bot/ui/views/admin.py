"""What admins read: a member's ledger, the admin log, the bars and the economy."""

import json
from collections.abc import Collection, Sequence

from bot.casino.admin_log import LogEntry
from bot.casino.announcements import Announcement
from bot.casino.bank.ledger import MAX_REASON, Kind
from bot.casino.titles import Title
from bot.features.admin.bars import Bar, BarResult
from bot.features.admin.service import PAGE, Economy
from bot.features.admin.statement import StatementLine
from bot.runtime.caller import Member
from bot.ui import escape
from bot.ui.components import MAX_TEXT, Accent, Component, length, text
from bot.ui.i18n import Translator
from bot.ui.screen import Screen, panel
from bot.ui.views.economy import forfeit_line
from bot.ui.views.paging import pager
from bot.ui.views.roles import term
from bot.ui.views.schedule import remark
from bot.ui.views.settings import changes_in_words

_ROOM_FOR_DETAIL = 200
_WITH_ROLES = (Kind.PURCHASE, Kind.PURCHASE_REFUND, Kind.DAILY)
"""The kinds of entry whose note is a role's id."""


def _reason(note: str) -> str:
    """Escaping can make it three times as long, and a page holds ten."""
    shown = escape.plain(note, MAX_REASON)
    if length(shown) > _ROOM_FOR_DETAIL:
        shown = escape.plain(note, _ROOM_FOR_DETAIL // 3)
    return f" · {shown}" if note else ""


def _listing(heading: str, lines: Sequence[str], empty: str, paging: Component | None) -> Screen:
    lines = list(lines)
    # A wordy language can overfill a page. Its longest lines then lose the end of their details.
    while length("\n".join([heading, *lines])) > MAX_TEXT:
        longest = lines.index(max(lines, key=length))
        lines[longest] = f"{lines[longest][:-20]}…"
    return panel(Accent.BLUE, text(heading, *(lines or [empty])), paging)


def ledger_screen(
    tr: Translator, member: Member, entries: Sequence[StatementLine], page: int
) -> Screen:
    return _listing(
        tr("books.ledger", member=_mention(tr, member)),
        [_entry(tr, entry) for entry in entries[:PAGE]],
        tr("books.empty"),
        pager(tr, page, len(entries) > PAGE, "ledger", member.id),
    )


def _entry(tr: Translator, entry: StatementLine) -> str:
    """Each line begins with what it did to the balance, so the lines add up."""
    if entry.kind == Kind.SETTLE:
        net = entry.wallet + entry.held
        loss = "partly_lost" if entry.wallet else "lost"
        result = "won" if net > 0 else loss if net else "push"
        kind = tr(f"books.round.{result}", amount=abs(net), stake=-entry.held)
    else:
        kind = tr(f"kind.{entry.kind}")
    what = tr("books.change_of", change=entry.wallet, kind=kind)
    if entry.other_member:
        who = _named(tr, entry.other_member)
        what = tr("books.from" if entry.wallet > 0 else "books.to", what=what, member=who)
    if entry.admin and entry.kind != Kind.START:
        what = tr("books.by", what=what, admin=_admin(tr, entry.admin))
    if entry.title:
        what += f" · {tr.title(entry.title)}"
    elif entry.note and entry.kind in _WITH_ROLES:
        what += f" · <@&{entry.note}>"
    else:
        what += _reason(entry.note)
    return tr("books.entry", what=what, at=entry.at, balance=entry.balance)


def bars_screen(tr: Translator, bars: Sequence[Bar], deleted: int, page: int) -> Screen:
    lines = [_bar(tr, bar) for bar in bars[:PAGE]]
    if deleted:
        lines.append(tr("books.deleted_bars", members=deleted))
    paging = pager(tr, page, len(bars) > PAGE, "bars")
    return _listing(tr("books.bars"), lines, tr("books.no_bars"), paging)


def _bar(tr: Translator, bar: Bar) -> str:
    member = _named(tr, Member(bar.user_id, bar.name))
    line = tr("books.timed_bar" if bar.ends else "books.bar", member=member, ends=bar.ends)
    if bar.admin_id is not None:
        admin = _admin(tr, Member(bar.admin_id, bar.admin_name or ""))
        line = tr("books.by", what=line, admin=admin)
    return line + _reason(bar.reason or "")


def barring_text(tr: Translator, name: str, barring: BarResult) -> str:
    ends = barring.ends
    lines = [tr("admin.barred_until" if ends else "admin.barred", name=name, ends=ends)]
    for entry in barring.entries:
        if not entry.has_started:
            key = "admin.withdrawn_with_fee" if entry.fee else "admin.withdrawn"
            lines.append(tr(key, title=entry.title, fee=entry.fee))
        elif ends:
            lines.append(tr("admin.plays_on", title=entry.title))
        else:
            lines.append(forfeit_line(tr, entry.title, entry.fee, name))
    if barring.replaced:
        lines.append(tr("admin.replaced", bar=_bar(tr, barring.replaced)))
    return "\n".join(lines)


def log_screen(
    tr: Translator,
    actions: Sequence[LogEntry],
    members: Sequence[Member],
    page: int,
    challenges: Collection[int] = (),
) -> Screen:
    """`members` are those whom the actions are about, one for each."""
    return _listing(
        tr("books.acts"),
        [_log_line(tr, *each, challenges) for each in zip(actions[:PAGE], members, strict=False)],
        tr("books.empty"),
        pager(tr, page, len(actions) > PAGE, "acts"),
    )


def logged_act_screen(tr: Translator, announcement: Announcement) -> Screen:
    [member] = announcement.members
    entry, challenges = announcement.facts["entry"], announcement.facts.get("challenges", ())
    return Screen(text(_log_line(tr, LogEntry(*entry), member, challenges)))


def logged_gift_screen(tr: Translator, announcement: Announcement) -> Screen:
    giver, taker = (_named(tr, member) for member in announcement.members)
    amount = announcement.facts["amount"]
    return Screen(
        text(tr("books.gift", at=announcement.at, giver=giver, taker=taker, amount=amount))
    )


def _mention(tr: Translator, member: Member) -> str:
    """With the name too, since a client that has not met the member shows a mention as an id."""
    if member.id <= 0:
        return tr("format.nameless")
    return f"{tr.name(member.name)} (<@{member.id}>)" if member.name else f"<@{member.id}>"


def _named(tr: Translator, member: Member) -> str:
    """A name can be copied, and a mention may not resolve, so this gives the name and the id."""
    name = f"**{tr.name(member.name)}**"
    return f"{name} ({member.id})" if member.id > 0 else name


def _admin(tr: Translator, admin: Member) -> str:
    return tr.name(admin.name) if admin.id else tr("books.host")


def _log_line(tr: Translator, entry: LogEntry, member: Member, challenges: Collection[int]) -> str:
    action = tr(
        f"act.{entry.act}",
        member=_mention(tr, member),
        where=entry.target_id,
        amount=entry.amount,
        count=entry.amount,
        title=Title(entry.amount, entry.amount in challenges),
    )
    admin = _admin(tr, Member(entry.admin_id, entry.admin_name))
    return tr("books.act", at=entry.at, admin=admin, deed=action) + _detail(tr, entry)


def _detail(tr: Translator, entry: LogEntry) -> str:
    if entry.act == "settings":
        return _changes(tr, entry.note)
    if entry.act.startswith(("season", "tournament")) and entry.note:
        return f" · {remark(tr, entry.note)}"
    if entry.act.startswith("role_") and entry.note:
        days = json.loads(entry.note)["days"]
        return f" · {term(tr, days)}" if days or entry.act == "role_shop" else ""
    return _reason(entry.note)


def _changes(tr: Translator, note: str) -> str:
    told = ""
    for change in changes_in_words(tr, json.loads(note)):
        if length(told + change) > _ROOM_FOR_DETAIL:
            return f"{told} · …"
        told += f" · {change}"
    return told


def economy_screen(tr: Translator, economy: Economy) -> Screen:
    exchanged = tr("books.exchanged", net=economy.exchanged) if economy.exchanged else None
    return panel(Accent.GOLD, text(tr("books.economy", **economy._asdict()), exchanged))
