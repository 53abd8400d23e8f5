"""Why a position is in its outcome class, and so why one game is at least another or is not."""

from collections.abc import Iterator

from cgtkit.games import Game, Move
from cgtkit.reasons.outcome_steps import Difference, LosingStart, Verdict, WinningStart
from cgtkit.reasons.steps import Step
from cgtkit.solver.answers import best_move, outcome, wins
from cgtkit.solver.checks import require_value
from cgtkit.values import Left, Player, Right


def start_step(game: Game, player: Player) -> Step:
    """What happens when this player moves first."""
    if wins(game, player):
        return WinningStart(player, _winning_move(game, player))
    replies = [(move, _winning_move(move.result, player.opponent)) for move in game.moves(player)]
    return LosingStart(player, tuple(replies))


def _winning_move(game: Game, player: Player) -> Move:
    move = best_move(game, player)
    assert move
    return move


def outcome_steps(game: Game, is_difference: bool = False) -> Iterator[Step]:
    require_value(game)
    yield start_step(game, Left)
    yield start_step(game, Right)
    yield Verdict(outcome(game), is_difference)


def comparison_steps(g: Game, h: Game) -> Iterator[Step]:
    require_value(g)
    require_value(h)
    yield Difference(g - h)
    yield from outcome_steps(g - h, is_difference=True)
