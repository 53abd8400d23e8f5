"""First positions that several games share, as text."""

from cgtkit.errors import BoardError
from cgtkit.games import Grid


def chequered(height: int, width: int) -> str:
    return "|".join(("xo" * width)[row % 2 :][:width] for row in range(height))


def in_opposite_corners(ruleset: type[Grid], height: int, width: int) -> str:
    need_two_cells(ruleset, height, width)
    return "x" + Grid.start(height, width)[1:-1] + "o"


def need_two_cells(ruleset: type[Grid], height: int, width: int) -> None:
    if height * width < 2:
        raise BoardError(f"The start of {ruleset.__name__} needs at least two cells.")
