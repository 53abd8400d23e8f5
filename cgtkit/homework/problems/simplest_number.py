"""The simplest number between two others."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random
from typing import Any

from cgtkit.answers.blanks import Blank, Mistake
from cgtkit.errors import WorksheetError
from cgtkit.games import Form
from cgtkit.homework.problems.base import FEWEST_POSITIONS, ProblemType, Question
from cgtkit.homework.problems.effort import Efforts
from cgtkit.reasons import arguments
from cgtkit.reasons.steps import Options, Step
from cgtkit.solver import answers
from cgtkit.values import Left, Right


class SimplestNumberProblem(ProblemType):
    hint = "Does an integer fit strictly between the options? If not, a half? A quarter?"
    keys = ("size", "position", "difficulty", "answer")
    needs_ruleset = False
    room = 1.5

    def about(self, things: Sequence[Any]) -> Question:
        question = super().about(things)
        if not answers.value(question.game).is_number:
            raise WorksheetError(f"{question.game!r} is not a number.")
        return question

    def invent(self, rng: Random) -> Question:
        usual = {"easy": 4, "medium": 8, "hard": 32}[self.settings.difficulty]
        denominator = self.settings.size[0][0] if self.settings.size else usual
        if denominator.bit_count() != 1:
            raise WorksheetError("size is the largest denominator: a power of 2, such as 8.")
        low = Fraction(rng.randint(-4 * denominator, 4 * denominator), denominator)
        gap = Fraction(rng.randint(2, max(3, denominator)), denominator) * rng.choice([1, 1, 4])
        return Question((Form([low], [low + gap]),))

    def _middle(self, question: Question) -> Fraction | None:
        left, right = (
            [answers.value(move.result).left_stop for move in question.game.moves(player)]
            for player in (Left, Right)
        )
        return (max(left) + min(right)) / 2 if left and right else None

    def is_worth_asking(self, question: Question) -> bool:
        """Averaging must not give the right answer."""
        return answers.value(question.game) != self._middle(question)

    def effort(self, question: Question, efforts: Efforts) -> int:
        return FEWEST_POSITIONS

    def prompt(self, question: Question) -> str:
        return "Which number is this game equal to?"

    def blanks(self, question: Question) -> list[Blank]:
        middle, mistakes = self._middle(question), {}
        if middle is not None:
            feedback = "Take the simplest number between the options, not the one half way."
            mistakes[middle] = Mistake("averaging", feedback)
        return [Blank("number", answers.value(question.game), mistakes=mistakes)]

    def solution(self, question: Question) -> Iterable[Step]:
        steps = arguments.value_steps(question.game)
        is_given = isinstance(question.game, Form)
        return (step for step in steps if not (is_given and isinstance(step, Options)))
