"""Reading a Hackenbush picture from text, a list or networkx, and writing one."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from cgtkit.errors import BoardError, whole_number
from cgtkit.games.bases import network
from cgtkit.games.game import literal
from cgtkit.rulesets.partisan.hackenbush.edges import Edge, spanning_forest
from cgtkit.words import shorten

MAX_EDGES = 400
_SPELLINGS = {"B": "b l blue left", "R": "r red right", "G": "g e green", ".": ". _"}
_COLOURS = {word: colour for colour, words in _SPELLINGS.items() for word in words.split()}

Edges = tuple[Edge, ...]


def check_count(edges: int) -> None:
    if edges > MAX_EDGES:
        raise BoardError(f"A Hackenbush picture has at most {MAX_EDGES} edges.")


def read(picture: Any, ground: Any) -> tuple[Edges, tuple[str, ...]]:
    """The edges, and the vertices that are on the ground."""
    if not isinstance(picture, Iterable):
        height = whole_number(picture, "The height of a Hackenbush stalk")
        check_count(height)
        picture = ("BR" * height)[:height]
    listed = _stalks(picture) if isinstance(picture, str) else _listed(picture)
    check_count(len(listed))
    names = network.named_vertices(end for edge in listed for end in edge[:2]) or ["0"]
    edges = tuple(
        Edge(network.vertex_name(one), network.vertex_name(other), _colour(colour, number))
        for number, (one, other, colour) in enumerate(listed, 1)
    )
    if ground is None:
        ground = _usual_ground(picture, names)
    known = [*names, *map(network.vertex_name, picture if network.is_networkx(picture) else ())]
    chosen = set(network.chosen_vertices(ground, known, "ground="))
    feet = tuple(name for name in names if name in chosen)
    joined = spanning_forest(edges, feet)
    for number, edge in enumerate(edges, 1):
        if edge.colour != "." and edge.one not in joined:
            raise BoardError(
                f"Edge {number} of this Hackenbush picture, from {edge.one} to {edge.other}, "
                "is not joined to the ground."
            )
    return trimmed(edges, feet), feet


def _stalks(text: str) -> list[tuple[Any, ...]]:
    edges: list[tuple[Any, ...]] = []
    for stalk in re.split(r"[|\n]", text.replace("…", "...")):
        for height, colour in enumerate("".join(stalk.split())):
            edges.append((len(edges) if height else 0, len(edges) + 1, colour))
    return edges


def _listed(picture: Any) -> list[tuple[Any, ...]]:
    if network.is_networkx(picture):
        found = picture.edges(data=True)
        return [(a, b, data.get("color", data.get("colour", "G"))) for a, b, data in found]
    edges = list(picture.items() if isinstance(picture, Mapping) else picture)
    for edge in edges:
        is_edge = isinstance(edge, tuple | list) and len(edge) in (2, 3)
        if not is_edge or isinstance(picture, Mapping):
            raise BoardError(
                'A Hackenbush picture is a list of edges like (0, 1, "blue"), '
                f"not like {shorten(repr(edge))}."
            )
    return [(*edge, "G")[:3] for edge in edges]


def _colour(colour: object, number: int) -> str:
    if str(colour).lower() not in _COLOURS:
        raise BoardError(
            f"Edge {number} of this Hackenbush picture is {shorten(repr(colour))}. "
            "Expected B for blue, R for red or G for green."
        )
    return _COLOURS[str(colour).lower()]


def _usual_ground(picture: Any, names: Sequence[str]) -> list[Any]:
    marked = picture.nodes(data="ground") if network.is_networkx(picture) else ()
    ground = [vertex for vertex, is_ground in marked if is_ground]
    ground = ground or [name for name in ("ground", "0") if name in names][:1]
    if not ground:
        raise BoardError(
            "Say which vertices are on the ground, as in "
            f"Hackenbush(picture, ground=[{network.vertex_text(names[0])}])."
        )
    return ground


def _stalk_text(edges: Edges, ground: Collection[str]) -> str | None:
    """The picture as text, if it is stalks that are numbered as text would number them."""
    letters = []
    for number, (one, other, colour) in enumerate(edges):
        if other != str(number + 1) or one not in ("0", str(number)):
            return None
        letters.append(("|" if one == "0" else "") + colour)
    return "".join(letters)[1:] if tuple(ground) == ("0",) else None


def trimmed(edges: Edges, ground: Collection[str]) -> Edges:
    """A lone stalk needs no record of what has been cut off it."""
    text = _stalk_text(edges, ground)
    return edges if text is None or "|" in text else edges[: len(text.rstrip("."))]


def renamed(edges: Iterable[Edge], ground: Collection[str]) -> Edges:
    """The same picture with the ground named 0, and other vertices numbered as they appear."""
    numbers: dict[str, str] = {}

    def name(vertex: str) -> str:
        return "0" if vertex in ground else numbers.setdefault(vertex, str(len(numbers) + 1))

    return tuple(Edge(name(one), name(other), colour) for one, other, colour in edges)


def write(edges: Edges, ground: Sequence[str]) -> list[str]:
    """The constructor's arguments."""
    stalks, vertex = _stalk_text(edges, ground), network.vertex_text
    if stalks is not None:
        return [literal(stalks)]
    listed = ", ".join(f'({vertex(one)}, {vertex(other)}, "{c}")' for one, other, c in edges)
    is_usual = tuple(ground) == ("0",) and all("ground" not in edge for edge in edges)
    feet = [] if is_usual else [f"ground=[{', '.join(map(vertex, ground))}]"]
    return [f"[{listed}]", *feet]
