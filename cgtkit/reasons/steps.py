"""What every step of an explanation has: a claim in words, and pictures to go with it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cgtkit.games.colouring import draw_after
from cgtkit.games.match import Turn
from cgtkit.scene import Scene
from cgtkit.values import Value, printing

MAX_LISTED = 12


class Figure(NamedTuple):
    scene: Scene
    caption: str
    scale: float | None = None
    """For a picture that must be legible even among small ones: its cell, beside a board's."""
    is_to_fill_in: bool = False
    text: str = ""
    """The position as text, for those who cannot see the picture."""

    def cell_size(self, usual: float, of_a_board: float) -> float:
        return usual if self.scale is None else self.scale * of_a_board


class Step:
    """One claim. `text` says it in a student's words, and `figures` shows it."""

    @property
    def text(self) -> str:
        raise NotImplementedError

    @property
    def figures(self) -> list[Figure]:
        return []

    @property
    def table(self) -> str:
        """Working that has to be set in columns, if there is any."""
        return ""


def short(value: Value) -> str:
    return printing.outline(value, 60)


def listed(items: Iterable[object], separator: str = ", ") -> str:
    words = [short(item) if isinstance(item, Value) else str(item) for item in items]
    more = [f"… ({len(words)} in all)"] if len(words) > MAX_LISTED else []
    return separator.join(words[:MAX_LISTED] + more)


def form_text(left: Sequence[Value], right: Sequence[Value]) -> str:
    return "{" + listed(left) + " | " + listed(right) + "}"


def after(turns: Sequence[Turn], caption: str) -> Figure:
    """The position after some turns, with their pieces in colour."""
    return Figure(draw_after(turns[-1][1].result, turns).without_captions(), caption)


def how_many_shown(count: int) -> str:
    return f" The first {MAX_LISTED} are shown." if count > MAX_LISTED else ""


class Note(Step):
    """A step in plain words."""

    def __init__(self, text: str, figures: Iterable[Figure] = (), table: str = "") -> None:
        self._text, self._figures, self._table = text, list(figures), table

    @property
    def text(self) -> str:
        return self._text

    @property
    def figures(self) -> list[Figure]:
        return self._figures

    @property
    def table(self) -> str:
        return self._table
