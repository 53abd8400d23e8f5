"""Pictures of positions. matplotlib loads on first use."""

from typing import TYPE_CHECKING

from cgtkit.api import given
from cgtkit.api.given import GameLike, Games
from cgtkit.errors import InputError, whole_number
from cgtkit.plots.catalogue import Catalogue, search
from cgtkit.reasons.explanation import Gallery

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def show(*games: Games) -> Gallery:
    """Several positions in a row. Give them one by one, as a list, or as a dict with captions.

    >>> show(options(Nim(2), Left))
    Nim(0), Nim(1)
    """
    return Gallery(given.captioned(games))


def catalogue(*words: str) -> Catalogue:
    """The games that come with the kit. A notebook shows each one's picture, rules and constructor.

    Words narrow the list: a family (partisan, impartial, patterned, scored, combined), a property
    (loopy, splits, jitted), or part of a game's name or rules.

    >>> catalogue("impartial", "jitted")
    game     family     properties
    Atropos  impartial  impartial, jitted
    Cram     impartial  impartial, splits, jitted
    >>> catalogue("Wythoff")[0].ruleset(1, 2)
    Wythoff(1, 2)
    """
    if not all(isinstance(word, str) for word in words):
        raise InputError('The catalogue is searched by words in quotes, as in catalogue("Hex").')
    return search(words)


def plot_boards(
    *games: Games, columns: int | None = None, coordinates: bool = True, ax: "Axes | None" = None
) -> "Axes":
    """Draw positions in rows, as a figure to save. Give them as for `show`.

    >>> ax = plot_boards({"before": Clobber("xxo"), "after": Clobber("x.x")}, coordinates=False)
    >>> [text.get_text() for text in ax.texts]
    ['before', 'after']
    """
    from cgtkit.plots.axes.canvas import draw_scene
    from cgtkit.plots.diagrams import rows_of_boards

    columns = None if columns is None else whole_number(columns, "columns", least=1)
    return draw_scene(
        rows_of_boards(given.some_captioned(games), columns, coordinates), ax, cell_inches=0.38
    )


def to_tikz(picture: "GameLike | Axes", *, width: float | None = None) -> str:
    r"""A position, or a plot of boards, a tree or a diagram, as LaTeX that needs only TikZ.

    The picture is shrunk to fit the page if need be. `width` sets its width, in centimetres.

    >>> print(to_tikz(Domineering(2, 2)))
    \begin{tikzpicture}...\end{tikzpicture}
    >>> tree = to_tikz(plot_tree(Domineering(2, 2)), width=8)
    """
    from cgtkit.scene import tikz

    if hasattr(picture, "get_figure"):  # Only a plot needs matplotlib.
        from cgtkit.plots.axes.canvas import scene_on

        scene, cell_cm = scene_on(picture)
    else:
        scene, cell_cm = given.game(picture).draw(), tikz.CELL_CM
    if width is None:
        return tikz.to_tikz(scene, cell_cm)
    if not (isinstance(width, int | float) and 0 < width <= 500):
        raise InputError(f"width is a number of centimetres, up to 500, not {width!r}.")
    return tikz.to_tikz(scene, width / (scene.box().width or 1), max_cm=500)
