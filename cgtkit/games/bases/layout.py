"""The cells of a board: their names, which lie next to which, and the areas that they form."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from cgtkit.errors import BoardError
from cgtkit.runtime.limits import check_time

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
        start, width = self.index[cell], self.width
        index = start + down * width + across
        if 0 <= start % width + across < width and 0 <= index < len(self.names):
            return self.names[index]
        return None

    @cached_property
    def neighbours(self) -> dict[str, list[str]]:
        steps = {cell: [self.step(cell, *way) for way in self.ways] for cell in self.names}
        return {cell: [other for other in near if other] for cell, near in steps.items()}


class NoRows(BoardError, AttributeError):
    """A board on a graph was used as a grid."""

    def __init__(self, *_: object) -> None:
        super().__init__("A graph has no rows or columns to step along. Use neighbours().")


class GraphLayout(Layout):
    """Vertices, which have neighbours but no directions."""

    def __init__(self, neighbours: dict[str, list[str]]) -> None:
        super().__init__(list(neighbours), len(neighbours), ways=())
        self.neighbours = neighbours

    def step(self, cell: str, down: int, across: int) -> str | None:
        raise NoRows


@lru_cache(maxsize=256)
def grid_layout(height: int, width: int, ways: Ways = ORTHOGONAL) -> Layout:
    names = [f"{column_name(column)}{row + 1}" for row in range(height) for column in range(width)]
    return Layout(names, width, ways)


@lru_cache(maxsize=256)
def strip_layout(length: int) -> Layout:
    return Layout([str(number) for number in range(1, length + 1)], length)


def connected_areas(rows: list[str], wall: str, diagonal: bool) -> Iterator[tuple[str, int]]:
    """Yield the cells and the width of each connected area, cropped and walled in."""
    # One bit for each cell, with a wall after each row so that a step sideways cannot wrap around.
    text, stride = wall.join(rows) + wall, len(rows[0]) + 1
    rest = int("".join(["0" if letter == wall else "1" for letter in reversed(text)]), 2)
    while rest:
        check_time()
        area, grown = 0, rest & -rest
        while grown != area:
            area = grown
            wide = area | area << 1 | area >> 1
            tall = wide if diagonal else area
            grown = (wide | tall << stride | tall >> stride) & rest
        rest ^= area
        bits = f"{area:0{len(text)}b}"[::-1]
        kept = "".join(
            [letter if bit == "1" else wall for letter, bit in zip(text, bits, strict=True)]
        )
        top, bottom = bits.index("1") // stride, bits.rindex("1") // stride
        lines = [kept[row * stride : (row + 1) * stride] for row in range(top, bottom + 1)]
        start = stride - max(len(line.lstrip(wall)) for line in lines)
        end = max(len(line.rstrip(wall)) for line in lines)
        yield "".join(line[start:end] for line in lines), end - start
