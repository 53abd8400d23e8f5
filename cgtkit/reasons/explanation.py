"""Steps and positions that show themselves: as text in a terminal, with pictures in a notebook."""

from collections.abc import Iterator
from dataclasses import dataclass

from cgtkit.games import Game
from cgtkit.games.forms import brief
from cgtkit.reasons.markup import images, row_html, steps_html
from cgtkit.reasons.steps import Figure, Note, Step, listed

MAX_STEPS_SHOWN = 30
MAX_IN_GALLERY = 60


@dataclass(frozen=True)
class Explanation:
    """Why something is so. `steps` holds the reasoning as data, one claim to a step."""

    subjects: tuple[Figure, ...]
    steps: tuple[Step, ...]

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def _numbered(self) -> Iterator[tuple[int, Step]]:
        """The steps, with a note in place of the middle of a very long argument."""
        skipped = range(MAX_STEPS_SHOWN - 5, len(self) - 4) if len(self) > MAX_STEPS_SHOWN else []
        for number, step in enumerate(self.steps, 1):
            if number not in skipped:
                yield number, step
            elif number == skipped[0]:
                yield (
                    number,
                    Note(f"({len(skipped)} steps are not shown here. They are in .steps.)"),
                )

    def __repr__(self) -> str:
        return "\n".join(f"{n}. {step.text}\n{step.table}".strip() for n, step in self._numbered())

    def _repr_html_(self) -> str:
        inside = row_html(images(self.subjects)) + steps_html(self._numbered())
        return f'<div class="tex2jax_ignore mathjax_ignore">{inside}</div>'


@dataclass(frozen=True)
class Gallery:
    """Positions in a row, each with a caption."""

    positions: tuple[tuple[Game, str], ...]

    def __repr__(self) -> str:
        return listed(
            (f"{words}: " if words else "") + brief(game) for game, words in self.positions
        )

    def _repr_html_(self) -> str:
        shown = [Figure(game.draw(), words) for game, words in self.positions[:MAX_IN_GALLERY]]
        hidden = len(self.positions) - len(shown)
        more = f"<p>… and {hidden:,} more.</p>" if hidden else ""
        return row_html(images(shown)) + more if shown else "<p>No positions.</p>"
