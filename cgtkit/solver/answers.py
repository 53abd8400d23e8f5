"""The questions that the solver answers, each by the quickest way that it has."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from cgtkit.errors import InputError, Unsolved
from cgtkit.games import Game, Move, structure
from cgtkit.runtime.limits import check_time, time_limit
from cgtkit.solver import backward, kernels, minimax
from cgtkit.solver.backward import RESULTS, Result
from cgtkit.solver.checks import require_value
from cgtkit.solver.evaluate import value_of
from cgtkit.solver.winner import wins_by_last_move
from cgtkit.values import Left, Outcome, Player, Right, Value
from cgtkit.words import first_few, shorten

T = TypeVar("T")

QUICK_SECONDS = 0.25
"""Loading numba takes about a second, so Python gets this long to answer first."""


@dataclass(frozen=True)
class Solution:
    """How a game goes for the player who starts, with best play."""

    result: Result
    line: tuple[Move, ...]
    """One game in which neither player does worse than they need. A drawn loop is shown once."""
    margin: int | None = None
    """The starter's final lead in points. A game that is not scored has none."""
    distance: int | None = None
    """In a loopy game that is not drawn: its length if the winner hurries and the loser delays."""

    @property
    def move(self) -> Move | None:
        """The move to play: a winning one if there is one. None if there is no move at all."""
        return self.line[0] if self.line else None

    def __repr__(self) -> str:
        by = f" by {abs(self.margin)}" if self.margin else ""
        return f"<{self.result}{by}: {first_few(self.line, 12) or 'no move'}>"


def value(game: Game) -> Value:
    return _python_first(partial(value_of, game), kernels.is_loaded())


def wins(game: Game, player: Player) -> bool:
    if game.is_short and not kernels.has_search(game):
        return _python_first(partial(wins_by_last_move, game, player), kernels.is_loaded())
    return _reaches(game, player, 1)


def _python_first(search: Callable[[bool], T], is_loaded: bool) -> T:
    """The search takes one argument: whether it may use the kernels."""
    if not is_loaded:
        try:
            with time_limit(QUICK_SECONDS):
                return search(False)
        except Unsolved:
            check_time()
    return search(kernels.is_available())


def _reaches(game: Game, player: Player, goal: int) -> bool:
    """Can the player make sure of a win (goal 1), or of at least a draw (goal 0)?"""
    if game.loopy:
        return backward.analysis(game, player).result(game, player) >= goal
    if not kernels.has_search(game) or game.is_over(player):
        return minimax.reaches(game, player, goal)

    def search(compiled: bool) -> bool:
        return (kernels.reaches if compiled else minimax.reaches)(game, player, goal)

    return _python_first(search, kernels.is_loaded(kernels.MODULES[type(game)]))


def result(game: Game, player: Player) -> Result:
    """Win, loss or draw, for the player who moves first."""
    if wins(game, player):
        return "win"
    return "draw" if not game.is_short and _reaches(game, player, 0) else "loss"


def winner(game: Game, player: Player) -> Player | None:
    """Who wins with best play if this player starts. None is a draw."""
    return {"win": player, "draw": None, "loss": player.opponent}[result(game, player)]


def best_margin(game: Game, player: Player) -> int | None:
    """Left's final lead with best play, in a game that is scored and must end."""
    if game.margin() is None or game.loopy:
        return None
    return (solve(game, player).margin or 0) * player.value


def outcome(game: Game) -> Outcome:
    left = result(game, Left)
    right = left if game.impartial else result(game, Right)
    if "draw" in (left, right):
        raise InputError(
            f"{shorten(repr(game))} has no outcome class: it is a {left} for Left moving first, "
            f"and a {right} for Right. Use solve(game, Left)."
        )
    return Outcome.of(left == "win", right == "win")


def compare(g: Game, h: Game) -> str:
    require_value(g)
    require_value(h)
    return outcome(g - h).relation


def is_winning(move: Move, player: Player) -> bool:
    check_time()
    if move.result.is_short:
        return not wins(move.result, player.opponent)
    return not _reaches(move.result, player.opponent, 0)


def winning_moves(game: Game, player: Player) -> list[Move]:
    if not wins(game, player):
        return []
    return [move for move in game.moves(player) if is_winning(move, player)]


def best_move(game: Game, player: Player) -> Move | None:
    """A move that keeps the best result, and in a scored game the best margin."""
    if game.loopy:
        return backward.analysis(game, player).best_move(game, player)
    if game.is_short:
        can_win = wins(game, player)
        return next((m for m in game.moves(player) if not can_win or is_winning(m, player)), None)
    return _best_by_score(game, player)


def _best_by_score(game: Game, player: Player) -> Move | None:
    opponent = player.opponent
    if game.margin() is not None:
        goal = 1 - minimax.best_score(game, player)
        return next(
            (m for m in game.moves(player) if not minimax.reaches(m.result, opponent, goal)), None
        )
    # It would look foolish to put off a win that is there, or to give one away early.
    moves = sorted(game.moves(player), key=lambda move: _haste(move.result, player))
    verdict = result(game, player)
    goal = int(verdict == "draw")
    good = (m for m in moves if verdict == "loss" or not _reaches(m.result, opponent, goal))
    return next(good, None)


def _haste(after: Game, player: Player) -> int:
    check_time()
    return minimax.final_score(after, player.opponent) if after.is_over(player.opponent) else 0


def solve(game: Game, player: Player) -> Solution:
    if game.loopy:
        return _solve_loopy(game, player)
    verdict, line = result(game, player), []
    position, mover = game, player
    while move := best_move(position, mover):
        check_time()
        line.append(move)
        position, mover = move.result, mover.opponent
    margin = position.margin()
    return Solution(verdict, tuple(line), margin and margin * player.value)


def _solve_loopy(game: Game, player: Player) -> Solution:
    found = backward.analysis(game, player, exact_distance=True)
    verdict, line, seen = RESULTS[found.result(game, player)], [], set()
    while (game, player) not in seen and found.knows(game, player):
        check_time()
        seen.add((game, player))
        if move := found.best_move(game, player):
            line.append(move)
            game, player = move.result, player.opponent
    return Solution(verdict, tuple(line), distance=None if verdict == "draw" else len(line))


def grundy(game: Game) -> int:
    require_value(game)
    finding = structure.is_impartial(game)
    if not finding:
        raise InputError(
            f"Only an impartial game has a Grundy value, and this one is not: {finding.reason}. "
            "Use value(game) instead."
        )
    return value(game).birthday
