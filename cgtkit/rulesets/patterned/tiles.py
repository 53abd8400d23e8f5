"""Tsuro's tiles, and their pictures.

A tile has eight ports, numbered clockwise from the left of its top side. It is written as its four
pairs of joined ports, so that `05142736` is the tile whose paths all run straight across.
"""

import math
import re
from collections.abc import Iterator
from functools import cache

from cgtkit.errors import BoardError
from cgtkit.scene import Path, Rect, Shape, colours
from cgtkit.words import shorten

Point = tuple[float, float]

OUTWARDS = ((-1, 0), (0, 1), (1, 0), (0, -1))
"""The step, down and across, out of each side. Ports 2n and 2n + 1 are on side n."""
FACING = (5, 4, 7, 6, 1, 0, 3, 2)
"""The port of the next cell that each port touches."""
_PORTS = ((-1, -3), (1, -3), (3, -1), (3, 1), (1, 3), (-1, 3), (-3, 1), (-3, -1))
"""In sixths of a tile from its centre."""
CLAY, TRAIL = "#5d4634", "#f0dfb6"


def _pairings(ports: str) -> Iterator[str]:
    if not ports:
        yield ""
    for other in ports[1:]:
        for rest in _pairings(ports[1:].replace(other, "")):
            yield ports[0] + other + rest


PAIRINGS = tuple(_pairings("01234567"))
"""Every tile in every rotation."""


def read_tile(text: str) -> str:
    """The usual spelling: each pair has its lower port first, and the pairs are in order."""
    if sorted(text) != list("01234567"):
        raise BoardError(
            f"{shorten(text)!r} is not a Tsuro tile. Write the ports 0 to 7 once each, in joined "
            "pairs, as in 05142736."
        )
    return "".join(sorted("".join(sorted(pair)) for pair in re.findall("..", text)))


def other_end(tile: str, port: int) -> int:
    return int(tile[tile.index(str(port)) ^ 1])


@cache
def unturned(tile: str) -> str:
    """The least of a tile's rotations, which stands for all of them."""
    turned = ("".join(str((int(port) + turn) % 8) for port in tile) for turn in (0, 2, 4, 6))
    return min(map(read_tile, turned))


def port_point(port: int, size: float) -> Point:
    return _PORTS[port][0] * size / 6, _PORTS[port][1] * size / 6


@cache
def curve(start: int, end: int, size: float) -> tuple[Point, ...]:
    """A cubic Bézier curve that meets both sides squarely, measured from the tile's centre."""
    ends = port_point(start, size), port_point(end, size)
    pull = 0.25 * size if start // 2 == end // 2 else 0.4 * math.dist(*ends)
    inner = [
        (x - OUTWARDS[port // 2][1] * pull, y - OUTWARDS[port // 2][0] * pull)
        for port, (x, y) in zip((start, end), ends, strict=True)
    ]
    pieces = 1 if end == FACING[start] else 12 if size > 1 else 6
    return tuple(_bezier([ends[0], *inner, ends[1]], n / pieces) for n in range(pieces + 1))


def _bezier(controls: list[Point], t: float) -> Point:
    weights = [math.comb(3, n) * t**n * (1 - t) ** (3 - n) for n in range(4)]
    x, y = (sum(w * p[axis] for w, p in zip(weights, controls, strict=True)) for axis in (0, 1))
    return x, y


def drawn_tile(tile: str, x: float, y: float, size: float) -> list[Shape]:
    shapes: list[Shape] = [Rect(x, y, size, size, 0.05 * size, fill=CLAY, stroke=colours.GRID_LINE)]
    for start, end in re.findall("..", tile):
        points = curve(int(start), int(end), size)
        shapes.append(Path(x, y, points, closed=False, stroke=TRAIL, line_width=0.055 * size))
    return shapes
