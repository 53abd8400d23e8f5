"""What a student is told about an answer."""

from dataclasses import dataclass
from html import escape

_BORDERS = {None: "#8a909c", True: "#2f9460", False: "#e2573d"}


@dataclass(frozen=True)
class Reply:
    """`is_right` is None where there is no verdict."""

    text: str
    is_right: bool | None = None
    picture: str = ""
    """An HTML image of the position that was typed."""

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        style = (
            f"border-left:4px solid {_BORDERS[self.is_right]};padding:4px 10px;word-break:normal"
        )
        return (
            f'<pre class="tex2jax_ignore mathjax_ignore" style="{style};white-space:pre-wrap">'
            f"{escape(self.text)}</pre>{self.picture}"
        )
