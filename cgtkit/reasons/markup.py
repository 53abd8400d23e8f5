"""Figures and steps as HTML that needs no other file, and that may stand inside Markdown."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from cgtkit.reasons.steps import Figure, Step
from cgtkit.scene.png import image_sources
from cgtkit.scene.svg import pixel_size

BOARD_PIXELS, SMALL_BOARD_PIXELS = 40, 24
SHARPNESS = 1.5
"""Enough for a dense screen, and no more, since forty keys hold thousands of pictures."""


class Image(NamedTuple):
    source: str
    width: int
    caption: str


def as_html(text: str) -> str:
    """Text on one line of HTML, in which Markdown and MathJax find nothing to do."""
    return escape(text).replace("\n", "&#10;").replace("$", "<span>&#36;</span>")


def images(figures: Sequence[Figure], cell_pixels: float = BOARD_PIXELS) -> list[Image]:
    pictures = [(figure.scene, figure.cell_size(cell_pixels, BOARD_PIXELS)) for figure in figures]
    sources = image_sources(pictures, SHARPNESS)
    return [
        Image(source, pixel_size(*picture)[0], figure.caption)
        for figure, picture, source in zip(figures, pictures, sources, strict=True)
    ]


def row_html(row: Sequence[Image]) -> str:
    """Images side by side, embedded in the text."""
    style = "display:inline-block;text-align:center;vertical-align:bottom;margin:6px 20px 2px 0"
    cells = "".join(
        f'<div style="{style}"><img src="{image.source}" '
        f'width="{image.width}" alt="a position"><br>{as_html(image.caption)}</div>'
        for image in row
    )
    return f"<div>{cells}</div>" if cells else ""


def steps_html(numbered: Iterable[tuple[int, Step]]) -> str:
    steps = [(number, step, step.figures) for number, step in numbered]
    made = iter(images([figure for *_, row in steps for figure in row], SMALL_BOARD_PIXELS))
    items = ""
    for number, step, figures in steps:
        table = f"<pre>{as_html(step.table)}</pre>" if step.table else ""
        row = row_html([next(made) for _ in figures])
        items += f'<li value="{number}">{as_html(step.text)}{table}{row}</li>'
    return f"<ol>{items}</ol>" if items else ""
