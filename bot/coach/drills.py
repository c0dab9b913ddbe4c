"""The drill's questions, and the ones that each member still owes."""

import random
import re
from typing import NamedTuple

from bot.game.cards import POINTS, Card, is_natural
from bot.store.base import Tx
from bot.store.schema import register_guild
from bot.strategy.position import Position

RIGHT_ANSWERS_OWED = 2
"""A missed hand comes back until it has been answered rightly this often."""
REVISIT_CHANCE = 0.6

_VALUES = "A23456789T"


class Question(NamedTuple):
    hand: tuple[Card, Card]
    up: Card

    @property
    def code(self) -> str:
        return "".join(sorted(self.hand, key=_VALUES.index)) + self.up

    @classmethod
    def parse(cls, code: str) -> "Question":
        if not re.fullmatch(f"[{_VALUES}]{{3}}", code):
            raise ValueError(f"{code!r} is no question")
        return cls((code[0], code[1]), code[2])

    @classmethod
    def of(cls, position: Position) -> "Question | None":
        """The question that a first decision at the table amounts to."""
        if len(position.hand) > 2 or position.from_split or position.facing_ace:
            return None
        return cls.parse("".join(_VALUES[POINTS[c] - 1] for c in (*position.hand, position.up)))


def choose(owed: list[str], last: str, rng: random.Random) -> Question:
    """Never `last` again at once: that would test only short memory."""
    due = [code for code in owed if code != last]
    if due and rng.random() < REVISIT_CHANCE:
        return Question.parse(rng.choice(due))
    while True:
        question = Question.parse("".join(rng.choices(_VALUES, k=3)))
        if not is_natural(question.hand) and question.code != last:
            return question


async def owed_by(tx: Tx, guild_id: int, user_id: int) -> list[str]:
    rows = await tx.all(
        "SELECT question FROM drills WHERE guild_id = ? AND user_id = ? ORDER BY question",
        *(guild_id, user_id),
    )
    return [code for (code,) in rows]


async def mark(tx: Tx, guild_id: int, user_id: int, question: Question, *, right: bool) -> None:
    key = (guild_id, user_id, question.code)
    if right:
        this = "guild_id = ? AND user_id = ? AND question = ?"
        await tx.run(f"UPDATE drills SET owed = owed - 1 WHERE {this}", *key)
        await tx.run(f"DELETE FROM drills WHERE {this} AND owed <= 0", *key)
    else:
        await register_guild(tx, guild_id)
        await tx.run(
            "INSERT INTO drills (guild_id, user_id, question, owed) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (guild_id, user_id, question) DO UPDATE SET owed = excluded.owed",
            *key,
            RIGHT_ANSWERS_OWED,
        )


async def forget_drills(tx: Tx, guild_id: int, user_id: int) -> None:
    await tx.run("DELETE FROM drills WHERE guild_id = ? AND user_id = ?", guild_id, user_id)
