"""The preview of an import, and the form in which an admin picks the file's fields."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice

from bot.features.economy.import_preview import Change
from bot.features.leaderboard.member_names import Names
from bot.imports import Balances, Fields
from bot.imports.amounts import readings
from bot.imports.columns import QUESTIONS, Columns
from bot.imports.formats import Reading
from bot.imports.names import MEMBER_KEY, SERVER_KEY
from bot.imports.rows import excerpt, listed
from bot.refusal import Refusal
from bot.ui.components import (
    MAX_CHOICES,
    Accent,
    Component,
    Style,
    button,
    custom_id,
    download,
    labelled,
    menu,
    row,
    text,
)
from bot.ui.i18n import Translator
from bot.ui.screen import Modal, Screen, panel

ROWS_SHOWN = 3
WARNINGS_SHOWN = 6

MARKS = {"point": ".", "comma": ","}
"""The answers about the decimal mark, as a button's id has them."""

_PICK = "#"
"""Begins each option's value, since a form gives a menu's picks as one text."""


def refusal_screen(tr: Translator, reading: Reading, ticket: str) -> Screen:
    """With the controls that would get past it."""
    refusal, columns, flaws, remedies = reading
    assert isinstance(refusal, Refusal)
    if columns and refusal.reason in QUESTIONS:
        return _question_screen(tr, refusal, columns, ticket)
    causes = [f"- {tr.refusal(flaw)}" for flaw in flaws] or [tr.refusal(refusal)]
    lines = [tr("imports.refused"), *causes]
    if remedies:
        lines += ["", tr("imports.try_remedy")]
    elif refusal.reason == "import_other_servers" and columns and columns.chosen.server:
        lines.append(tr("imports.try_any_server"))
    labels = {name: tr(f"imports.remedy.{name}", count=rows) for name, rows in remedies.items()}
    controls = _controls(tr, columns, ticket, can_cancel=bool(remedies))
    return panel(Accent.RED, text(*lines), _answers(labels, ticket), *controls)


def _question_screen(tr: Translator, question: Refusal, columns: Columns, ticket: str) -> Screen:
    if question.reason == "import_which_member":
        question = Refusal("import_which_member", names=_names(tr, columns.ids))
    lines, answers = [tr("imports.question"), tr.refusal(question)], None
    if question.reason == "import_which_money":
        named = question.facts["names"]  # which come first among the numbers
        assert isinstance(named, list)
        lines += [
            tr("imports.example", name=excerpt(field), value=example or "0")
            for field, example in islice(columns.numbers.items(), len(named))
        ]
        money = _field_menu(tr, custom_id("import_money", ticket), columns.numbers, ())
        prompt = tr("imports.pick_money")
        answers = row(money | {"max_values": len(money["options"]), "placeholder": prompt})
    elif question.reason == "import_which_mark":
        labels = mark_labels(tr, question)
        answers = _answers({name: labels[m] for name, m in MARKS.items() if m in labels}, ticket)
    controls = _controls(tr, columns, ticket, can_cancel=True)
    return panel(Accent.GOLD, text(*lines), answers, *controls)


def mark_labels(tr: Translator, question: Refusal) -> dict[str, str]:
    """What the amount in question would be, by each decimal mark that gives it a value."""
    value = str(question.facts["value"])
    digits = {mark: f"{amount.normalize():f}" for mark, amount in readings(value).items()}
    return {
        mark: tr("imports.decimals" if mark in value else "imports.thousands", value=digits[mark])
        for mark in digits
    }


def _answers(labels: Mapping[str, str], ticket: str) -> Component | None:
    buttons = [
        button(label, custom_id("import_answer", ticket, answer), Style.BLUE)
        for answer, label in labels.items()
    ]
    return row(*buttons) if buttons else None


def preview_screen(
    tr: Translator,
    balances: Balances,
    columns: Columns,
    changes: list[Change],
    names: Names,
    ticket: str,
) -> Screen:
    source, members = tr(f"imports.source.{balances.source}"), len(balances.by_user)
    chips = sum(balances.by_user.values())
    lines = [
        tr("imports.preview", source=source, members=members, chips=chips)
        if members
        else tr("imports.nothing"),
        "",
        *field_lines(tr, columns),
        *(f"⚠️ {tr.refusal(warning)}" for warning in balances.warnings[:WARNINGS_SHOWN]),
    ]
    if changes:
        lines += ["", tr("imports.changes")]
        lines += [f"- {change_line(tr, _member(tr, each, names), each)}" for each in changes]
    every_row = []
    for key, rows in (("imports.clamped", balances.clamped), ("imports.skipped", balances.skipped)):
        if rows:
            named = [tr(key, count=len(rows)), *(f"- {tr.refusal(r)}" for r in rows)]
            lines += ["", *named[: ROWS_SHOWN + 1]]
            every_row += named
    is_cut_short = max(len(balances.clamped), len(balances.skipped)) > ROWS_SHOWN
    go = button(tr("imports.button"), custom_id("import", ticket), Style.GREEN)
    return panel(
        Accent.BLUE if members else Accent.RED,
        text(*lines),
        download("rows.txt") if is_cut_short else None,
        *_controls(tr, columns, ticket, go if members else None),
        files={"rows.txt": "\n".join(every_row).encode()} if is_cut_short else None,
    )


def _member(tr: Translator, change: Change, names: Names) -> str:
    """A silent mention shows as a raw id to a client that has not met the member."""
    if name := names.get(change.user_id):
        return f"**{tr.name(name)}**"
    known = f"**{tr.name(change.name)}**" if change.name else str(change.user_id)
    return tr("imports.stranger", member=known) if change.user_id in names else known


def field_lines(tr: Translator, columns: Columns) -> list[str]:
    chosen = columns.chosen
    money = " + ".join(tr("imports.field", name=name) for name in listed(chosen.money))
    lines = [
        len(columns.tables) > 1 and tr("imports.table", name=_title(columns, chosen.table)),
        tr("imports.fields", member=_name(tr, chosen.member), money=money),
        chosen.server and tr("imports.server", name=_name(tr, chosen.server)),
        columns.left_out and tr("imports.left_out", names=_names(tr, columns.left_out)),
    ]
    return [line for line in lines if isinstance(line, str) and line]


def _name(tr: Translator, field: str | None) -> str:
    """The ids in a JSON object's keys have no name in the file."""
    made_up = {MEMBER_KEY: tr("imports.member_key"), SERVER_KEY: tr("imports.server_key")}
    return made_up.get(field or "", field or "")


def _names(tr: Translator, fields: Iterable[str]) -> list[str]:
    return listed(_name(tr, field) for field in fields)


def _title(columns: Columns, table: str | None) -> str:
    """Its path without the places of ids. Where no word is left, the names of its numbers."""
    words = [part for part in str(table).split(".") if part.strip("*-_:[]$ ") not in ("", "by")]
    return ".".join(words) or columns.tables[str(table)] or "…"


def change_line(tr: Translator, member: str, change: Change) -> str:
    if change.before is None:
        return tr("imports.opened", member=member, after=change.after)
    return tr("imports.change", member=member, before=change.before, after=change.after)


def fields_form(tr: Translator, columns: Columns, ticket: str) -> Modal:
    chosen = columns.chosen
    money = _field_menu(tr, "money", columns.numbers, chosen.money)
    server = _field_menu(tr, "server", columns.ids, [chosen.server]) | {"required": False}
    return Modal(
        tr("imports.pick"),
        custom_id("import_fields", ticket),
        labelled(tr("form.import_member"), _field_menu(tr, "member", columns.ids, [chosen.member])),
        labelled(
            tr("form.import_money"),
            money | {"max_values": len(money["options"])},
            tr("form.import_money_hint"),
        ),
        labelled(
            tr("form.import_server"),
            server | {"min_values": 0},
            tr("form.import_server_hint"),
        ),
    )


def read_fields_form(entered: Mapping[str, str], columns: Columns, before: Fields) -> Fields:
    member = "".join(picks(entered["member"], columns.ids))
    money = tuple(picks(entered["money"], columns.numbers))
    server = "".join(picks(entered.get("server", ""), columns.ids))
    if {*money} == {*columns.chosen.money}:
        # What the form came filled with answers no question, least of all about other rows.
        money = before.money if server == columns.chosen.server else ()
    return replace(before, member=member, money=money, server=server, table=columns.chosen.table)


def picks(values: str, among: Iterable[str]) -> list[str]:
    picked = values.split(_PICK)
    return [name for index, name in enumerate(among) if str(index) in picked]


def _controls(
    tr: Translator,
    columns: Columns | None,
    ticket: str,
    go: Component | None = None,
    *,
    can_cancel: bool = False,
) -> list[Component]:
    controls, pick = [], None
    if columns and len(columns.tables) > 1:
        name, title = custom_id("import_table", ticket), partial(_title, columns)
        choice = _menu(name, columns.tables, [columns.chosen.table], title)
        controls.append(row(choice | {"placeholder": tr("imports.pick_table")}))
    if columns and columns.ids and columns.numbers:
        is_needed = not (columns.chosen.member and columns.chosen.money)
        if is_needed or len(columns.ids | columns.numbers) > 2:
            style = Style.GREY if columns.chosen.member else Style.BLUE
            pick = button(tr("imports.pick"), custom_id("import_pick", ticket), style)
    if go or pick or can_cancel:
        controls.append(row(go, pick, button(tr("button.cancel"), custom_id("cancel"))))
    return controls


def _field_menu(
    tr: Translator, name: str, examples: Mapping[str, str], chosen: Collection[str | None]
) -> Component:
    return _menu(name, examples, chosen, partial(_name, tr))


def _menu(
    name: str,
    examples: Mapping[str, str],
    chosen: Collection[str | None],
    label: Callable[[str], str],
) -> Component:
    """Each field with an example of what it holds. Those in use are never the ones cut off."""
    options = [
        {"label": excerpt(label(field))[:50].strip() or "…", "value": f"{_PICK}{index}"}
        | {"default": field in chosen}
        | ({"description": example[:50]} if example not in ("", label(field)) else {})
        for index, (field, example) in enumerate(examples.items())
    ]
    if len(options) > MAX_CHOICES:
        options.sort(key=lambda option: not option["default"])
    return menu(name, {}) | {"options": options[:MAX_CHOICES]}
