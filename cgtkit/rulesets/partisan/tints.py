"""Speed-ups for games in which a coloured vertex matters only by tinting its empty neighbours."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from cgtkit.games import Graph


class Tints(NamedTuple):
    """What tints do in one game. A tint is x or o, * for both, or a dot for neither."""

    dead: str
    """The tints of the vertices that nobody can ever colour."""
    idle: tuple[str, ...]
    """The pairs of tints between which an edge can change nothing."""

    def of(self, board: Graph) -> dict[str, str]:
        """The tint of each vertex that is still in play."""
        layout = board.layout
        letters = dict(zip(layout.names, board.cells, strict=True))
        tints = {}
        for vertex in board.find("."):
            near = [letters[other] for other in layout.neighbours[vertex]]
            tint = ".xo*"[("x" in near) + 2 * ("o" in near)]
            if tint not in self.dead:
                tints[vertex] = tint
        return tints

    def components(self, board: Graph) -> Iterator[Graph]:
        """Each area in which moves affect each other, with the coloured vertices round it."""
        tints, near = self.of(board), board.layout.neighbours
        rest, coloured = set(tints), set(board.find("xo"))
        for vertex in tints:
            if vertex in rest:
                rest.remove(vertex)
                area = [vertex]
                for here in area:
                    for other in near[here]:
                        if other in rest and tints[here] + tints[other] not in self.idle:
                            rest.remove(other)
                            area.append(other)
                yield board.only(
                    {*area, *(v for here in area for v in near[here] if v in coloured)}
                )

    def key(self, board: Graph) -> Hashable:
        tints = self.of(board)
        return board.changed(tints).only(tints).least_image(turns=True)
