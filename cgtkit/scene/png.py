"""Scenes as PNG, for the places that show no SVG and no widget: untrusted notebooks, GitHub."""

import base64
import importlib.util
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cgtkit.scene.shapes import Scene
from cgtkit.scene.svg import CELL_PIXELS, pixel_size, to_svg

if TYPE_CHECKING:
    import typst

Bundle = tuple[dict[str, Any], dict[str, Any]]

# typst paints the SVG itself, so the two look alike, and takes milliseconds to do so.
_PAGES = b"""
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#for (svg, width) in json(bytes(sys.inputs.pictures)) {
  page(image(bytes(svg), format: "svg", width: width * 1pt))
}
"""


def font_folder() -> str:
    """The DejaVu fonts that come with matplotlib, found without the cost of importing it."""
    spec = importlib.util.find_spec("matplotlib")
    assert spec and spec.origin
    return str(Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf")


@cache
def fonts() -> "typst.Fonts":
    import typst

    return typst.Fonts(include_system_fonts=False, font_paths=[font_folder()])


def to_pngs(pictures: Sequence[tuple[Scene, float]], sharpness: float = 2) -> list[bytes]:
    """Scenes, each with its pixels to a cell, at more than their size on the page.

    A key has dozens, and starting typst for each would be slow.
    """
    import typst

    wanted = [(to_svg(scene, cell), pixel_size(scene, cell)[0]) for scene, cell in pictures]
    different = list(dict.fromkeys(wanted))
    if not different:
        return []
    inputs, ppi = {"pictures": json.dumps(different)}, 72 * sharpness
    pages = typst.compile(_PAGES, format="png", ppi=ppi, sys_inputs=inputs, font_paths=fonts())
    assert pages is not None
    made = dict(zip(different, pages if isinstance(pages, list) else [pages], strict=True))
    return [made[picture] for picture in wanted]


def to_png(scene: Scene, cell_pixels: float = CELL_PIXELS) -> bytes:
    return to_pngs([(scene, cell_pixels)])[0]


def png_bundle(scene: Scene, cell_pixels: float = CELL_PIXELS) -> Bundle:
    """The picture as a notebook output: its data and its metadata."""
    width, height = pixel_size(scene, cell_pixels)
    data = base64.b64encode(to_png(scene, cell_pixels)).decode("ascii")
    return {"image/png": data}, {"image/png": {"width": width, "height": height}}


def png_tag(scene: Scene, cell_pixels: float = CELL_PIXELS) -> str:
    """The picture as an HTML image that needs no other file."""
    data, metadata = png_bundle(scene, cell_pixels)
    source = f"data:image/png;base64,{data['image/png']}"
    return f'<img src="{source}" width="{metadata["image/png"]["width"]}" alt="a position">'
