"""Reading a finished plot as a person would: its words, its cards and the lines between them."""

from itertools import combinations, pairwise

from matplotlib.path import Path
from matplotlib.transforms import Bbox

from cgtkit.plots.axes.canvas import drawn
from cgtkit.plots.cards import Footprint
from cgtkit.plots.lettering import Words
from cgtkit.plots.strokes import Edge


def words(ax):
    return [text.get_text() for text in ax.texts]


def shapes(ax, kind):
    return [shape for shape in drawn[ax][0] if isinstance(shape, kind)]


def cards(ax):
    return [shape.box() for shape in shapes(ax, Footprint)]


def texts_on(ax, card):
    return [w.text for w in shapes(ax, Words) if Bbox.from_extents(*card).contains(w.x, w.y)]


def card_at(ax, point, below):
    """The card that the end of a line points at: the nearest one below or above it."""
    x, y = point
    near = [c for c in cards(ax) if c.left - 1e-9 <= x <= c.right + 1e-9 and (c.top > y) == below]
    return min(near, key=lambda card: abs(card.top - y))


def arrows(ax):
    """The two cards that each edge joins, and the edge."""
    for edge in shapes(ax, Edge):
        start, *_, end = edge.corners()
        yield card_at(ax, start, start[1] > end[1]), card_at(ax, end, end[1] > start[1]), edge


def assert_nothing_overlaps(ax):
    boxes = [Bbox.from_extents(*card) for card in cards(ax)]
    assert not any(a.fully_overlaps(b) for a, b in combinations(boxes, 2))
    for edge in shapes(ax, Edge):
        for ends in pairwise(edge.corners()):
            assert not any(Path(ends).intersects_bbox(box, filled=False) for box in boxes)
    labels = [Bbox.from_extents(*label.box()) for label in shapes(ax, Words)]
    assert not any(a.fully_overlaps(b) for a, b in combinations(labels, 2))


def assert_drawn_words_are_apart(ax):
    """As matplotlib paints them, whatever the layout believed of their sizes."""
    ax.figure.canvas.draw()
    painted = [text.get_window_extent().padded(-1) for text in ax.texts]
    assert not any(a.fully_overlaps(b) for a, b in combinations(painted, 2))
    assert all(ax.bbox.contains(*box.min) and ax.bbox.contains(*box.max) for box in painted)
