"""The number line. A game that is no number hangs over the numbers that it is confused with."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction

from cgtkit.games.colouring import OUTCOME_COLOURS
from cgtkit.plots.layers import spread
from cgtkit.plots.lettering import Words, with_notes
from cgtkit.plots.strokes import arrowhead, pale
from cgtkit.scene import Circle, Path, Scene, Shape, colours
from cgtkit.scene.lines import line
from cgtkit.values import Value

LENGTH = 14
SIZE = 0.42
ROW = 0.8
MAX_WHOLE_TICKS = 12


def number_line(names: Mapping[Value, str]) -> Scene:
    numbers = {g.left_stop: name for g, name in names.items() if g.is_number}
    others = [g for g in names if not g.is_number]
    stops = {stop for g in others for stop in (g.left_stop, g.right_stop)}
    marked = [*numbers, *stops]
    low, high = math.floor(min(marked)), math.ceil(max(marked))
    low, high = (low, high) if low < high else (low - 1, high + 1)
    is_near = high - low <= MAX_WHOLE_TICKS
    zero = [0] if low < 0 < high else []
    wholes = range(low, high + 1) if is_near else zero
    ticks = {Fraction(x): str(x) for x in {*wholes, *stops}} | numbers
    length = max(LENGTH, 0.9 * len(ticks))

    def place(x: Fraction) -> float:
        return float((x - low) / (high - low)) * length

    top = -ROW * (len(others) + 0.5)
    shapes: list[Shape] = [
        line([(place(x), 0), (place(x), top)], "#d9dbe0", 0.025) for x in sorted(stops)
    ]
    for row, g in enumerate(others):
        y = -ROW * (len(others) - row)
        name = Words(0, y, names[g], SIZE, fill=colours.INK)
        shapes.append(line([(-0.8, y), (place(g.right_stop), y)], "#ecedf0", 0.025))
        shapes += Scene([name]).moved(-1 - name.box().width / 2, 0)
        shapes += Scene(_interval(g, place)).moved(0, y)
    axis = [(-0.8, 0.0), (length + 0.8, 0.0)]
    shapes += [line(axis, colours.INK, 0.045), arrowhead(axis, colours.INK, 0.26)]
    shapes += _ticks({place(x): (ticks[x], x in numbers) for x in sorted(ticks)})
    return with_notes(Scene(shapes), _legend(others), 0.32)


def _side(g: Value, x: Fraction) -> int:
    """1 if the game is greater than the number, -1 if it is less, and 0 if they are confused."""
    return (g > x) - (g < x)


def _is_beside_a_number(g: Value) -> bool:
    return g.left_stop == g.right_stop and _side(g, g.left_stop) != 0


def _interval(g: Value, place: Callable[[Fraction], float]) -> list[Shape]:
    colour = OUTCOME_COLOURS[g.outcome]
    if _is_beside_a_number(g):
        tip = 0.34 * _side(g, g.left_stop)
        return [Path(place(g.left_stop), 0, ((0, -0.18), (tip, 0), (0, 0.18)), fill=colour)]
    stops = sorted({g.right_stop, g.left_stop})
    cloud = line([(place(g.right_stop), 0), (place(g.left_stop), 0)], pale(colour), 0.3)
    fills = [colours.WHITE if _side(g, stop) else colour for stop in stops]
    ends = (
        Circle(place(stop), 0, 0.15, fill=fill, stroke=colour, line_width=0.06)
        for stop, fill in zip(stops, fills, strict=True)
    )
    return [cloud, *ends]


def _ticks(ticks: Mapping[float, tuple[str, bool]]) -> list[Shape]:
    """Labels that would collide move apart, and a line joins each to its place."""
    labels = [Words(0, 0, text, SIZE, is_given) for text, is_given in ticks.values()]
    places = spread(list(ticks), [label.box().width for label in labels], 0.3)
    shift = max(abs(x - place) for x, place in zip(ticks, places, strict=True))
    drop = 0.2 + min(1.5, 0.3 + 0.4 * shift) * (shift > 0.01)
    shapes: list[Shape] = []
    for x, place, label in zip(ticks, places, labels, strict=True):
        ink = colours.INK if label.bold else colours.FAINT_INK
        shapes.append(line([(x, -0.12), (x, 0.2), (place, drop)], colours.FAINT_INK, 0.025))
        shapes.append(Words(place, drop + 0.38, label.text, SIZE, label.bold, fill=ink))
        if label.bold:
            shapes.append(Circle(x, 0, 0.12, fill=colours.INK))
    return shapes


def _legend(games: list[Value]) -> list[str]:
    notes = []
    if not all(map(_is_beside_a_number, games)):
        notes.append("A game is confused with the numbers under it: ● includes an end, ○ does not.")
    if any(map(_is_beside_a_number, games)):
        notes.append("A triangle lies infinitesimally to one side of a number.")
    return notes
