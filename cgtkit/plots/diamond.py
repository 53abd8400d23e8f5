"""The outcome diamond: the four classes, with those that Left likes better drawn higher."""

from cgtkit.games import Game
from cgtkit.games.colouring import OUTCOME_COLOURS
from cgtkit.scene import Circle, Scene, Shape, Text, colours, pieces, side_by_side
from cgtkit.scene.lines import line
from cgtkit.solver import answers
from cgtkit.values import Outcome

_PLACES = {Outcome.L: (0, -2.6), Outcome.N: (-2.6, 0), Outcome.R: (0, 2.6), Outcome.P: (2.6, 0)}
_WINNERS = {
    "L": "Left wins",
    "R": "Right wins",
    "N": "first player wins",
    "P": "second player wins",
}


def diamond(examples: list[Game]) -> Scene:
    """Each example is drawn beside the class that it is in."""
    shapes: list[Shape] = []
    corners = list(_PLACES.values())
    for one, other in zip(corners, corners[1:] + corners[:1], strict=True):
        ends = _towards(one, other), _towards(other, one)
        shapes.append(line(ends, colours.FAINT_INK, 0.07))
    for outcome, (x, y) in _PLACES.items():
        shapes.append(Circle(x, y, 0.6, fill=OUTCOME_COLOURS[outcome]))
        shapes.append(Text(x, y, outcome, 0.7, bold=True, fill=colours.WHITE))
        side = -1 if x < 0 else 1
        boards = [g.draw().without_captions() for g in examples if answers.outcome(g) is outcome]
        row = side_by_side([pieces.words(_WINNERS[outcome], 0.42), *boards][::side], gap=0.5)
        edge = row.box().left if side > 0 else row.box().right
        shapes += row.moved(x + side * 0.9 - edge, y * 1.1)
    return Scene(shapes)


def _towards(start: tuple[float, float], end: tuple[float, float]) -> tuple[float, float]:
    """The point just outside one class's circle, on the way to another's."""
    return 0.8 * start[0] + 0.2 * end[0], 0.8 * start[1] + 0.2 * end[1]
