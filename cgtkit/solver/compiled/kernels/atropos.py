"""Atropos on bitboards, with a search of its own.

A circle in `a` alone is red, one in `b` alone is blue, one in both is open, and any other counts
as yellow. Open circles never lie at the edge of the rectangle, so plain shifts find their rings.
"""

from cgtkit.rulesets.impartial import Atropos
from cgtkit.solver.compiled.bits import count, length, lowest, shift_down, shift_up
from cgtkit.solver.compiled.boards import encode
from cgtkit.solver.compiled.engine import register
from cgtkit.solver.compiled.jit import helper, routine
from cgtkit.solver.compiled.space import (
    HAS_A_COLOUR,
    QUESTION_BITS,
    UNKNOWN,
    Space,
    probe,
    store,
)
from cgtkit.solver.compiled.workspace import ask
from cgtkit.values import Player

LETTERS = {"r": (1, 0), "b": (0, 1), "y": (0, 0), "#": (0, 0), ".": (1, 1)}
RED, BLUE, YELLOW = range(3)
FEW_REPLIES = 4


@helper
def ring(cells: int, width: int) -> tuple[int, int, int, int, int, int]:
    """The cells moved one step in each direction, going round the clock."""
    up, down = shift_down(cells, width - 1), shift_up(cells, width - 1)
    return shift_down(up, 1), up, cells << 1, down << 1, down, shift_down(cells, 1)


@helper
def touching(cells: int, width: int) -> int:
    p, q, r, s, t, u = ring(cells, width)
    return p | q | r | s | t | u


@routine
def safe(a: int, b: int, width: int, last: int, colour: int) -> int:
    """The circles that may take a colour: none has the other two side by side in its ring."""
    one = b & ~a if colour == RED else a & ~b
    other = b & ~a if colour == YELLOW else ~(a | b)
    p, q, r, s, t, u = ring(one, width)
    v, w, x, y, z, o = ring(other, width)
    barred = p & (o | w) | q & (v | x) | r & (w | y) | s & (x | z) | t & (y | o) | u & (z | v)
    return (touching(last, width) & a & b or a & b) & ~barred


@helper
def coloured(a: int, b: int, cell: int, colour: int) -> tuple[int, int]:
    return a if colour == RED else a ^ cell, b if colour == BLUE else b ^ cell


@routine
def wins(space: Space, a: int, b: int, width: int, last: int) -> int:
    # A circle's colour matters only while it has an open neighbour.
    matter = a & b | touching(a & b, width)
    a, b, last = a & matter, b & matter, last & matter
    question = (length(last) << 7 | width) << QUESTION_BITS | HAS_A_COLOUR
    known = probe(space, a, b, question)
    if known != UNKNOWN or space.status:
        return known == 1
    began = space.stored
    # Try first the moves that leave no reply, then those that leave one, and so on.
    for wanted in range(FEW_REPLIES + 1):
        for colour in range(3):
            cells = safe(a, b, width, last, colour)
            while cells:
                cell, replies = lowest(cells), 0
                cells ^= cell
                new_a, new_b = coloured(a, b, cell, colour)
                for reply in range(3):
                    replies += count(safe(new_a, new_b, width, cell, reply))
                if min(replies, FEW_REPLIES) == wanted and not wins(
                    space, new_a, new_b, width, cell
                ):
                    return store(space, a, b, question, 1, space.stored - began)
    return store(space, a, b, question, 0, space.stored - began)


def reaches(board: Atropos, player: Player, goal: int) -> bool:
    """Does the mover win? There is no draw, so any goal is a win."""
    last = 1 << board.layout.index[board.last] if board.last else 0
    return bool(ask(wins, *encode(board, LETTERS), board.width, last))


register(Atropos, "alone", reaches)
