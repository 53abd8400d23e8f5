"""Comparing two games."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from cgtkit.answers.blanks import Blank, Mistake
from cgtkit.errors import WorksheetError
from cgtkit.games import Form
from cgtkit.homework.problems.base import ProblemType, Question
from cgtkit.homework.problems.valuing import small_value
from cgtkit.reasons import arguments
from cgtkit.reasons.steps import Step
from cgtkit.solver import answers


class CompareProblem(ProblemType):
    title = "Comparison"
    hint = "Play G − H. Who wins it if Left starts, and who if Right starts?"
    keys = ("ruleset", "size", "position", "difficulty")
    needs_ruleset = False
    possible_answers = 4

    def about(self, things: Sequence[Any]) -> Question:
        if len(things) != 2:
            raise WorksheetError('expected two positions, such as position = ["1", "{2|0}"].')
        return Question(tuple(things))

    def invent(self, rng: Random) -> Question:
        if self.settings.ruleset:
            return Question(tuple(self.settings.random_game(rng, part) for part in (0, 1)))
        form = Form([small_value(rng)], [small_value(rng)])
        other = answers.value(form) if rng.random() < 0.3 else small_value(rng)
        return Question((form, Form.of(other)))

    def is_worth_asking(self, question: Question) -> bool:
        g, h = question.games
        if g.impartial and h.impartial and self.settings.ruleset:
            self.possible_answers = 2
        return g != h and (not self.settings.ruleset or super().is_worth_asking(question))

    def prompt(self, question: Question) -> str:
        return "Is G less than H, greater than H, equal to H, or confused with H?"

    def blanks(self, question: Question) -> list[Blank]:
        relation = answers.compare(*question.games).replace("‖", "confused")
        backwards = Mistake("order reversed", "G > H means that Left wins G − H, whoever starts.")
        zero = "G = H means that the second player wins G − H; confused, that the first does."
        mistakes = {
            "<": {">": backwards},
            ">": {"<": backwards},
            "confused": {"=": Mistake("confused taken for equal", zero)},
            "=": {"confused": Mistake("equal taken for confused", zero)},
        }
        return [Blank("relation", relation, mistakes=mistakes[relation])]

    def solution(self, question: Question) -> Iterable[Step]:
        return arguments.comparison_steps(*question.games)
