"""Compiled searches. This file says which positions they take, and loads numba only for those.

The Python rules are the specification. A kernel restates one game's moves on bitboards, in a file
in `rules/`, and plugs into searches that all kernels share.
"""

import importlib
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cgtkit.errors import Unsolved
from cgtkit.games import Game, Grid
from cgtkit.rulesets.impartial import Atropos, Cram
from cgtkit.rulesets.partisan import Amazons, Clobber, Domineering, NoGo, ToadsAndFrogs
from cgtkit.rulesets.patterned import Chimple, Hex, Yavalath
from cgtkit.runtime import machine, workers
from cgtkit.runtime.limits import loading
from cgtkit.values import Player, Value

if TYPE_CHECKING:
    from cgtkit.solver.kernels.sums import Boards

# Looked up by exact class: a subclass may have other rules, so it gets no kernel.
MODULES: dict[type[Game], str] = {
    Amazons: "rules.amazons",
    Atropos: "rules.atropos",
    Chimple: "rules.chimple",
    Clobber: "rules.clobber",
    Cram: "rules.cram",
    Domineering: "rules.domineering",
    Hex: "rules.hex",
    NoGo: "rules.nogo",
    ToadsAndFrogs: "rules.toads_and_frogs",
    Yavalath: "rules.yavalath",
}
OWN_SEARCH = (Atropos, Hex, Yavalath)
"""These tell only who wins, and only when played alone."""
MAX_CELLS = 64

_loaded: dict[str, Any] = {}
_lock = threading.Lock()


def has_kernel(ruleset: type[Game]) -> bool:
    return ruleset in MODULES


def fits(game: Game) -> bool:
    """Can this part of a sum be given to `value` and `wins`?"""
    return _fits_in_words(game) and type(game) not in OWN_SEARCH


def _fits_in_words(game: Game) -> bool:
    if type(game) not in MODULES:
        return False
    assert isinstance(game, Grid)
    # Hex needs one more bit for its answer, and Yavalath one after each row.
    spare = 1 if type(game) is Hex else game.height if type(game) is Yavalath else 0
    return 0 < len(game.cells) <= MAX_CELLS - spare


def is_available() -> bool:
    return machine.has("threads") and machine.has("numba")


def is_loaded(name: str = "sums") -> bool:
    return name in _loaded


def load(name: str) -> Any:
    """Import a module of this package and compile it. That goes on even if the caller gives up."""
    if name not in _loaded:
        try:
            with loading("Compiling the fast solver, which is done only once"):
                workers.in_thread(lambda: _import(name))
        except Unsolved as error:
            raise Unsolved(f"{error} The fast solver was still compiling: try again.") from None
    return _loaded[name]


def _import(name: str) -> None:
    with _lock:
        module = importlib.import_module(f"{__name__}.{name}")
        importlib.import_module(f"{__name__}.jit").link()
        _loaded[name] = module


def value(boards: Sequence[Game], values: Sequence[Value] = ()) -> Value | None:
    """The value of a sum. None if it needs numbers or forms that are too large for the kernels."""
    total: Value | None = load("sums").value(_with_kernels(boards), values)
    return total


def wins(boards: Sequence[Game], values: Sequence[Value], player: Player) -> bool | None:
    """Does the player, moving first, win a sum? None as for `value`."""
    answer: bool | None = load("sums").wins(_with_kernels(boards), values, player)
    return answer


def _with_kernels(boards: Sequence[Any]) -> "Boards":
    return [(load(MODULES[type(board)]).KERNEL, board) for board in boards]


def has_search(game: Game) -> bool:
    return type(game) in OWN_SEARCH and _fits_in_words(game)


def reaches(game: Game, player: Player, goal: int) -> bool:
    """Can the mover make sure of a win (goal 1) or a draw (goal 0), in a game that is not over?"""
    return bool(load(MODULES[type(game)]).reaches(game, player, goal))


def has_graph(game: Game) -> bool:
    return _fits_in_words(game) and game.loopy and is_available()


def graph(game: Game, first: Player) -> Any:
    """All the states of a loopy game, with their results."""
    return load(MODULES[type(game)]).graph(game, first)
