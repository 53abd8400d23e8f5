"""Which moves of a game that has been played threw away a win or a draw."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from cgtkit.errors import Unsolved
from cgtkit.games import Move
from cgtkit.games.match import Match
from cgtkit.runtime.jobs import thinking
from cgtkit.runtime.limits import check_time
from cgtkit.solver import answers
from cgtkit.solver.graph import WIN
from cgtkit.values import Player
from cgtkit.widgets.board.analysis import result


class Mistake(NamedTuple):
    """A move that made its player's result worse. Moves are numbered from 1."""

    number: int
    player: Player
    move: Move
    better: Move
    cost: str

    def __repr__(self) -> str:
        played = f"Move {self.number}, {self.player}'s {self.move},"
        return f"{played} {self.cost}: {self.better} keeps it."


@dataclass(frozen=True)
class Review:
    line: Match
    mistakes: tuple[Mistake, ...] = ()
    unjudged: int = 0
    """How many of the first moves have not been judged."""
    is_done: bool = False

    @property
    def summary(self) -> str:
        lines = list(map(repr, self.mistakes))
        if self.is_done and self.unjudged:
            moves = "Move 1 is" if self.unjudged == 1 else f"Moves 1 to {self.unjudged} are"
            lines.insert(0, f"{moves} too hard to judge.")
        if self.is_done and not self.mistakes and self.unjudged < len(self.line.history):
            which = "later move" if self.unjudged else "move"
            lines.append(f"No {which} changed who should win.")
        return "\n".join(lines)


def review(line: Match) -> Iterator[Review]:
    """Judge the moves from the last to the first, since the end of a game is the easy part."""
    found = Review(line, unjudged=len(line.history))
    try:
        for number in range(len(line.history), 0, -1):
            with thinking():
                mistakes = (*_mistakes_at(line, number), *found.mistakes)
            found = replace(found, mistakes=mistakes, unjudged=number - 1)
            if mistakes and mistakes[0].number == number:
                yield found
    except Unsolved:
        check_time()
    yield replace(found, is_done=True)


def _mistakes_at(line: Match, number: int) -> Iterator[Mistake]:
    game, (player, move) = line.up_to(number - 1).position, line.history[number - 1]
    after = -result(move.result, player.opponent)
    before = WIN if after == WIN else result(game, player)
    if after < before:
        better = answers.best_move(game, player)
        assert better
        cost = f"threw away the {'win' if before == WIN else 'draw'}"
        yield Mistake(number, player, move, better, cost)
