"""What the problems about values share."""

from random import Random

from cgtkit.answers.blanks import Blank
from cgtkit.answers.values import sign_flipped, written_game
from cgtkit.games import Form, Game, Sum
from cgtkit.homework.problems.base import LONGEST_ANSWER
from cgtkit.solver import answers
from cgtkit.values import Value

_SMALL_VALUES = (
    "0 1 -1 2 -2 1/2 -1/2 1/4 -3/4 3/2 * *2 *3 ↑ ↓ ↑* ↓* ⇑ 1* -1* "
    "±1 {1|0} {0|-1} {2|0} {2|1} {1|-2}"
)


def small_value(rng: Random) -> Value:
    return written_game(rng.choice(_SMALL_VALUES.split()))[1]


def is_brief(game: Game) -> bool:
    return len(repr(answers.value(game))) <= LONGEST_ANSWER


def value_blank(game: Game, name: str = "") -> Blank:
    value = answers.value(game)
    is_unsimplified = isinstance(game, Form | Sum)
    facts = {"question": repr(game)} if is_unsimplified else {}
    return Blank("value", value, name, facts=facts, mistakes=sign_flipped(value))
