"""Finding a winning move."""

from collections.abc import Iterator
from random import Random

from cgtkit.answers.blanks import Blank
from cgtkit.games import Game
from cgtkit.homework.problems.base import POSITION_KEYS, ProblemType, Question, with_side
from cgtkit.homework.problems.playing import AboutMoves, move_blank, moves_of, start_steps
from cgtkit.reasons import arguments
from cgtkit.reasons.steps import MAX_LISTED, Note, Step, WinningStart, after
from cgtkit.solver import answers
from cgtkit.values import Left


def _nim_steps(game: Game) -> Iterator[Step]:
    """In an impartial sum, Grundy values show the way without any search."""
    if game.is_short and game.impartial and len(list(game.parts())) > 1:
        yield from arguments.value_steps(game)


class WinningMoveProblem(AboutMoves, ProblemType):
    hint = "A move wins if every reply to it loses. Try the moves that leave the fewest replies."
    keys = (*POSITION_KEYS, "player")

    def invent(self, rng: Random) -> Question:
        question = super().invent(rng)
        return Question(
            question.games, Left if question.game.impartial else rng.choice(self.players())
        )

    def is_worth_asking(self, question: Question) -> bool:
        """A guess must be likelier to lose than to win."""
        moves = moves_of(question.game, question.player)
        if len(moves) < 2 or not super().is_worth_asking(question):
            return False
        return 2 * len(answers.winning_moves(question.game, question.player)) <= len(moves)

    def prompt(self, question: Question) -> str:
        game = question.game
        who = "You move" if game.impartial else f"{with_side(question.player, game)} moves"
        return f"{who} first. Find a winning move, or say that there is none."

    def blanks(self, question: Question) -> list[Blank]:
        return [move_blank(question.game, question.player)]

    def solution(self, question: Question) -> Iterator[Step]:
        game, player = question.game, question.player
        if nim_steps := list(_nim_steps(game)):
            yield from nim_steps
            moves = answers.winning_moves(game, player)[:MAX_LISTED]
            found = "These moves do so." if moves else "No move from 0 does, so none wins."
            figures = [after([(player, move)], f"after {move}") for move in moves]
            yield Note(f"A move wins just when it leaves the value 0. {found}", figures)
            return
        for step in start_steps(game, player):
            yield step
            if isinstance(step, WinningStart):
                reply = arguments.start_step(step.move.result, player.opponent)
                yield Note(f"Now take the position after {step.move}. {reply.text}", reply.figures)
