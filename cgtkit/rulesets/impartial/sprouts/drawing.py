"""The schematic picture of a Sprouts position."""

import math
from collections.abc import Iterable

from cgtkit.rulesets.impartial.sprouts.regions import Boundary, Lives, Region
from cgtkit.scene import Circle, Rect, Scene, Shape, Text, colours, pieces, side_by_side


def picture(regions: Iterable[Region], lives: Lives) -> Scene:
    """The spots to click, with a pip for each life, above a panel for each region."""
    if not lives:
        return pieces.words("no curve fits", 0.34)
    row: list[Shape] = []
    for x, (spot, count) in enumerate(lives.items()):
        row += _spot(x, 0, spot, 0.38, site=spot)
        row += [
            Circle(x + 0.2 * n - 0.1 * (count - 1), 0.56, 0.065, fill=colours.GREEN)
            for n in range(count)
        ]
    shapes = list(Scene(row).moved(-(len(lives) - 1) / 2, 0))
    panels, top = [_panel(region) for region in regions], 0.9
    for first in range(0, len(panels), 3):
        line = side_by_side(panels[first : first + 3], gap=0.2)
        shapes += line.moved(-line.box().centre[0], top - line.box().top)
        top += line.box().height + 0.2
    return Scene(shapes)


def _panel(region: Region) -> Scene:
    rings = side_by_side(map(_ring, region), gap=0.35)
    box = rings.box().grown(0.25)
    panel = Rect(
        *box.centre, box.width, box.height, 0.3, fill=colours.BOARD, stroke=colours.GRID_LINE
    )
    return Scene([panel, *rings])


def _ring(boundary: Boundary) -> Scene:
    radius = 0 if len(boundary) == 1 else 0.25 + 0.11 * len(boundary)
    shapes: list[Shape] = [Circle(0, 0, radius, stroke=colours.GREEN, line_width=0.06)]
    for n, spot in enumerate(boundary):
        angle = math.tau * n / len(boundary)
        shapes += _spot(-radius * math.cos(angle), -radius * math.sin(angle), spot, 0.22)
    return Scene(shapes)


def _spot(x: float, y: float, name: str, radius: float, site: str | None = None) -> list[Shape]:
    disc = Circle(x, y, radius, fill=colours.WHITE, stroke=colours.INK, line_width=0.04, site=site)
    return [disc, Text(x, y, name, 1.2 * radius, fill=colours.INK)]
