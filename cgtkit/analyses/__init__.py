"""Games that are not two-player win-or-lose, and other analyses of their own."""

from cgtkit.analyses.automata import triangle_automaton, ulam_warburton
from cgtkit.analyses.codes import board_code, board_from_code, least_code, symmetry_classes
from cgtkit.analyses.guessing import guess
from cgtkit.analyses.menace import Menace
from cgtkit.analyses.nim_variants import candy_nim, three_player_nim

__all__ = [
    "Menace",
    "board_code",
    "board_from_code",
    "candy_nim",
    "guess",
    "least_code",
    "symmetry_classes",
    "three_player_nim",
    "triangle_automaton",
    "ulam_warburton",
]
