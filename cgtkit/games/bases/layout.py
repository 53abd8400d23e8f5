"""The cells of a rectangular board: their names, and which lie next to which."""

from functools import cached_property, lru_cache

ORTHOGONAL = ((-1, 0), (0, -1), (0, 1), (1, 0))
DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))
HEXAGONAL = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0))

Ways = tuple[tuple[int, int], ...]


def column_name(index: int) -> str:
    """Letters as in a spreadsheet: a to z, then aa, ab, ..."""
    more, letter = divmod(index, 26)
    return (column_name(more - 1) if more else "") + chr(ord("a") + letter)


class Layout:
    """Made once for each size of board, so that move generators only look things up."""

    def __init__(self, names: list[str], width: int, ways: Ways = ORTHOGONAL) -> None:
        self.ways = ways
        self.names = names
        self.width = width
        self.index = {name: index for index, name in enumerate(names)}

    def step(self, cell: str, down: int, across: int) -> str | None:
        row, column = divmod(self.index[cell], self.width)
        index = (row + down) * self.width + column + across
        on_board = 0 <= column + across < self.width and 0 <= index < len(self.names)
        return self.names[index] if on_board else None

    @cached_property
    def neighbours(self) -> dict[str, list[str]]:
        steps = {cell: [self.step(cell, *way) for way in self.ways] for cell in self.names}
        return {cell: [other for other in near if other] for cell, near in steps.items()}


@lru_cache(maxsize=256)
def grid_layout(height: int, width: int, ways: Ways = ORTHOGONAL) -> Layout:
    names = [f"{column_name(column)}{row + 1}" for row in range(height) for column in range(width)]
    return Layout(names, width, ways)


@lru_cache(maxsize=256)
def strip_layout(length: int) -> Layout:
    return Layout([str(number) for number in range(1, length + 1)], length)
