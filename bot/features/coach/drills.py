"""The drill's questions, and the ones that each member missed and will be asked again."""

import random
import re
from dataclasses import replace
from typing import NamedTuple

from bot.game.cards import POINTS, Card, is_natural
from bot.game.rules import Rules
from bot.store.base import Tx
from bot.store.guilds import register_guild
from bot.strategy.position import Position, fresh_position

RIGHT_ANSWERS_OWED = 2
"""A missed hand comes back until it has been answered rightly this often."""
REVISIT_CHANCE = 0.6

_VALUES = "A23456789T"
_CODE = re.compile(rf"([{_VALUES}]{{2,21}})([{_VALUES}])(i|s[2-4])?")


class Question(NamedTuple):
    """A decision, asked off the top of a full shoe."""

    hand: tuple[Card, ...]
    up: Card
    hands_held: int = 1
    """More than one after a split."""
    facing_ace: bool = False

    @property
    def code(self) -> str:
        """As in `56T`; `5T6s2` is one of two split hands, and `9TAi` asks about insurance."""
        if self.hands_held > 1:  # the first card says what was split
            return f"{''.join(self.hand)}{self.up}s{self.hands_held}"
        cards = "".join(sorted(self.hand, key=_VALUES.index)) + self.up
        return f"{cards}i" if self.facing_ace else cards

    @classmethod
    def parse(cls, code: str) -> "Question":
        if not (found := _CODE.fullmatch(code)):
            raise ValueError(f"{code!r} is no question")
        hand, up, ending = found.groups("")
        return cls(tuple(hand), up, int(ending[1:] or 1), ending == "i")

    @classmethod
    def of(cls, position: Position) -> "Question":
        """The question that a decision at the table amounts to."""
        *hand, up = (_VALUES[POINTS[card] - 1] for card in (*position.hand, position.up))
        # Past two cards, a split hand plays like any other.
        hands_held = position.hands_held if len(hand) == 2 else 1
        return cls(tuple(hand), up, hands_held, position.facing_ace)

    def position(self, rules: Rules) -> Position | None:
        """None if the question cannot arise under these rules, which may have changed since."""
        is_offered = rules.even_money if is_natural(self.hand) else rules.insurance
        if self.hands_held > rules.max_hands or (self.facing_ace and not is_offered):
            return None
        try:
            position = replace(
                fresh_position(rules, self.hand, self.up),
                from_split=self.hands_held > 1,
                hands_held=self.hands_held,
                facing_ace=self.facing_ace,
            )
        except ValueError:  # too few decks for these cards
            return None
        return position if position.actions else None


def choose(owed: list[Question], last: str, rng: random.Random) -> Question:
    """Pick any question but `last`, since asking that again would test only short memory."""
    due = [question for question in owed if question.code != last]
    if due and rng.random() < REVISIT_CHANCE:
        return rng.choice(due)
    while True:
        question = Question.parse("".join(rng.choices(_VALUES, k=3)))
        if not is_natural(question.hand) and question.code != last:
            return question


async def owed_by(tx: Tx, guild_id: int, user_id: int) -> list[Question]:
    sql = "SELECT question FROM drills WHERE guild_id = ? AND user_id = ? ORDER BY question"
    return [Question.parse(code) for code in await tx.column(sql, guild_id, user_id)]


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
