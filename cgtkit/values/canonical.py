"""The canonical form: delete dominated options and bypass reversible ones until none is left."""

from collections.abc import Callable, Iterable

from cgtkit.recursion import Call, run
from cgtkit.runtime.limits import check_time
from cgtkit.values import order, store
from cgtkit.values.compact import mex
from cgtkit.values.players import Left, Player, Right
from cgtkit.values.value import Value


def simplify(left: Iterable[Value], right: Iterable[Value]) -> Value:
    """The value of {left | right}."""
    lefts, rights = _distinct(left), _distinct(right)
    if all(option.is_nimber for option in lefts) and set(lefts) == set(rights):
        return store.nimber(mex(option.birthday for option in lefts))
    draft = _Draft(undominated(lefts, Left), undominated(rights, Right))
    return store.from_canonical_options(
        undominated(bypassed(draft.left, Left, draft.is_at_least), Left),
        undominated(bypassed(draft.right, Right, draft.is_at_most), Right),
    )


def as_good(option: Value, other: Value, player: Player) -> bool:
    """Does the player like this option at least as much as the other?"""
    return order.at_most(other, option) if player is Left else order.at_most(option, other)


def undominated(
    options: Iterable[Value],
    player: Player,
    as_good: Callable[[Value, Value, Player], bool] = as_good,
) -> list[Value]:
    """Keep the options than which no other is as good."""
    best: list[Value] = []
    for option in options:
        check_time()
        if not any(as_good(kept, option, player) for kept in best):
            best = [kept for kept in best if not as_good(option, kept, player)]
            best.append(option)
    return best


def bypassed(
    options: Iterable[Value], player: Player, reverses: Callable[[Value], bool | Call[bool]]
) -> list[Value]:
    """Replace each option that the opponent can reverse by the player's options from the reply."""
    kept, waiting, seen = [], list(options), set()
    while waiting:
        option = waiting.pop()
        if option.serial in seen:
            continue
        seen.add(option.serial)
        for reply in option.options(player.opponent):
            if run(reverses(reply)):
                waiting.extend(reply.options(player))
                break
        else:
            kept.append(option)
    return kept


def _distinct(options: Iterable[Value]) -> list[Value]:
    return list({option.serial: option for option in options}.values())


class _Draft:
    """A game that is not a Value yet, but must be compared with values to become one."""

    def __init__(self, left: list[Value], right: list[Value]) -> None:
        self.left, self.right = left, right
        self._known: dict[tuple[int, bool], bool] = {}

    def is_at_least(self, h: Value) -> bool | Call[bool]:
        return self._compare(h, Left)

    def is_at_most(self, h: Value) -> bool | Call[bool]:
        return self._compare(h, Right)

    def _compare(self, h: Value, player: Player) -> bool | Call[bool]:
        """Does the player like this game at least as much as h?"""
        known = self._known.get((h.serial, player is Left))
        if known is not None:
            return known
        for reply in self.right if player is Left else self.left:
            if as_good(h, reply, player):
                return False
        return self._search(h, player)

    def _search(self, h: Value, player: Player) -> Call[bool]:
        holds = True
        for option in h.options(player):
            if (yield self._compare(option, player.opponent)):
                holds = False
                break
        self._known[h.serial, player is Left] = holds
        return holds
