import pytest

from bot.features.coach.drills import Question
from bot.game.rules import Rules


@pytest.mark.parametrize(
    ("code", "answers"),
    [
        ("88T", "hit stand double split surrender"),
        ("457T", "hit stand"),
        ("8A6s2", "hit stand double"),
        ("886s4", "hit stand double"),
        ("9TAi", "insure decline"),
        ("ATAi", "even_money decline"),
    ],
)
def test_a_code_is_the_decision_that_was_faced(code, answers):
    position = Question.parse(code).position(Rules())

    assert position.actions == tuple(answers.split())
    assert Question.of(position).code == code


@pytest.mark.parametrize(
    ("code", "rules"),
    [
        ("9TAi", Rules(insurance=False)),
        ("ATAi", Rules(even_money=False)),
        ("836s3", Rules(max_hands=2)),
        ("AA6s2", Rules(resplit_aces=False)),
        ("22222T", Rules(decks=1)),
    ],
)
def test_a_question_is_not_asked_under_rules_where_it_cannot_arise(code, rules):
    assert Question.parse(code).position(rules) is None
