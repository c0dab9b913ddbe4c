"""A finished shoe's proof, and a phrase for the next."""

import json
from typing import Any

from bot.game.proof import check_proof
from bot.tables.table import Table
from bot.ui.card_emoji import as_text
from bot.ui.components import Accent, container, download, separator, text
from bot.ui.i18n import Words
from bot.ui.screen import Screen
from bot.ui.views.table import table_words

CARDS_QUOTED = 10


def proof_screen(words: Words, proof: dict[str, Any], ended_at: int) -> Screen:
    try:
        verdict, accent = words("fair.holds", count=check_proof(proof)), Accent.FELT
    except ValueError:
        verdict, accent = words("fair.fails"), Accent.RED
    phrases = proof["salt"].split("\n") if proof["salt"] else []
    quoted = words.listing(words("fair.phrase", phrase=phrase) for phrase in phrases)
    return Screen(
        container(
            accent,
            text(
                words(
                    "fair.proof",
                    ended_at=ended_at,
                    commitment=proof["commitment"],
                    secret=proof["secret"],
                    phrases=quoted or words("fair.no_phrases"),
                    cards=as_text(proof["dealt"].split()[:CARDS_QUOTED]),
                ),
                verdict,
            ),
            separator(),
            text(words("fair.means_salted" if phrases else "fair.means"), words("fair.limit")),
            download("shoe.jsonl"),
        ),
        files={"shoe.jsonl": f"{json.dumps(proof, ensure_ascii=False)}\n".encode()},
    )


def phrase_screen(table: Table, name: str) -> Screen:
    words, phrase = table_words(table), table.phrases[-1].text
    number, shoe = len(table.phrases), table.next_commitment
    return Screen(text(words("fair.added", name=name, phrase=phrase, number=number, shoe=shoe)))
