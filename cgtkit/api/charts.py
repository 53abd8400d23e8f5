"""Diagrams and charts of values. matplotlib loads on first use."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal

from cgtkit.api import given, theory
from cgtkit.api.given import GameLike, Games
from cgtkit.errors import InputError, whole_number
from cgtkit.games import Game
from cgtkit.runtime.limits import DEFAULT_TIMEOUT, check_time, time_limit
from cgtkit.solver import queries
from cgtkit.values import Value, born_by, printing
from cgtkit.words import shorten

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_TABLE = 1000


def plot_outcome_diamond(
    *examples: GameLike, ax: "Axes | None" = None, timeout: float | None = DEFAULT_TIMEOUT
) -> "Axes":
    """Draw the four outcome classes, best for Left at the top, with each example by its class.

    >>> ax = plot_outcome_diamond(Nim(1), Nim(1, 1))
    """
    from cgtkit.plots.axes.canvas import draw_scene
    from cgtkit.plots.diagrams import diamond

    with time_limit(timeout):
        return draw_scene(diamond([given.game(game) for game in examples]), ax, cell_inches=0.36)


def plot_thermograph(
    game: GameLike,
    *,
    options: bool = False,
    ax: "Axes | None" = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> "Axes":
    """Draw the thermograph: the two stops of the game as it is cooled, positive to the left.

    `options=True` adds the walls of the canonical form's options from which it is built.

    >>> plot_thermograph("{3|-1}").get_title().splitlines()
    ['{3|-1}', 'mean 1, temperature 2']
    """
    from cgtkit.plots.axes.thermograph import draw_thermograph

    with time_limit(timeout):
        return draw_thermograph(queries.value(given.game(game)), ax, options)


def plot_order(
    *games: Games, ax: "Axes | None" = None, timeout: float | None = DEFAULT_TIMEOUT
) -> "Axes":
    """Draw the partial order of some games, greatest at the top: by default the 22 born by day 2.

    Give them as for `show`. Equal games share a place, and colours are outcome classes.

    >>> [text.get_text() for text in plot_order(born_by(1)).texts][:4]
    ['0', '1', '*', '-1']
    """
    from cgtkit.plots.axes.canvas import draw_scene
    from cgtkit.plots.diagrams import hasse_diagram

    with time_limit(timeout):
        return draw_scene(hasse_diagram(_named_values(games or [born_by(2)])), ax, cell_inches=0.34)


def plot_number_line(
    *games: Games, ax: "Axes | None" = None, timeout: float | None = DEFAULT_TIMEOUT
) -> "Axes":
    """Draw numbers on the number line, and other games over the numbers they are confused with.

    Give them as for `show`.

    >>> ax = plot_number_line("1/2", "↑", "*", "{2|-1}", {"2 by 3": Domineering(2, 3)})
    >>> ax.texts[3].get_text()
    '2 by 3 = {2|-1/2}'
    """
    from cgtkit.plots.axes.canvas import draw_scene
    from cgtkit.plots.diagrams import number_line

    with time_limit(timeout):
        return draw_scene(number_line(_named_values(games)), ax, cell_inches=0.4)


def plot_grundy_sequence(
    game: theory.HeapGame,
    up_to: int = 60,
    *,
    ax: "Axes | None" = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> "Axes":
    """Plot what `grundy_sequence` gives, and shade the period if these heaps show one.

    >>> plot_grundy_sequence([1, 3, 4], 30).get_title("left")
    'period 7 from heap 0 (proved)'
    """
    from cgtkit.plots.axes.heaps import draw_sequence

    game = list(game) if isinstance(game, Iterator) else game
    with time_limit(timeout):
        values = theory.grundy_sequence(game, up_to, timeout=timeout)
        return draw_sequence(values, theory.period_if_any(game, up_to, timeout), ax)


def plot_grundy_table(
    game: Callable[[int, int], Game | int],
    up_to: int = 12,
    labels: Literal["grundy", "outcome"] = "grundy",
    *,
    ax: "Axes | None" = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> "Axes":
    """Draw the Grundy value of each pair of heaps (a, b) at the point (a, b).

    The game is anything that makes a position, or its Grundy value, from two numbers.
    `labels="outcome"` marks only the P-positions, and so works for misère play too.

    >>> plot_grundy_table(Nim, 2).images[0].get_array().tolist()
    [[0, 1, 2], [1, 0, 3], [2, 3, 0]]
    """
    from cgtkit.plots.axes.heaps import draw_table, table_entry

    if labels not in ("grundy", "outcome"):
        raise InputError(f'labels must be "grundy" or "outcome", not {labels!r}.')
    if not callable(game):
        raise InputError(
            f"Expected what makes a position from two heaps, like Nim, not {shorten(repr(game))}."
        )
    if whole_number(up_to, "up_to") > MAX_TABLE:
        raise InputError(f"up_to may be {MAX_TABLE:,} at most.")
    heaps, numbered = range(up_to + 1), labels == "grundy"
    with time_limit(timeout):
        rows = [[table_entry(game(a, b), numbered) for a in heaps] for b in heaps]
    return draw_table(rows, numbered, ax)


def plot_automaton(
    cells: Iterable[Any], *, upward: bool | None = None, ax: "Axes | None" = None
) -> "Axes":
    """Draw a cellular automaton: its rows, or a dict from each cell (x, y) to its step of birth.

    A row is a list of states, 0 for dead; text such as "..#."; or the set of its live x. Rows go
    down the page unless `upward=True`. A set of cells (x, y) is drawn in one colour.

    >>> ax = plot_automaton([[0, 1, 0], [1, 0, 1]])
    >>> ax = plot_automaton({(0, 0): 0, (1, 0): 1, (0, 1): 1})
    """
    from cgtkit.plots.axes.automaton import draw_automaton

    return draw_automaton(cells, upward, ax)


def _named_values(games: Iterable[Games]) -> dict[Value, str]:
    captions: dict[Value, list[str]] = {}
    for game, caption in given.some_captioned(games):
        check_time()
        captions.setdefault(queries.value(game), []).append(shorten(caption, 40))
    return {
        value: " = ".join(dict.fromkeys([*filter(None, names), printing.outline(value, 24)]))
        for value, names in captions.items()
    }
