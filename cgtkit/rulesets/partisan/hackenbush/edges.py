"""The edges of a Hackenbush picture, what they join, and the values that need no search."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from cgtkit.runtime.limits import check_time
from cgtkit.values import STAR, ZERO, Value, as_value, nimber

_ALONE = {"B": as_value(1), "R": as_value(-1), "G": STAR}


class Edge(NamedTuple):
    one: str
    other: str
    colour: str
    """B, R or G; or a dot once it is gone, so that the others keep their numbers and places."""

    def gone(self) -> "Edge":
        return Edge(self.one, self.other, ".")

    def across(self, end: str) -> str:
        return self.other if end == self.one else self.one


def spanning_forest(edges: Sequence[Edge], ground: Collection[str]) -> dict[str, int | None]:
    """Each vertex that is joined to the ground, lowest first, with the edge that led to it."""
    touching = defaultdict(list)
    for number, (one, other, colour) in enumerate(edges):
        if colour != ".":
            touching[one].append((other, number))
            touching[other].append((one, number))
    stems: dict[str, int | None] = dict.fromkeys(ground)
    waiting = list(ground)
    for here in waiting:
        for vertex, number in touching[here]:
            if vertex not in stems:
                stems[vertex] = number
                waiting.append(vertex)
    return stems


def branches(edges: Sequence[Edge], ground: Collection[str]) -> list[list[int]]:
    """The numbers of the edges in each piece. Pieces that meet only at the ground are separate."""
    parent: dict[str, str] = {}

    def root(vertex: str) -> str:
        while vertex in parent:
            vertex = parent[vertex]
        return vertex

    standing = [(number, edge) for number, edge in enumerate(edges) if edge.colour != "."]
    for _, (one, other, _) in standing:
        if one not in ground and other not in ground and root(one) != root(other):
            parent[root(other)] = root(one)
    pieces: dict[str | int, list[int]] = defaultdict(list)
    for number, edge in standing:
        pieces[next((root(end) for end in edge[:2] if end not in ground), number)].append(number)
    return list(pieces.values())


def formula_value(edges: Sequence[Edge], ground: Collection[str]) -> Value | None:
    """Work downwards by two principles. None for a picture that has both colour and a cycle.

    Colon principle: an edge with a load on top is worth edge : load, an ordinal sum.
    Fusion principle: in a green picture, a cycle may be drawn as loops at one vertex, each a *.
    """
    stems = spanning_forest(edges, ground)
    used = set(stems.values())
    back_edges = [edge for n, edge in enumerate(edges) if edge.colour != "." and n not in used]
    if back_edges and any(edge.colour in "BR" for edge in edges):
        return None
    below = {v: edges[stem].across(v) for v, stem in stems.items() if stem is not None}
    on_cycles = {
        v for edge in back_edges for v in _down(edge.one, below) ^ _down(edge.other, below)
    }
    loads = dict.fromkeys(stems, ZERO)
    for edge in back_edges:
        loads[edge.one] += STAR
    for vertex, stem in reversed(stems.items()):
        if stem is not None:
            check_time()
            load, colour = loads[vertex], edges[stem].colour
            loads[below[vertex]] += load + STAR if vertex in on_cycles else _under(load, colour)
    return sum((loads[vertex] for vertex in ground), ZERO)


def _down(vertex: str, below: Mapping[str, str]) -> set[str]:
    """The vertices on the way from this one to the ground."""
    passed = set()
    while vertex in below:
        passed.add(vertex)
        vertex = below[vertex]
    return passed


def _under(load: Value, colour: str) -> Value:
    if colour == "G" and load.is_nimber:
        return nimber(load.birthday + 1)
    return _ALONE[colour].ordinal_sum(load)
