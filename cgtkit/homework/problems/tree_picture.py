"""A whole game tree as one scene, with a lettered box to fill in under each position."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from cgtkit.games import Form, Game
from cgtkit.games.colouring import colour_of, draw_after
from cgtkit.games.game import table_key
from cgtkit.games.match import Turn
from cgtkit.plots.trees.layout import positions_across
from cgtkit.plots.trees.nodes import shares_moves
from cgtkit.reasons.steps import Figure
from cgtkit.scene import Circle, Path, Rect, Scene, Shape, Text, colours
from cgtkit.values import Left, Player, Right

NAMES = "ABCDEFGHJKMQSTUVWXYZ"
"""No node is named like an outcome class, or like a digit."""


@dataclass(eq=False)
class Node:
    name: str
    game: Game
    is_shared: bool
    """In an impartial tree, a move is drawn once for both players."""
    history: tuple[Turn, ...] = ()
    children: list["Node"] = field(default_factory=list)

    @property
    def depth(self) -> int:
        return len(self.history)

    @property
    def mover(self) -> Player | None:
        return self.history[-1][0] if self.history and not self.is_shared else None

    def options(self, player: Player) -> list["Node"]:
        return [child for child in self.children if child.mover in (player, None)]


def grow(game: Game, most: int) -> list[Node]:
    """The nodes of a game's tree, row by row; or none at all if there would be too many."""
    is_shared = shares_moves(game)
    nodes = [Node(NAMES[0], game, is_shared)]
    for node in nodes:
        for player in [Left] if is_shared else Player:
            seen = set()
            for move in node.game.moves(player):
                if table_key(move.result) not in seen:
                    seen.add(table_key(move.result))
                    if len(nodes) == most:
                        return []
                    history = (*node.history, (player, move))
                    nodes.append(Node(NAMES[len(nodes)], move.result, is_shared, history))
                    node.children.append(nodes[-1])
    return nodes


def draw_tree(nodes: list[Node], labels: Mapping[str, str], wide_boxes: bool) -> Figure:
    """A box's site is its node's name, and the text in it has the site label:NAME."""
    boards = {node: _board(node) for node in nodes}
    width = max(board.box().width for board in boards.values())
    height = max(board.box().height for board in boards.values())
    unit = max(0.8, width / 3.2)  # Letters and lines keep their size beside the boards.
    box = Rect(0, 0, (2.6 if wide_boxes else 1.4) * unit, 1.15 * unit, 0.15 * unit)
    slot = max(width, box.width + 1.6 * unit) + 0.5 * unit
    tree, slant = {node: node.children for node in nodes}, 0 if nodes[0].is_shared else slot / 2
    places = positions_across(tree, dict.fromkeys(nodes, slot), gap=0, slant=slant)
    drop = height + 0.2 * unit + box.height
    row = drop + 1.5 * unit
    shapes: list[Shape] = []
    for node, x in places.items():
        top = node.depth * row
        for child in node.children:
            ends = (x, top + drop + 0.1 * unit), (places[child], top + row - 0.12 * unit)
            shapes += _line(*ends, child.mover, unit)
        outline = boards[node].box()
        shapes += boards[node].moved(x - outline.centre[0], top + height - outline.bottom)
        here = replace(box, x=x, y=top + drop - box.height / 2)
        shapes += _label(here, node.name, labels.get(node.name, ""), unit)
    # Drawn so that its boxes can be written in.
    return Figure(Scene(shapes), "", scale=0.8 / box.height, is_to_fill_in=not labels)


def _board(node: Node) -> Scene:
    if isinstance(node.game, Form):
        return Scene([Circle(0, 0, 0.16, fill=colours.INK)])
    history = () if node.is_shared else node.history
    return draw_after(node.game, history).without_captions().without_sites()


def _line(
    start: tuple[float, float], end: tuple[float, float], mover: Player | None, unit: float
) -> Iterator[Shape]:
    dx, dy = end[0] - start[0], end[1] - start[1]
    pieces = 2 * round(math.hypot(dx, dy) / unit / 0.5) + 1 if mover is Right else 1
    colour = colour_of(mover) if mover else colours.INK
    for piece in range(0, pieces, 2):
        points = tuple((dx * n / pieces, dy * n / pieces) for n in (piece, piece + 1))
        yield Path(*start, points, closed=False, stroke=colour, line_width=0.07 * unit)


def _label(box: Rect, name: str, label: str, unit: float) -> list[Shape]:
    size = min(0.75 * unit, 1.5 * box.width / max(1, len(label)))
    frame = replace(box, fill=colours.WHITE, stroke=colours.FAINT_INK, line_width=0.04 * unit)
    return [
        replace(frame, site=name),
        Text(box.box().left - 0.42 * unit, box.y, name, 0.62 * unit, fill=colours.FAINT_INK),
        Text(box.x, box.y, label, size, bold=True, fill=colours.GREEN, site=f"label:{name}"),
    ]
