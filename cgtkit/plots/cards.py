"""One node of a tree or a graph: a board, with a heading above it and a label below."""

from collections.abc import Sequence
from typing import TypeAlias

from cgtkit.games import Game
from cgtkit.games.colouring import draw_after
from cgtkit.games.match import Turn
from cgtkit.plots.lettering import Words, pill
from cgtkit.scene import Box, Circle, Rect, Scene, Shape, colours
from cgtkit.scene.shapes import line

PLAIN_UNIT = 0.6
Label: TypeAlias = tuple[str, str]
"""Words and a colour."""


class Footprint(Rect):
    """The room that a card takes up. It is not seen."""


def text_size(position: Game) -> float:
    """Labels and gaps grow with the board, since a larger board is drawn at a smaller scale."""
    box = position.draw().without_captions().box()
    return max(PLAIN_UNIT, 0.3 * (box.width * max(1, box.height)) ** 0.5)


def small_board(position: Game, history: Sequence[Turn] = ()) -> Scene:
    return draw_after(position, history).without_captions()


def card(
    board: Scene | None,
    height: float,
    size: float,
    *,
    heading: Label | None = None,
    label: Label | None = None,
    is_cut: bool = False,
) -> Scene:
    """Its top middle is at (0, 0). The board stands in a space of the given height."""
    shapes: list[Shape] = []
    y = 0.0
    if heading:
        shapes.append(Words(0, 0.4 * size, heading[0], 0.66 * size, fill=heading[1]))
        y += 0.95 * size
    if board:
        box = board.box()
        shapes += board.moved(-box.centre[0], y + height - box.bottom)
        y += height
    if label and label[0]:
        y += 0.2 * size if board else 0
        shapes += pill(*label, size).moved(0, y + 0.6 * size)
        y += 1.2 * size
    elif not board:
        shapes.append(Circle(0, y + 0.24 * size, 0.24 * size, fill=colours.INK))
        y += 0.48 * size
    if is_cut:
        shapes += more_below(y, size)
        y += 1.2 * size
    return with_footprint(Scene(shapes), y)


def more_below(y: float, size: float) -> list[Shape]:
    """A ⋮, 1.2 sizes high. The letter itself would be too faint in a large tree."""
    return [Circle(0, y + n * size, 0.08 * size, fill=colours.FAINT_INK) for n in (0.4, 0.7, 1)]


def with_footprint(scene: Scene, height: float) -> Scene:
    box = scene.box()
    return Scene([Footprint(0, height / 2, 2 * max(-box.left, box.right), height), *scene])


def room(card: Scene) -> tuple[float, float]:
    box = card.shapes[0].box()
    return box.width, box.height


def inked(card: Scene) -> Box:
    """The part of a card that has something on it."""
    return Scene(card.shapes[1:]).box()


def struck_out(card: Scene, size: float) -> Scene:
    box = inked(card)
    stroke = line([(box.left, box.bottom), (box.right, box.top)], colours.INK, 0.09 * size)
    return Scene([*card, stroke])
