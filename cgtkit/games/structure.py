"""Properties of a game's unsimplified tree, which its value does not show."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from cgtkit.games.forms import Form, brief
from cgtkit.games.game import Game, Kind
from cgtkit.games.trees import Trees, Walk, all_options, check_room, options, reachable
from cgtkit.recursion import Call, each, run
from cgtkit.runtime.limits import check_time
from cgtkit.values import Left, Player, Right

SMALL_GAME = 300


class YesOrNo:
    """An answer that carries its evidence, and can be used in an `if` or compared with True."""

    def __bool__(self) -> bool:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return bool(self) == other if isinstance(other, bool) else self is other

    def __hash__(self) -> int:
        return hash(bool(self))


@dataclass(frozen=True, eq=False)
class Finding(YesOrNo):
    """True or false. A false finding names the position and the option that prove it false."""

    holds: bool
    reason: str = ""
    position: Game | None = None
    player: Player | None = None
    option: Game | None = None

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        return "True" if self.holds else f"False: {self.reason}"


def is_impartial(game: Game) -> Finding:
    """Do the players' options have the same trees, here and in every later position?"""
    if game.impartial:
        return Finding(True)
    trees = Trees()
    for position in _positions_to_test(game):
        sides = {player: options(position, player) for player in Player}
        if not sides[Left] and not sides[Right] and not ends_evenly(position):
            return Finding(False, f"who has won {brief(position)} depends on colour", position)
        if set(sides[Left]) == set(sides[Right]):
            continue
        for player in Player:
            mine, theirs = sides[player], sides[player.opponent]
            option = _unmatched(mine, theirs, trees)
            if option is not None:
                lack = "cannot" if Kind.of(option) is Kind.LOOPY else "has no option with that tree"
                reason = (
                    f"in {brief(position)}, {player} can move to {brief(option)}, "
                    f"and {player.opponent} {lack}"
                )
                return Finding(False, reason, position, player, option)
    return Finding(True)


def ends_evenly(position: Game) -> bool:
    """Does this finished position treat the player to move alike, whoever that is?"""
    winner = position.result(Left)
    return position.result(Right) is (winner and winner.opponent) and not position.margin()


def _unmatched(mine: list[Game], theirs: list[Game], trees: Trees) -> Game | None:
    """One of my options whose tree differs from those of all their options."""
    matches = set(map(trees.of, theirs))
    return next((option for option in mine if trees.of(option) not in matches), None)


def _positions_to_test(game: Game) -> Iterator[Game]:
    """Every position of a game, in a good order for finding one that breaks a rule.

    The nearest makes the best example. But in a large game only the endings have trees that are
    small enough to compare, so there they come first.
    """
    nearest = list(islice(reachable(game), SMALL_GAME + 1))
    if len(nearest) <= SMALL_GAME:
        yield from nearest
        return
    seen, stack = {game}, [(game, all_options(game))]
    while stack:
        check_time()
        option = next((option for option in stack[-1][1] if option not in seen), None)
        if option is None:
            yield stack.pop()[0]
        else:
            check_room(len(seen))
            seen.add(option)
            stack.append((option, all_options(option)))


def is_transitive(game: Game, hereditary: bool = False) -> Finding:
    """Is everything that a player reaches by a run of their own moves already an option?"""
    trees = Trees()
    for position in _positions_to_test(game) if hereditary else [game]:
        for player in Player:
            near = options(position, player)
            for far in (far for option in near for far in options(option, player)):
                if far not in near and _unmatched([far], near, trees) is not None:
                    reason = (
                        f"in {brief(position)}, {player} can reach {brief(far)} "
                        "in two moves but not in one"
                    )
                    return Finding(False, reason, position, player, far)
    return Finding(True)


def hereditary_closure(game: Game) -> Form:
    """Add, in every position, all that a run of one player's moves reaches as their options."""
    walk = Walk[Form]()

    def close(position: Game) -> Call[Form]:
        if position not in walk.known:
            sides = []
            with walk.visit(position):
                for player in Player:
                    near = yield from each(close, options(position, player))
                    far = [option for form in near for option in form.options(player)]
                    sides.append(dict.fromkeys([*near, *far]))
            walk.known[position] = Form(*sides)
        return walk.known[position]

    return run(close(game))
