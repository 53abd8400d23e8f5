"""Cram on bitboards: Domineering in which both players have both moves."""

from cgtkit.solver.kernels.bits import backwards, count, length, shift_down, zeros_below
from cgtkit.solver.kernels.boards import (
    MIRROR_IMAGES,
    TRANSPOSED_IMAGES,
    Kernel,
    east,
    south,
)
from cgtkit.solver.kernels.forms import FINEST, LEFT, RIGHT
from cgtkit.solver.kernels.jit import routine
from cgtkit.solver.kernels.rules import domineering
from cgtkit.solver.kernels.structs import Words, words_after


@routine
def moves(empty: int, _: int, width: int, player: int, out: Words) -> int:
    found = domineering.moves(empty, empty, width, LEFT, out)
    return found + domineering.moves(empty, empty, width, RIGHT, words_after(out, 2 * found))


@routine
def floor(empty: int, _: int, width: int, player: int, moving: int) -> int:
    """Every nimber is infinitesimal. It is 0 if each move can be copied across the centre."""
    cells = (length(empty) + width - 1) // width * width
    if shift_down(backwards(empty), 64 - cells) != empty:
        return -FINEST
    # Copying fails where a domino overlaps its own image.
    for start in range(zeros_below(empty), (cells + 1) // 2):
        cell, image = 1 << start, 1 << (cells - 1 - start)
        if empty & cell and image & (cell | east(cell, width) | south(cell, width)):
            return -FINEST
    return 0


@routine
def guess(empty: int, _: int, width: int, player: int) -> int:
    """The fewer moves are left, the sooner the search ends."""
    return -count(empty & east(empty, width)) - count(empty & south(empty, width))


KERNEL = Kernel(
    moves,
    domineering.split,
    floor,
    guess,
    opposite_images=MIRROR_IMAGES + TRANSPOSED_IMAGES,
    small=0,
    small_row=0,
    thrift=16,
    impartial=True,
)
