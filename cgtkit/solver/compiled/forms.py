"""Values as single words, and the store of the forms that they point to.

A value is a number plus a form whose left stop is 0. The word's high bits hold the number and its
low bits say where the form is. So adding a number is adding two words, a number is its own word,
and {3|1} and {5|3} share one form and all that is known about it.
"""

from cgtkit.solver.compiled.bits import mix
from cgtkit.solver.compiled.jit import helper, routine
from cgtkit.solver.compiled.space import OUT_OF_MEMORY, Space
from cgtkit.solver.compiled.structs import Words, struct, viewer, words_in

LEFT, RIGHT = 0, 1

FORM_BITS = 27
FORM = (1 << FORM_BITS) - 1
"""`g & FORM` is the form of g, and `g & ~FORM` is its left stop."""
FINEST = 1 << FORM_BITS
"""The least positive number that a word can hold: 2**-22."""
ONE = FINEST << 22
FIRST_NIMBERS, MOST_NIMBERS = 64, 1024
"""Nimbers are made before a search, up to a power of two, so that they add without one."""
HEAVIEST = 1 << 20


@struct
class Form:
    """Its options follow it in memory: Left's, and then Right's. The form 0 has none."""

    lefts: int
    rights: int
    right_stop: int
    nim: int
    """The size of the Nim heap that this is, or -1."""
    weight: int
    """The nodes in its tree, up to HEAVIEST."""
    canonical: int
    """Its canonical form, or 0 until that is known."""
    negative: int
    """The value of its negative, or 0 until that is known."""
    earlier: int
    """The form with the same hash that was made before this one."""


HEADER = words_in(Form)
form_at = viewer(Form)


@helper
def right_stop(space: Space, g: int) -> int:
    return (g & ~FORM) + form_at(space.forms, g & FORM).right_stop


@helper
def is_nimber(space: Space, g: int) -> bool:
    return g & ~FORM == 0 and form_at(space.forms, g & FORM).nim >= 0


@helper
def places(space: Space, g: int, player: int) -> range:
    """Where a player's options lie in `space.forms`. Each lacks the left stop of g."""
    form, start = form_at(space.forms, g & FORM), (g & FORM) + HEADER
    if player == LEFT:
        return range(start, start + form.lefts)
    return range(start + form.lefts, start + form.lefts + form.rights)


@routine
def intern(space: Space, left: Words, lefts: int, right: Words, rights: int) -> int:
    """The one word for {left | right}, which must not equal a number."""
    new = space.forms_end
    if min(space.room, space.forms_limit - new) < HEADER + lefts + rights:
        space.status = OUT_OF_MEMORY
    if space.status:
        return 0
    left_stop = right_stop(space, left[0])
    for index in range(lefts):
        left_stop = max(left_stop, right_stop(space, left[index]))
    # Write it after the last form. If it proves to be an old one, the next is written over it.
    form = form_at(space.forms, new)
    form.lefts, form.rights = lefts, rights
    write_sorted(space.forms, new + HEADER, left, lefts, left_stop)
    write_sorted(space.forms, new + HEADER + lefts, right, rights, left_stop)
    old = space.chains[chain_of(space, new)]
    while old:
        if are_alike(space, old, new):
            return left_stop + old
        old = form_at(space.forms, old).earlier
    return left_stop + keep(space, new)


@routine
def write_sorted(words: Words, start: int, options: Words, count: int, less: int) -> int:
    for index in range(count):
        option, place = options[index] - less, start + index
        while place > start and words[place - 1] > option:
            words[place] = words[place - 1]
            place -= 1
        words[place] = option
    return 0


@helper
def are_alike(space: Space, old: int, new: int) -> bool:
    one, other = form_at(space.forms, old), form_at(space.forms, new)
    differences = (one.lefts ^ other.lefts) | (one.rights ^ other.rights)
    for offset in range(HEADER, 0 if differences else HEADER + one.lefts + one.rights):
        differences |= space.forms[old + offset] ^ space.forms[new + offset]
    return differences == 0


@routine
def chain_of(space: Space, place: int) -> int:
    form = form_at(space.forms, place)
    scrambled = form.lefts
    for index in range(place + HEADER, place + HEADER + form.lefts + form.rights):
        scrambled = mix(scrambled + space.forms[index])
    return mix(scrambled) & (space.chain_count - 1)


@routine
def keep(space: Space, new: int) -> int:
    """Add to the store the form that has been written after its end."""
    form = form_at(space.forms, new)
    form.right_stop = space.forms[new + HEADER + form.lefts] & ~FORM
    form.nim, form.weight, form.canonical, form.negative = -1, 1, 0, 0
    space.forms_end += HEADER + form.lefts + form.rights
    for index in range(new + HEADER, space.forms_end):
        form.weight += form_at(space.forms, space.forms[index] & FORM).weight
    form.weight = min(form.weight, HEAVIEST)
    space.room -= space.forms_end - new + 2
    space.form_count += 1
    # Chain the new form, or all of them afresh once the chains grow long.
    place = new
    if space.form_count > space.chain_count:
        for chain in range(space.chain_count):
            space.chains[chain] = 0
        space.chain_count *= 2
        place = HEADER
    while place < space.forms_end:
        form, chain = form_at(space.forms, place), chain_of(space, place)
        form.earlier = space.chains[chain]
        space.chains[chain] = place
        place += HEADER + form.lefts + form.rights
    return new
