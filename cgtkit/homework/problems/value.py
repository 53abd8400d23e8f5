"""The value of a position."""

from collections.abc import Iterable

from cgtkit.answers.blanks import Blank
from cgtkit.homework.problems.base import POSITION_KEYS, ProblemType, Question
from cgtkit.homework.problems.valuing import is_brief, value_blank
from cgtkit.reasons import arguments
from cgtkit.reasons.steps import Step


class ValueProblem(ProblemType):
    hint = (
        "Find the value of each option, starting from the end of the game. Then delete dominated "
        "options and bypass reversible ones."
    )
    keys = POSITION_KEYS

    def is_worth_asking(self, question: Question) -> bool:
        return super().is_worth_asking(question) and is_brief(question.game)

    def prompt(self, question: Question) -> str:
        return "What is the value of this position?"

    def blanks(self, question: Question) -> list[Blank]:
        return [value_blank(question.game)]

    def solution(self, question: Question) -> Iterable[Step]:
        return arguments.value_steps(question.game)
