"""The outcome class of a position, and the moves that back it up."""

from collections.abc import Iterable

from cgtkit.answers.blanks import Blank
from cgtkit.homework.problems.base import POSITION_KEYS, ProblemType, Question, with_side
from cgtkit.homework.problems.playing import AboutMoves, class_mistakes, move_blank, start_steps
from cgtkit.homework.problems.winning_move import WinningMoveProblem
from cgtkit.reasons.steps import Step, Verdict
from cgtkit.solver import answers
from cgtkit.values import Left, Player


class OutcomeProblem(AboutMoves, ProblemType):
    title = "Outcome class"
    hint = "Ask two questions: does Left win by moving first, and does Right win by moving first?"
    keys = (*POSITION_KEYS, "steps")
    possible_answers = 4

    def is_worth_asking(self, question: Question) -> bool:
        game = question.game
        self.possible_answers = 2 if game.impartial else 4
        is_decided = game.is_short or all(answers.result(game, p) != "draw" for p in Player)
        return super().is_worth_asking(question) and is_decided

    def guesses(self, question: Question) -> list[str]:
        return [str(answers.outcome(question.game))]

    def prompt(self, question: Question) -> str:
        game, asked = question.game, "What is the outcome class of this position?"
        if not self.settings.steps:
            return asked
        if game.impartial:
            return f"{asked} Give a winning first move too, if there is one."
        left, right = (with_side(player, game) for player in Player)
        return (
            f"{asked} Back it up: give a winning first move for {left} and one for {right}, "
            "where they have one."
        )

    def blanks(self, question: Question) -> list[Blank]:
        game = question.game
        outcome = answers.outcome(game)
        names = {Left: "move"} if game.impartial else {p: f"{p} starts" for p in Player}
        moves = [move_blank(game, p, name) for p, name in names.items() if self.settings.steps]
        mistakes = class_mistakes(outcome)
        return [Blank("outcome", outcome, "class", weight=len(names), mistakes=mistakes), *moves]

    def solution(self, question: Question) -> Iterable[Step]:
        game = question.game
        if game.impartial:
            yield from WinningMoveProblem(self.settings).solution(question)
        else:
            yield from (step for player in Player for step in start_steps(game, player))
        yield Verdict(answers.outcome(game))
