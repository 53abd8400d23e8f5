"""The value of a sum, from the values of its parts."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from cgtkit.answers.blanks import Blank, Mistake
from cgtkit.answers.values import sign_flipped
from cgtkit.errors import WorksheetError
from cgtkit.games import Form, Game, Sum
from cgtkit.homework.problems.base import POSITION_KEYS, ProblemType, Question, picture_of
from cgtkit.homework.problems.playing import class_mistakes
from cgtkit.homework.problems.valuing import is_brief, small_value, value_blank
from cgtkit.reasons import arguments
from cgtkit.reasons.steps import Figure, Note, Step, short
from cgtkit.solver import answers
from cgtkit.values import Value, nim_sum, nimber


class SumProblem(ProblemType):
    title = "Sum of games"
    hint = "Evaluate each part by itself. Numbers add as usual, and nimbers by the nim-sum."
    keys = (*POSITION_KEYS, "parts", "steps")
    needs_ruleset = False
    room = 4

    def about(self, things: Sequence[Any]) -> Question:
        terms = Sum(*things).terms
        if len(terms) < 2:
            raise WorksheetError('expected a sum, such as "Nim(3) + Domineering(2, 2)".')
        return Question((Sum(*terms),))

    def invent(self, rng: Random) -> Question:
        given = self.settings
        count = max(2, given.parts or len(given.ruleset) or 3)
        if given.ruleset:
            return Question((Sum(*(given.random_game(rng, part) for part in range(count))),))
        return Question((Sum(*(Form.of(small_value(rng)) for _ in range(count))),))

    def _terms(self, question: Question) -> tuple[Game, ...]:
        return Sum(question.game).terms

    def _boards(self, question: Question) -> dict[str, Game]:
        """The parts that have to be evaluated: a value is its own answer."""
        named = {f"part {n}": term for n, term in enumerate(self._terms(question), 1)}
        return {name: term for name, term in named.items() if not _is_a_value(term)}

    def is_worth_asking(self, question: Question) -> bool:
        terms = self._terms(question)
        is_lively = all(answers.value(term) and is_brief(term) for term in terms)
        return is_lively and is_brief(question.game)

    def guesses(self, question: Question) -> list[str]:
        return [str(answers.value(question.game))]

    def prompt(self, question: Question) -> str:
        if not self.settings.steps:
            return "What is the value of this sum?"
        parts = "the value of each part, then " if self._boards(question) else ""
        return f"Find {parts}the value of this sum, and from that its outcome class."

    def formulas(self, question: Question) -> list[str]:
        if not all(isinstance(term, Form) for term in self._terms(question)):
            return []
        texts = map(repr, self._terms(question))
        return [" + ".join(f"({text})" if text[0] in "-±" else text for text in texts)]

    def figures(self, question: Question) -> list[Figure]:
        return [] if self.formulas(question) else [picture_of(question.game)]

    def blanks(self, question: Question) -> list[Blank]:
        total, boards = answers.value(question.game), self._boards(question)
        parts = [answers.value(term) for term in self._terms(question)]
        mistakes = sign_flipped(total) | _nimbers_added_as_numbers(parts, total)
        summed = Blank("value", total, "total", facts={"added": True}, mistakes=mistakes)
        if not self.settings.steps:
            return [summed]
        names = (f"part {n}" for n in range(1, len(parts) + 1))
        terms = [n if n in boards else str(part) for n, part in zip(names, parts, strict=True)]
        summed.follows = {"rule": "sum", "terms": terms}
        follows = {"rule": "class", "of": "total"}
        winner = Blank(
            "outcome",
            total.outcome,
            "class",
            mistakes=class_mistakes(total.outcome),
            follows=follows,
        )
        return [*(value_blank(term, name) for name, term in boards.items()), summed, winner]

    def solution(self, question: Question) -> Iterator[Step]:
        for name, term in self._boards(question).items():
            steps = list(arguments.value_steps(term))
            words = " ".join(step.text for step in steps[:-1] if not step.table)
            opening = name.capitalize() + (", which we call G." if " G " in words else ".")
            yield Note(
                f"{opening} {words} So {name} is worth {short(answers.value(term))}.",
                [figure for step in steps for figure in step.figures],
            )
        parts = [answers.value(term) for term in self._terms(question)]
        yield Note(f"So the sum is {' + '.join(map(short, parts))}.")
        steps = list(arguments.value_steps(Sum(*map(Form.of, parts))))
        for step in steps[sum(map(bool, parts)) > 1 :]:
            yield Note(step.text, table=step.table)
        yield Note(f"Its outcome class is {answers.value(question.game).outcome}.")


def _is_a_value(game: Game) -> bool:
    return isinstance(game, Form) and game.known_value() is not None


def _nimbers_added_as_numbers(parts: list[Value], total: Value) -> dict[Value, Mistake]:
    nims = [part.compact.nim for part in parts if part.compact]
    wrong = total + nimber(nim_sum(*nims)) + nimber(sum(nims))
    feedback = "Nimbers add by the nim-sum: * + * is 0, not *2."
    return {wrong: Mistake("nimbers added as numbers", feedback)}
