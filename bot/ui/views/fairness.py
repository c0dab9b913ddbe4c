"""A finished shoe's proof, and a phrase for the next."""

import json
from importlib.resources import files
from typing import Any

from bot.casino.history.proofs import Salt
from bot.casino.tables.phrases import MAX_PHRASES
from bot.casino.tables.table import Table
from bot.game.proof import check_proof
from bot.ui.card_emoji import as_text
from bot.ui.components import Accent, button, custom_id, download, row, separator, text
from bot.ui.i18n import Translator
from bot.ui.screen import Screen, panel
from bot.ui.views.shoe import COMMITMENT_DIGITS
from bot.ui.views.table import table_words

CARDS_QUOTED = 10
PHRASES_QUOTED = 10
"""The last ones, since a message may have no room for all. The file has every one."""


def proof_screen(
    tr: Translator, reader: int, proof: dict[str, Any], ended_at: int, salt: Salt, ahead: list[str]
) -> Screen:
    try:
        verdict, accent = tr("fair.holds", count=check_proof(proof)), Accent.FELT
    except ValueError:
        verdict, accent = tr("fair.fails"), Accent.RED
    phrases = [tr("fair.phrase", phrase=phrase) for phrase in salt.phrases[-PHRASES_QUOTED:]]
    quoted = tr.listing(["…", *phrases] if len(salt.phrases) > PHRASES_QUOTED else phrases)
    return panel(
        accent,
        text(
            tr(
                "fair.proof",
                ended_at=ended_at,
                commitment=proof["commitment"],
                secret=proof["secret"],
                phrases=quoted or tr("fair.no_phrases"),
                cards=as_text(proof["dealt"].split()[:CARDS_QUOTED]),
            ),
            verdict,
        ),
        separator(),
        text(tr("fair.means"), _meaning(tr, reader, salt), tr("fair.limit")),
        text(*ahead) if ahead else None,
        download("shoe.jsonl"),
        row(button(tr("fair.guide_button"), custom_id("proof_guide"))),
        files={"shoe.jsonl": f"{json.dumps(proof, ensure_ascii=False)}\n".encode()},
    )


def guide_screen(tr: Translator) -> Screen:
    """The script is that of docs/fairness.md, which a member may have no way to reach."""
    script = (files("bot.ui.views") / "check_shoe.txt").read_bytes()
    return panel(
        Accent.FELT, text(tr("fair.guide")), download("check.py"), files={"check.py": script}
    )


def _meaning(tr: Translator, reader: int, salt: Salt) -> str:
    if not salt.phrases:
        return tr("fair.unsalted")
    if salt.is_carried:
        return tr("fair.carried")
    if salt.last_by == reader:
        return tr("fair.salted_by_you")
    return tr("fair.salted_by", member=salt.last_by) if salt.last_by else tr("fair.salted")


def shoes_ahead(
    tr: Translator, reader: int, table: Table | None, in_use: Salt | None, *, may_play: bool
) -> list[str]:
    """Where the phrases are that no proof shows yet, and whether the reader can add one."""
    if table is None:
        return []

    def last(text: str, user_id: int | None) -> str:
        if user_id == reader:
            return tr("fair.last_yours", phrase=text)
        if user_id and user_id > 0:
            return tr("fair.last_by", phrase=text, member=user_id)
        return tr("fair.last", phrase=text)

    lines = []
    if in_use and in_use.phrases:
        shoe, ending = in_use.commitment, last(in_use.phrases[-1], in_use.last_by)
        lines.append(tr("fair.in_use", shoe=shoe[:COMMITMENT_DIGITS], last=ending))
    if table.phrases:
        shoe = table.next_commitment[:COMMITMENT_DIGITS]
        ending = last(table.phrases[-1].text, table.phrases[-1].user_id)
        if own := next((each.text for each in table.phrases if each.user_id == reader), None):
            return [*lines, tr("fair.yours_is_next", phrase=own, shoe=shoe, last=ending)]
        lines.append(tr("fair.next", shoe=shoe, last=ending))
    if may_play and len(table.phrases) < MAX_PHRASES:
        lines.append(tr("fair.add_one"))
    return lines


def phrase_screen(table: Table, name: str) -> Screen:
    tr, phrase = table_words(table), table.phrases[-1].text
    number, shoe = len(table.phrases), table.next_commitment
    return Screen(text(tr("fair.added", name=name, phrase=phrase, number=number, shoe=shoe)))
