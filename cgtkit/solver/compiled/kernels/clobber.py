"""Clobber on bitboards. An empty cell is never entered again, so it is out of play."""

from cgtkit.rulesets.partisan import Clobber
from cgtkit.solver.compiled.bits import count, lowest
from cgtkit.solver.compiled.boards import (
    EXCHANGED_IMAGES,
    SQUARE_IMAGES,
    STONES,
    Kernel,
    around,
    flood,
    put,
)
from cgtkit.solver.compiled.engine import register
from cgtkit.solver.compiled.forms import FINEST, LEFT
from cgtkit.solver.compiled.jit import routine
from cgtkit.solver.compiled.structs import Words


@routine
def moves(black: int, white: int, width: int, player: int, out: Words) -> int:
    mine, theirs = (black, white) if player == LEFT else (white, black)
    found = 0
    stones = mine & around(theirs, width)
    while stones:
        stone = lowest(stones)
        stones ^= stone
        targets = theirs & around(stone, width)
        while targets:
            target = lowest(targets)
            targets ^= target
            if player == LEFT:
                found = put(out, found, black ^ stone ^ target, white ^ target)
            else:
                found = put(out, found, black ^ target, white ^ stone ^ target)
    return found


@routine
def split(black: int, white: int, width: int, out: Words) -> int:
    found = 0
    front = black & around(white, width)
    while front:
        group = flood(lowest(front), black | white, width)
        front &= ~group
        found = put(out, found, black & group, white & group)
    return found


@routine
def lower_bound(black: int, white: int, width: int, player: int, moving: int) -> int:
    """Either both players can move or neither can, so the board is infinitesimal."""
    return -FINEST


@routine
def heuristic(black: int, white: int, width: int, player: int) -> int:
    """A stone with a friend behind it is worth about an up."""
    mine, theirs = (black, white) if player == LEFT else (white, black)
    backed = count(mine & around(mine, width)) - count(theirs & around(theirs, width))
    front = (mine & around(theirs, width)) | (theirs & around(mine, width))
    return 4 * backed - count(front)


KERNEL = Kernel(
    moves,
    split,
    lower_bound,
    heuristic,
    small=7,
    small_row=14,
    letters=STONES | {".": (0, 0)},
    same_images=SQUARE_IMAGES,
    opposite_images=EXCHANGED_IMAGES,
    split_bonus=16,
)
register(Clobber, "sums", KERNEL)
