"""Positions and moves: Game, the bases that rulesets stand on, forms and sums."""

from cgtkit.games.bases.graph import Graph
from cgtkit.games.bases.grid import Grid
from cgtkit.games.bases.heaps import Heaps
from cgtkit.games.bases.hexgrid import HexGrid
from cgtkit.games.bases.steps import InSteps, Step
from cgtkit.games.bases.strip import Strip
from cgtkit.games.endings import AsInteger, Misere, MiserePart
from cgtkit.games.forms import Form
from cgtkit.games.game import Game, Kind
from cgtkit.games.moves import Move
from cgtkit.games.sequential import Conjoined, Sequential
from cgtkit.games.short_sum import ShortSum
from cgtkit.games.sums import Sum, as_game
from cgtkit.games.wrappers import Impartial, Negative, Wrapper

__all__ = [
    "AsInteger",
    "Conjoined",
    "Form",
    "Game",
    "Graph",
    "Grid",
    "Heaps",
    "HexGrid",
    "Impartial",
    "InSteps",
    "Kind",
    "Misere",
    "MiserePart",
    "Move",
    "Negative",
    "Sequential",
    "ShortSum",
    "Step",
    "Strip",
    "Sum",
    "Wrapper",
    "as_game",
]
