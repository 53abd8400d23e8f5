"""Who wins moving first, found without the canonical form of the whole game.

A position is searched as its largest part plus one Value that stands for all the other parts.
One winning move is enough, so most of the largest part's tree is never looked at.
"""

from collections.abc import Hashable
from itertools import islice

from cgtkit.games import Game
from cgtkit.games.game import table_key
from cgtkit.games.trees import Walk
from cgtkit.recursion import Call, each, run
from cgtkit.runtime.limits import check_time
from cgtkit.runtime.memory import Table
from cgtkit.solver import kernels
from cgtkit.solver.checks import require_value, results
from cgtkit.solver.evaluate import Evaluation, are_many, known_values
from cgtkit.values import ZERO, Left, Player, Value

known_wins: Table[Hashable, bool] = Table(300_000)


def wins_by_last_move(game: Game, player: Player, compiled: bool = False) -> bool:
    """With `compiled`, the kernels take over as soon as the largest part fits them."""
    return run(Search(compiled).whole(game, ZERO, player, is_root=True))


def separate(game: Game) -> tuple[list[Game], list[Value]]:
    """The parts that need a search, smallest first, and the values of the rest."""
    unknown, values = [], []
    for part in game.parts():
        known = part.known_value()
        if known is None:
            known = known_values.get(table_key(part))
        if known is None:
            unknown.append(part)
        else:
            values.append(known)
    if len(unknown) > 1:
        unknown = sorted(_without_opposites(unknown), key=_mobility)
    return unknown, values


def _without_opposites(parts: list[Game]) -> list[Game]:
    """Drop pairs G and -G, whose sum is 0 however large G is."""
    waiting: dict[Hashable, list[Game]] = {}
    for part in parts:
        opposites = waiting.get(table_key(-part))
        if opposites:
            opposites.pop()
        else:
            waiting.setdefault(table_key(part), []).append(part)
    return [part for same in waiting.values() for part in same]


def _mobility(part: Game) -> int:
    """A rough measure of how hard a part is."""
    return sum(1 for player in Player for _ in islice(part.moves(player), 500))


class Search:
    def __init__(self, compiled: bool) -> None:
        self.compiled = compiled
        self.evaluation = Evaluation(compiled)
        self.walk = Walk[None]()

    def whole(self, game: Game, rest: Value, player: Player, is_root: bool = False) -> Call[bool]:
        unknown, values = separate(game)
        if self.compiled and (kernels.fits(unknown[-1]) if unknown else is_root):
            boards = list(filter(kernels.fits, unknown))
            others = [part for part in unknown if not kernels.fits(part)]
            known = [rest, *values, *(yield from each(self.evaluation.part, others))]
            answer = kernels.wins(boards, known, player) if boards or are_many(known) else None
            if answer is not None:
                return answer
        values += yield from each(self.evaluation.part, unknown[:-1])
        return bool((yield self.wins(unknown[-1] if unknown else None, sum(values, rest), player)))

    def wins(self, part: Game | None, rest: Value, player: Player) -> bool | Call[bool]:
        if part is None:
            return rest.outcome.wins_first(player)
        if part.impartial and rest.is_nimber:
            player = Left
        key = table_key(part), rest.serial, player is Left
        known = known_wins.get(key)
        return self._try_moves(part, rest, player, key) if known is None else known

    def _try_moves(self, part: Game, rest: Value, player: Player, key: Hashable) -> Call[bool]:
        require_value(part)
        with self.walk.visit(part, key):
            for option in results(part, player):
                check_time()
                if not (yield self.whole(option, rest, player.opponent)):
                    return known_wins.remember(key, True)
            for smaller in rest.options(player):
                check_time()
                if not (yield self.wins(part, smaller, player.opponent)):
                    return known_wins.remember(key, True)
        return known_wins.remember(key, False)
