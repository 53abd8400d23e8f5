"""A partly opened game tree as a picture whose boards and labels can be clicked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from cgtkit.games import Game
from cgtkit.games.colouring import colour_of, draw_after
from cgtkit.games.match import Turn
from cgtkit.scene import Box, Path, Rect, Scene, Shape, Text, colours
from cgtkit.values import Left, Player
from cgtkit.widgets.marks import badge


@dataclass(frozen=True, eq=False)
class Node:
    name: str
    """The way down to it: the root is "0", and its third child "0.3"."""
    position: Game
    history: tuple[Turn, ...]
    to_move: Player | None
    """None in the textbook tree, which shows both players' options."""
    is_leaf: bool


class Chip(NamedTuple):
    """The label under a node."""

    words: str
    colour: str | None = None
    """A true label is filled with this. A guess has none."""
    is_right: bool | None = None
    is_selected: bool = False


@dataclass(frozen=True)
class TreeScene:
    root: Node
    children: Mapping[Node, tuple[Node, ...]]
    """For each open node."""
    chips: Mapping[Node, Chip]
    is_shared: bool
    unit: float

    def scene(self) -> Scene:
        cards = {node: self._card(node) for node in self.chips}
        boxes = {node: card.box() for node, card in cards.items()}
        across = self._across(boxes)
        shapes: list[Shape] = []
        level, top = {self.root: 0.0}, 0.0
        while level:
            below = {c: x + across[c] for n, x in level.items() for c in self.children.get(n, ())}
            reach = max((abs(across[child]) for child in below), default=0)
            tallest = max(boxes[node].height for node in level)
            next_top = top + tallest + max(1.6 * self.unit, 0.12 * reach)
            for node, x in level.items():
                y = top + boxes[node].height
                shapes += [self._edge(c, x, y, below[c], next_top) for c in self._below(node)]
                shapes += cards[node].moved(x, top)
            level, top = below, next_top
        return Scene(shapes)

    def _below(self, node: Node) -> tuple[Node, ...]:
        return self.children.get(node, ())

    def _across(self, boxes: Mapping[Node, Box]) -> dict[Node, float]:
        """How far each node is to the right of its parent. A subtree has its columns to itself."""
        spans: dict[Node, tuple[float, float]] = {}
        across: dict[Node, float] = {}
        gap = 0.7 * self.unit
        for node in reversed(list(self.chips)):
            children, x = self._below(node), 0.0
            for child in children:
                across[child] = x - spans[child][0]
                x += spans[child][1] - spans[child][0] + gap
            middle = self._middle(children, across)
            for child in children:
                across[child] -= middle
            ends = [across[child] + end for child in children for end in spans[child]]
            spans[node] = min([boxes[node].left, *ends]), max([boxes[node].right, *ends])
        return across

    def _middle(self, children: tuple[Node, ...], xs: Mapping[Node, float]) -> float:
        """Where the parent goes: to the right of Left's options and to the left of Right's."""
        if not children:
            return 0
        if self.is_shared:
            return (xs[children[0]] + xs[children[-1]]) / 2
        lefts = [xs[child] for child in children if child.history[-1][0] is Left]
        rights = [xs[child] for child in children[len(lefts) :]]
        if lefts and rights:
            return (lefts[-1] + rights[0]) / 2
        return lefts[-1] + 1.5 * self.unit if lefts else rights[0] - 1.5 * self.unit

    def _edge(self, child: Node, x: float, y: float, to_x: float, to_y: float) -> Path:
        colour = colours.FAINT_INK if self.is_shared else colour_of(child.history[-1][0])
        points = (0, 0.1 * self.unit), (to_x - x, to_y - y)
        return Path(x, y, points, closed=False, stroke=colour, line_width=0.08 * self.unit)

    def _card(self, node: Node) -> Scene:
        """A node's board and label, centred on x = 0 with its top at y = 0."""
        unit, history = self.unit, () if self.is_shared else node.history
        board = draw_after(node.position, history).without_captions()
        box = board.box()
        board = board.moved(-box.centre[0], 0.2 * unit - box.top)
        width, height = max(box.width, unit) + 0.4 * unit, box.height + 0.4 * unit
        is_closed = not node.is_leaf and node not in self.children
        edge = colours.FAINT_INK if is_closed else "none"
        mount = Rect(0, height / 2, width, height, 0.2 * unit, fill=colours.PAPER, stroke=edge)
        shapes = [replace(mount, site=f"open {node.name}"), *(replace(s, site=None) for s in board)]
        if is_closed:
            tab = Rect(width / 2, height, 0.6 * unit, 0.6 * unit, 0.3 * unit, fill=colours.INK)
            shapes += [tab, Text(tab.x, tab.y - 0.03 * unit, "+", 0.55 * unit, fill=colours.WHITE)]
        return Scene([*shapes, *self._chip(node, height + 0.75 * unit)])

    def _chip(self, node: Node, y: float) -> list[Shape]:
        chip, unit = self.chips[node], self.unit
        ink = colours.WHITE if chip.colour else colours.INK if chip.words else colours.FAINT_INK
        text = Text(0, y, chip.words or "?", 0.7 * unit, bold=True, fill=ink)
        width = max(1.2 * unit, 1.1 * text.box().width + 0.4 * unit)
        tile = Rect(0, y, width, 1.1 * unit, 0.25 * unit, fill=chip.colour or colours.BOARD)
        edge = colours.INK if chip.is_selected else chip.colour or colours.GRID_LINE
        line_width = (0.12 if chip.is_selected else 0.04) * unit
        shapes = [
            replace(tile, stroke=edge, line_width=line_width, site=f"label {node.name}"),
            text,
        ]
        if chip.is_right is not None:
            shapes += badge(width / 2 + 0.45 * unit, y, 1 if chip.is_right else -1, 2.2 * unit)
        return shapes
