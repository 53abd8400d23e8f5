"""Short games: those in which every play ends, and the player who cannot move loses.

`order`, `census`, `thermograph` and `printing` only read values. `store`, `algebra` and
`infinitesimals` make new ones, so they need the class `Value`, whose operators need them in turn.
"""

# Of those four files, the class has to be loaded first.
from cgtkit.values.short import value as value
