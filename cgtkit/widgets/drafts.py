"""A position that is being edited. It may for a while be one that its ruleset refuses."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from cgtkit.errors import IllegalMove, InputError
from cgtkit.games import CellBoard, Game, Graph, Heaps, Strip
from cgtkit.games.bases.layout import column_name
from cgtkit.notation import parse
from cgtkit.scene import Circle, Rect, Scene, colours, pieces

MAX_SIDE = 26
MAX_STRIP = 60
MAX_HEAPS = 16


def checked(draft: Game, like: Game) -> Game:
    """The draft as its constructor makes it, which raises InputError if it is impossible."""
    if _is_read_back(like):
        return parse(repr(draft))
    if isinstance(draft, CellBoard):
        made = type(draft)("|".join(draft.rows))
        return made.replace(**{name: getattr(draft, name) for name in draft.settings})
    return draft


def _is_read_back(game: Game) -> bool:
    """Can the game be made from its text? Not if its class is redefined, or has its own repr."""
    with suppress(InputError):
        return parse(repr(game)) == game
    return False


def sizes(draft: Game) -> dict[str, int]:
    """The measures that can be stepped up and down."""
    if isinstance(draft, Graph) and draft.network:
        return {}
    if isinstance(draft, Strip):
        return {"length": draft.width}
    if isinstance(draft, CellBoard):
        if draft.is_square and draft.height == draft.width:
            return {"size": draft.width}
        return {"rows": draft.height, "columns": draft.width}
    if isinstance(draft, Heaps):
        heaps = {f"heap {column_name(index)}": size for index, size in enumerate(draft.heaps)}
        return {"heaps": len(heaps)} | heaps if _takes_more_heaps(draft) else heaps
    return {}


def _takes_more_heaps(draft: Heaps) -> bool:
    """Some games have a fixed number of heaps, or keep something else about each."""
    larger = draft.replace(heaps=(*draft.heaps, 1))
    with suppress(ValueError, LookupError):
        return checked(larger, draft) == larger
    return False


def resized(draft: Game, measure: str, by: int) -> Game:
    size = sizes(draft)[measure] + by
    most = {"length": MAX_STRIP, "heaps": MAX_HEAPS}.get(measure, MAX_SIDE)
    is_heap = measure.startswith("heap ")
    if size < (0 if is_heap else 1):
        raise IllegalMove("It cannot be any smaller.")
    if by > 0 and size > most and not is_heap:
        raise IllegalMove("To make it larger still, type its code.")
    if isinstance(draft, Heaps):
        heaps = list(draft.heaps)
        if is_heap:
            heaps[[f"heap {column_name(n)}" for n in range(len(heaps))].index(measure)] = size
        return draft.replace(heaps=tuple(heaps if is_heap else [*heaps, 1][:size]))
    assert isinstance(draft, CellBoard)
    height = size if measure in ("rows", "size") else draft.height
    width = draft.width if measure == "rows" else size
    blank = "." if "." in draft.letters else draft.letters[0]
    rows = (row.ljust(width, blank)[:width] for row in [*draft.rows, ""][:height])
    return draft.replace(cells="".join(rows), width=width)


def painted(draft: Game, site: str, brush: str) -> Game:
    """The draft after a click. Painting a cell with what it already holds empties it."""
    if isinstance(draft, CellBoard) and site in draft.layout.index:
        is_undone = draft.at(site) == brush and "." in draft.letters
        return draft.changed({site: "." if is_undone else brush})
    raise IllegalMove(f"{site} cannot be painted. Change the code instead.")


def canvas(draft: Game) -> Scene:
    """The draft's picture, in which just its cells can be clicked, even those that it hides."""
    scene, cells = draft.draw(), draft.layout.index if isinstance(draft, CellBoard) else {}
    shapes = [shape if shape.site in cells else replace(shape, site=None) for shape in scene]
    if isinstance(draft, CellBoard) and (drawn := set(scene.sites()) & set(cells)):
        gaps = (cell for cell in cells if cell not in drawn)
        shapes += [Circle(*draft.centre(c), 0.3, stroke=colours.GRID_LINE, site=c) for c in gaps]
    return Scene(shapes)


def brushes(draft: Game) -> Iterator[tuple[str, Scene]]:
    """Each letter that can be painted, with a picture of a cell that holds it."""
    if isinstance(draft, CellBoard) and canvas(draft).sites():
        for letter in draft.letters:
            fill = colours.BLOCKED if letter == "#" else colours.BOARD
            piece = draft.looks.get(letter, () if letter in ".#" else pieces.words(letter))
            yield letter, Scene([Rect(0, 0, fill=fill, stroke=colours.GRID_LINE), *piece])
