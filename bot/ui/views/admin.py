"""What admins read: a member's ledger, the admin log, and the economy."""

import json
from collections.abc import Sequence

from bot.bank.ledger import Entry
from bot.community.admin import PAGE, Economy
from bot.community.admin_log import LogEntry
from bot.community.announcements import Announcement
from bot.ui import escape
from bot.ui.components import Accent, container, length, text
from bot.ui.i18n import Words
from bot.ui.screen import Screen
from bot.ui.views.paging import pager
from bot.ui.views.settings import value_of

MAX_REASON = 100
_ROOM_FOR_DETAIL = 220


def _reason(note: str) -> str:
    """Escaping can make it three times as long, and a page holds ten."""
    shown = escape.plain(note, MAX_REASON)
    if length(shown) > _ROOM_FOR_DETAIL:
        shown = escape.plain(note, _ROOM_FOR_DETAIL // 3)
    return f" · {shown}" if note else ""


def ledger_screen(words: Words, user_id: int, entries: Sequence[Entry], page: int) -> Screen:
    lines = [
        words("books.entry", at=entry.at, change=entry.wallet, kind=words(f"kind.{entry.kind}"))
        + _reason(entry.note)
        for entry in entries[:PAGE]
    ]
    return Screen(
        container(
            Accent.BLUE,
            text(words("books.ledger", member=user_id), *(lines or [words("books.empty")])),
            pager(words, page, len(entries) > PAGE, "ledger", user_id),
        )
    )


def log_screen(words: Words, actions: Sequence[LogEntry], page: int) -> Screen:
    lines = [_act(words, act) for act in actions[:PAGE]]
    return Screen(
        container(
            Accent.BLUE,
            text(words("books.acts"), *(lines or [words("books.empty")])),
            pager(words, page, len(actions) > PAGE, "acts"),
        )
    )


def logged_act_screen(words: Words, announcement: Announcement) -> Screen:
    [member] = announcement.members
    entry = LogEntry(*announcement.facts["entry"])._replace(member_id=member.id)
    return Screen(text(_act(words, entry)))


def logged_gift_screen(words: Words, announcement: Announcement) -> Screen:
    giver, taker = (
        f"**{words.name(name)}** ({_mention(words, user_id)})"
        for user_id, name in announcement.members
    )
    amount = announcement.facts["amount"]
    return Screen(
        text(words("books.gift", at=announcement.at, giver=giver, taker=taker, amount=amount))
    )


def _mention(words: Words, user_id: int) -> str:
    return f"<@{user_id}>" if user_id > 0 else words("format.nameless")


def _act(words: Words, act: LogEntry) -> str:
    deed = words(
        f"act.{act.act}",
        member=_mention(words, act.member_id),
        where=act.channel_id,
        amount=act.amount,
    )
    admin = words.name(act.admin_name) if act.admin_id else words("books.host")
    detail = _changes(words, act.note) if act.act == "settings" else _reason(act.note)
    return words("books.act", at=act.at, admin=admin, deed=deed) + detail


def _changes(words: Words, note: str) -> str:
    told = ""
    for name, value in json.loads(note).items():
        change = words("books.change", setting=name, value=value_of(words, name, value))
        if length(told + change) > _ROOM_FOR_DETAIL:
            return f"{told} · …"
        told += f" · {change}"
    return told


def economy_screen(words: Words, economy: Economy) -> Screen:
    return Screen(container(Accent.GOLD, text(words("books.economy", **economy._asdict()))))
