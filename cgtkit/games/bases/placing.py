"""Where to draw the vertices of a graph, so that one graph always gets the same picture.

Stress majorisation makes distances on the page as close as possible to distances in the graph. It
is tried from several starts, and the picture with the fewest faults is kept. networkx's own
Kamada-Kawai layout would need scipy, and does not look for vertices that lie on other edges.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import numpy as np

EDGE_LENGTH = 1.6
LEAST_GAP = 1.4
ROW_WIDTH = 12
_ROUNDS = 120
_MOST_EDGES_JUDGED = 600

Array = Any
"""Points are complex numbers: across is the real part, and down the imaginary."""
Edges = Sequence[tuple[int, int]]


def place(count: int, edges: Edges, heights: Sequence[float] | None = None) -> list[complex]:
    """A point for each vertex. With `heights`, only the places across are chosen."""
    distances = _distances(count, edges)
    points = np.zeros(count, complex)
    left = top = bottom = 0.0
    for members in dict.fromkeys(
        tuple(map(int, np.flatnonzero(row < np.inf))) for row in distances
    ):
        new = {old: number for number, old in enumerate(members)}
        inside = np.array([(new[a], new[b]) for a, b in edges if a in new], int).reshape(-1, 2)
        ys = None if heights is None else -np.array([heights[old] for old in members])
        piece = _best(distances[np.ix_(members, members)] * EDGE_LENGTH, inside, ys)
        if ys is None:
            if left + np.ptp(piece.real) > ROW_WIDTH and left:
                left, top = 0.0, bottom + EDGE_LENGTH
            piece = piece + 1j * (top - piece.imag.min())
            bottom = max(bottom, piece.imag.max())
        points[list(members)] = piece = piece + left - piece.real.min()
        left = piece.real.max() + EDGE_LENGTH
    return [complex(point) for point in points.round(2)]


def _distances(count: int, edges: Edges) -> Array:
    distances = np.full((count, count), np.inf)
    for one, other in edges:
        distances[one, other] = distances[other, one] = 1
    np.fill_diagonal(distances, 0)
    for via in range(count):
        distances = np.minimum(distances, distances[:, [via]] + distances[via])
    return distances


def _best(distances: Array, edges: Array, ys: Array) -> Array:
    if len(distances) == 1:
        return np.zeros(1, complex) if ys is None else 1j * ys
    from_an_end = distances[distances[0].argmax()]
    if ys is None and len(edges) == round(from_an_end.max() / EDGE_LENGTH):  # a path
        return _upright(from_an_end + 0j, edges)
    pictures = [_spaced(points, ys) for points in _candidates(distances, ys)]
    best = min(pictures, key=lambda points: _faults(points, edges, distances))
    return _upright(best, edges) if ys is None else best


def _candidates(distances: Array, ys: Array) -> Iterator[Array]:
    count, rng = len(distances), Random(0)
    ring = np.exp(2j * np.pi * np.arange(count) / count)
    # Two far-apart vertices give a first axis, and one that is far from both gives a second.
    one = distances[0].argmax()
    other = distances[one].argmax()
    third = np.minimum(distances[one], distances[other]).argmax()
    starts = [distances[one] - distances[other] + 1j * distances[third] + ring / 10]
    for _ in range(10 if count <= 40 else 1):
        starts.append(np.array([complex(rng.random(), rng.random()) for _ in ring]) * count)
    if ys is None and count <= 40:
        yield ring * EDGE_LENGTH / abs(ring[1] - ring[0])
    if ys is None and count <= 40 and count % 2 == 0:
        # Prisms and the Petersen graph are known as one ring inside another.
        yield np.concatenate([2.4 * ring[::2], 1.2 * ring[::2]])
    yield from (_relaxed(start, distances, ys) for start in starts)


def _relaxed(points: Array, distances: Array, ys: Array) -> Array:
    weights = np.divide(1, distances**2, out=np.zeros_like(distances), where=distances > 0)
    inverse = np.linalg.inv(np.diag(weights.sum(1)) - weights + 1)
    for _ in range(_ROUNDS):
        apart = points[:, None] - points
        pulls = (weights * distances * apart / np.maximum(abs(apart), 1e-9)).sum(1)
        points = (inverse * pulls).sum(1)
        if ys is not None:
            points = points.real + 1j * ys
    return points


def _gaps(points: Array) -> Array:
    return abs(points[:, None] - points)[np.triu_indices(len(points), 1)]


def _spaced(points: Array, ys: Array) -> Array:
    """Enlarge a crowded picture, up to three times."""
    scale = np.clip(LEAST_GAP / max(_gaps(points).min(), 1e-9), 1, 3)
    return points * scale if ys is None else points.real * scale + 1j * ys


def _faults(points: Array, edges: Array, distances: Array) -> float:
    """Overlaps mislead, crossings only distract, and uneven lengths matter least."""
    gaps, wanted = _gaps(points), distances[np.triu_indices(len(points), 1)]
    faults = 20 * (gaps < 0.9).sum() + 5 * ((gaps / wanted - 1) ** 2).mean()
    if len(edges) <= _MOST_EDGES_JUDGED:
        tails, heads = points[edges[:, 0], None], points[edges[:, 1], None]
        lengths = np.maximum(abs(heads - tails), 1e-9)
        # Each vertex as seen from each edge: how far along it, and how far to one side.
        seen = (points - tails) * (heads - tails).conj() / lengths
        is_beside = (seen.real > 0.01) & (seen.real < lengths - 0.01)
        faults += 10 * (is_beside * np.clip(3 - 4 * abs(seen.imag), 0, 1)).sum()
        straddles = seen.imag[:, edges[:, 0]] * seen.imag[:, edges[:, 1]] < -1e-6
        faults += (straddles & straddles.T).sum() / 2
    return round(float(faults), 2)


def _upright(points: Array, edges: Array) -> Array:
    """Turn a picture so that many edges are level, it is wide, and it starts at the top left."""
    ways = points[edges[:, 1]] - points[edges[:, 0]]
    ways = ways / np.maximum(abs(ways), 1e-9)

    def merit(turn: complex) -> float:
        square = (abs((ways * turn).real * (ways * turn).imag) < 0.04).mean()
        return round(float(square - np.ptp((points * turn).imag) / _gaps(points).max()), 2)

    widest = np.sqrt(((points - points.mean()) ** 2).sum() + 1e-6)
    points = points * max([*ways[:40].conj(), widest.conj() / abs(widest)], key=merit)
    first = points[0] - points.mean()
    across, down = (-1 if part > 0.01 else 1 for part in (first.real, first.imag))
    return across * points.real + 1j * down * points.imag
