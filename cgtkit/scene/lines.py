"""Lines and curves through given points."""

import math
from collections.abc import Iterable, Sequence

from cgtkit.scene.shapes import Path

Point = tuple[float, float]


def line(points: Iterable[Point | complex], colour: str, width: float = 0.03) -> Path:
    """A complex number is a point too: across + down·i."""
    corners = tuple((p.real, p.imag) if isinstance(p, complex) else p for p in points)
    return Path(0, 0, corners, closed=False, stroke=colour, line_width=width)


def bezier(controls: Sequence[Point], pieces: int) -> list[Point]:
    """Points along the cubic curve that has these four control points."""

    def at(t: float, axis: int) -> float:
        weights = (math.comb(3, n) * t**n * (1 - t) ** (3 - n) for n in range(4))
        return sum(weight * point[axis] for weight, point in zip(weights, controls, strict=True))

    return [(at(n / pieces, 0), at(n / pieces, 1)) for n in range(pieces + 1)]
