"""LaTeX maths for a PDF, with no TeX installed: matplotlib sets it, and we keep the outlines."""

import re
from functools import cache
from typing import Any

from cgtkit.runtime import machine

_SIZE = 100
_SPELLINGS = {
    **{"le": r"\leq", "ge": r"\geq", "ne": r"\neq", "lt": "<", "gt": ">", "tfrac": r"\frac"},
    **{"lbrace": r"\{", "rbrace": r"\}", "implies": r"\Rightarrow", "iff": r"\Leftrightarrow"},
    **{"bmod": r"\ \mathrm{mod}\ ", "displaystyle": "", "textrm": r"\text", "dots": r"\ldots"},
}
_SVG_COMMANDS = {1: "M", 2: "L", 3: "Q", 4: "C", 79: "Z"}


@cache
def set_maths(latex: str) -> dict[str, Any] | None:
    """An SVG, with its width and its depth below the line in ems. None if it is beyond us."""
    if not machine.has("matplotlib"):
        return None
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import TextPath

    spelled = re.sub(r"\\([a-zA-Z]+)", lambda m: _SPELLINGS.get(m[1], m[0]), latex)
    spelled = re.sub(r"\\frac\s*(\d)\s*(\d)", r"\\frac{\1}{\2}", spelled)
    font = FontProperties(math_fontfamily="stix")
    try:
        path = TextPath((0, 0), f"${spelled}$", size=_SIZE, prop=font, usetex=False)
    except (ValueError, RuntimeError):
        return None
    segments: list[Any] = list(path.iter_segments(simplify=False))
    if not segments:
        return None
    outline = " ".join(
        _SVG_COMMANDS[code] + " ".join(f"{x:.1f}" for x in points if code != 79)
        for points, code in segments
    )
    left, bottom, width, height = path.get_extents().padded(3).bounds
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left:.1f} {-bottom - height:.1f} '
        f'{width:.1f} {height:.1f}"><path transform="scale(1 -1)" d="{outline}"/></svg>'
    )
    return {"svg": svg, "width": width / _SIZE, "depth": -bottom / _SIZE}
