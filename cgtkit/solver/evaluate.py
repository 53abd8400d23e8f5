"""The value of any position: the values of its options, simplified."""

from collections.abc import Hashable, Sequence

from cgtkit.games import Game
from cgtkit.games.game import table_key
from cgtkit.games.trees import Walk
from cgtkit.recursion import Call, run
from cgtkit.runtime.limits import check_time
from cgtkit.runtime.memory import Table
from cgtkit.solver import kernels
from cgtkit.solver.checks import require_value, results
from cgtkit.values import ZERO, Left, Player, Right, Value, simplify

known_values: Table[Hashable, Value] = Table(300_000)


def value_of(game: Game, compiled: bool = False) -> Value:
    """With `compiled`, the kernels take whatever fits them."""
    require_value(game)
    known, evaluation = known_value(game), Evaluation(compiled)
    if known is not None or not compiled:
        return run(evaluation.whole(game))
    boards, values = [], []
    for part in game.parts():
        if kernels.fits(part):
            boards.append(part)
        else:
            values.append(run(evaluation.part(part)))
    total = kernels.value(boards, values) if boards or are_many(values) else None
    return run(evaluation.whole(game)) if total is None else known_values.remember(game, total)


def known_value(game: Game) -> Value | None:
    known = game.known_value()
    return known_values.get(game) if known is None else known


def are_many(values: Sequence[Value]) -> bool:
    """Might these take Python long to add?"""
    return sum(not value.compact for value in values) > 1


class Evaluation:
    def __init__(self, compiled: bool) -> None:
        self.compiled = compiled
        self.walk = Walk[None]()

    def whole(self, game: Game) -> Value | Call[Value]:
        known = known_value(game)
        return self._by_parts(game) if known is None else known

    def _by_parts(self, game: Game) -> Call[Value]:
        total = ZERO
        for part in game.parts():
            total += yield self.part(part)
        return known_values.remember(game, total)

    def part(self, part: Game) -> Value | Call[Value]:
        known = part.known_value()
        if known is not None:  # A formula needs no key, which can be slow to make.
            return known
        key = table_key(part)
        known = known_values.get(key)
        if known is None and self.compiled and kernels.fits(part):
            known = kernels.value([part])
        return self._by_options(part, key) if known is None else known_values.remember(key, known)

    def _by_options(self, part: Game, key: Hashable) -> Call[Value]:
        require_value(part)
        with self.walk.visit(part, key):
            left = yield from self._option_values(part, Left)
            right = left if part.impartial else (yield from self._option_values(part, Right))
        return known_values.remember(key, simplify(left, right))

    def _option_values(self, part: Game, player: Player) -> Call[list[Value]]:
        values = []
        for option in results(part, player):
            check_time()
            values.append((yield self.whole(option)))
        return values
