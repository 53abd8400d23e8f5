"""Order, sums and canonical forms of the values in `forms.py`, as `cgtkit.values` has them.

Numbers have no options here. By the number avoidance theorem, none is ever needed.
"""

from cgtkit.solver.compiled.forms import (
    FINEST,
    FORM,
    LEFT,
    ONE,
    RIGHT,
    form_at,
    intern,
    places,
    right_stop,
)
from cgtkit.solver.compiled.jit import helper, routine
from cgtkit.solver.compiled.space import (
    AT_MOST,
    DOES_NOT_FIT,
    SUM,
    UNKNOWN,
    Space,
    probe,
    store,
    take,
)
from cgtkit.solver.compiled.structs import Words, words_after

MAX_OPTIONS = 2000
ENDLESS = 1 << 62


@routine
def at_most(space: Space, g: int, h: int) -> int:
    """Is g ≤ h? The stops settle most comparisons without a look at the trees."""
    if g == h or g & ~FORM < right_stop(space, h):
        return True
    if g & ~FORM > h & ~FORM or right_stop(space, g) > right_stop(space, h) or space.status:
        return False
    g, h = g - (h & ~FORM), h & FORM
    known = probe(space, g, h, AT_MOST)
    if known != UNKNOWN:
        return known
    for place in places(space, g, LEFT):
        if at_most(space, h, space.forms[place] + (g & ~FORM)):
            return store(space, g, h, AT_MOST, 0, 0)
    for place in places(space, h, RIGHT):
        if at_most(space, space.forms[place], g):
            return store(space, g, h, AT_MOST, 0, 0)
    return store(space, g, h, AT_MOST, 1, 1)


@helper
def as_good(space: Space, g: int, h: int, player: int) -> int:
    """Does the player like g at least as much as h?"""
    return at_most(space, h, g) if player == LEFT else at_most(space, g, h)


@routine
def offer(space: Space, best: Words, count: int, new: int, player: int) -> int:
    """Add an option to a list in which none dominates another. Return the list's new length."""
    for index in range(count):
        if as_good(space, best[index], new, player):
            return count
    kept = 0
    for index in range(count):
        if not as_good(space, new, best[index], player):
            best[kept] = best[index]
            kept += 1
    best[kept] = new
    if kept + 1 == MAX_OPTIONS:
        space.status = DOES_NOT_FIT
        return kept
    return kept + 1


@routine
def simplify(space: Space, left: Words, lefts: int, right: Words, rights: int) -> int:
    """The value of {left | right}, where no option is dominated. It writes over both lists."""
    # Find the numbers x with no Left option ≥ x and no Right option ≤ x. Adding or taking 1,
    # which is less than FINEST, leaves out an end of their interval.
    low, high = -ENDLESS, ENDLESS
    for index in range(lefts):
        stop = right_stop(space, left[index])
        low = max(low, stop + at_most(space, stop, left[index]))
    for index in range(rights):
        stop = right[index] & ~FORM
        high = min(high, stop - at_most(space, right[index], stop))
    if low <= high:
        return simplest_number(space, low, high)
    # Stored as it stands, the game can be compared with the replies that might reverse a move.
    draft = intern(space, left, lefts, right, rights)
    form = form_at(space.forms, draft & FORM)
    if not form.canonical:
        lefts = rights = 0
        for place in places(space, draft & FORM, LEFT):
            lefts = bypass(space, left, lefts, draft & FORM, space.forms[place], LEFT)
        for place in places(space, draft & FORM, RIGHT):
            rights = bypass(space, right, rights, draft & FORM, space.forms[place], RIGHT)
        form.canonical = intern(space, left, lefts, right, rights)
    return (draft & ~FORM) + form.canonical


@routine
def simplest_number(space: Space, low: int, high: int) -> int:
    if low <= 0:
        return 0 if high >= 0 else -simplest_number(space, -high, -low)
    step = ONE
    while step >= FINEST:
        candidate = (low + step - 1) & -step
        if candidate <= high:
            return candidate
        step >>= 1
    space.status = DOES_NOT_FIT
    return 0


@routine
def bypass(space: Space, best: Words, count: int, game: int, option: int, player: int) -> int:
    """Offer an option, or, if the opponent can reverse it, the player's options from the reply."""
    for place in places(space, option, 1 - player):
        reply = space.forms[place] + (option & ~FORM)
        if as_good(space, game, reply, player) and not space.status:
            for further in places(space, reply, player):
                new = space.forms[further] + (reply & ~FORM)
                count = bypass(space, best, count, game, new, player)
            return count
    return offer(space, best, count, option, player)


@routine
def add(space: Space, g: int, h: int) -> int:
    number = (g & ~FORM) + (h & ~FORM)
    g, h = min(g & FORM, h & FORM), max(g & FORM, h & FORM)
    if g == 0 or space.status:
        return number + h
    g_nim, h_nim = form_at(space.forms, g).nim, form_at(space.forms, h).nim
    if g_nim > 0 and h_nim > 0:
        return number + space.nimbers[g_nim ^ h_nim]
    total = probe(space, g, h, SUM)
    if total == UNKNOWN:
        began, start = space.stored, take(space, 2 * MAX_OPTIONS)
        left, right = words_after(space.stack, start), words_after(space.stack, start + MAX_OPTIONS)
        lefts = moves_in_sum(space, left, g, h, LEFT)
        total = simplify(space, left, lefts, right, moves_in_sum(space, right, g, h, RIGHT))
        store(space, g, h, SUM, total, space.stored - began + 4)
        space.top = start
    return number + total


@routine
def moves_in_sum(space: Space, best: Words, g: int, h: int, player: int) -> int:
    """A move in g + h is a move in g or a move in h."""
    count = 0
    for place in places(space, g, player):
        count = offer(space, best, count, add(space, space.forms[place], h), player)
    for place in places(space, h, player):
        count = offer(space, best, count, add(space, g, space.forms[place]), player)
    return count


@routine
def negative(space: Space, g: int) -> int:
    form = form_at(space.forms, g & FORM)
    if g & FORM and not form.negative and not space.status:
        start = take(space, 2 * MAX_OPTIONS)
        for index in range(form.lefts + form.rights):
            option = space.forms[places(space, g, LEFT).start + index]
            space.stack[start + index] = negative(space, option)
        right, left = words_after(space.stack, start), words_after(space.stack, start + form.lefts)
        form.negative = intern(space, left, form.rights, right, form.lefts)
        space.top = start
    return form.negative - (g & ~FORM)
