"""NoGo on bitboards."""

from cgtkit.rulesets.partisan import NoGo
from cgtkit.solver.compiled.bits import count, lowest, shift_down
from cgtkit.solver.compiled.boards import (
    EXCHANGED_IMAGES,
    SQUARE_IMAGES,
    Kernel,
    around,
    east,
    flood,
    north,
    pieces,
    put,
    south,
    west,
)
from cgtkit.solver.compiled.engine import register
from cgtkit.solver.compiled.forms import LEFT, ONE
from cgtkit.solver.compiled.jit import routine
from cgtkit.solver.compiled.structs import Words


@routine
def legal(a: int, b: int, width: int, player: int) -> int:
    """The points where the player may put a stone."""
    empty = a & b
    mine, theirs = pieces(a, b, player)
    breathing, forbidden = around(empty, width), 0
    # Most groups have one stone with two liberties of its own, and these are dealt with together.
    n, s, e, w = north(empty, width), south(empty, width), east(empty, width), west(empty, width)
    roomy = (n & s) | (e & w) | ((n | s) & (e | w))
    my_safe = flood(mine & roomy, mine, width)
    breathing |= around(my_safe, width)
    stones = (mine & ~my_safe) | (theirs & ~flood(theirs & roomy, theirs, width))
    while stones:
        stone = lowest(stones)
        group = flood(stone, mine if stone & mine else theirs, width)
        stones ^= group
        liberties = around(group, width) & empty
        if stone & mine and count(liberties) > 1:
            breathing |= liberties
        elif stone & theirs and count(liberties) == 1:
            forbidden |= liberties
    return empty & breathing & ~forbidden


@routine
def moves(a: int, b: int, width: int, player: int, out: Words) -> int:
    found = 0
    points = legal(a, b, width, player)
    while points:
        point = lowest(points)
        points ^= point
        found = put(out, found, a, b ^ point) if player == LEFT else put(out, found, a ^ point, b)
    return found


@routine
def split(a: int, b: int, width: int, out: Words) -> int:
    """Black and white stones that touch do nothing to each other, so they are a border."""
    found = 0
    if not shift_down(a | b, width):
        a, b = squeezed(a, a, b), squeezed(b, a, b)
    empty = a & b
    while empty:
        area, last = lowest(empty), 0
        while area != last:
            last = area
            area = flood(area & a, a, width) | flood(area & b, b, width)
        empty &= ~area
        found = put(out, found, a & area, b & area)
    return found


@routine
def squeezed(word: int, a: int, b: int) -> int:
    """One word of a single row, with each run of stones cut to one stone, which acts the same."""
    repeats = (a & ~b & south(a & ~b, 1)) | (b & ~a & south(b & ~a, 1))
    while repeats:
        below = lowest(repeats) - 1
        word = (word & below) | (shift_down(word, 1) & ~below)
        repeats = shift_down(repeats, 1) & ~below
    return word


@routine
def lower_bound(a: int, b: int, width: int, player: int, moving: int) -> int:
    """A point that is illegal stays so, and one point must stay empty."""
    return -min(count(legal(a, b, width, 1 - player)), count(a & b) - 1) * ONE


@routine
def heuristic(a: int, b: int, width: int, player: int) -> int:
    return 4 * (count(legal(a, b, width, player)) - count(legal(a, b, width, 1 - player)))


KERNEL = Kernel(
    moves,
    split,
    lower_bound,
    heuristic,
    small=3,
    small_row=9,
    same_images=SQUARE_IMAGES,
    opposite_images=EXCHANGED_IMAGES,
    split_bonus=16,
)
register(NoGo, "sums", KERNEL)
