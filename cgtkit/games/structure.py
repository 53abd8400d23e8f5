"""Properties of a game's tree as it stands, which its value cannot tell."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from cgtkit.errors import Unsolved
from cgtkit.games.forms import Form, brief
from cgtkit.games.game import Game
from cgtkit.games.walking import Walk
from cgtkit.limits import check_time
from cgtkit.recursion import Call, each, run
from cgtkit.values import Left, Player, Right

MAX_POSITIONS = 500_000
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
    """A no names the position and the option that settle it."""

    holds: bool
    reason: str = ""
    position: Game | None = None
    player: Player | None = None
    option: Game | None = None

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        return "True" if self.holds else f"False: {self.reason}"


def options(game: Game, player: Player) -> list[Game]:
    """The different positions that the player can move to."""
    return list(dict.fromkeys(move.result for move in game.moves(player)))


def reachable(game: Game) -> Iterator[Game]:
    """The game and each position that moves lead to in any order, nearest first."""
    seen, queue = {game}, [game]
    for position in queue:
        check_time()
        yield position
        new = [option for option in dict.fromkeys(_all_options(position)) if option not in seen]
        seen.update(new)
        queue += new
        _check_room(len(seen))


def as_form(game: Game, trees: Walk[Form]) -> Form:
    """The game's whole tree as a Form, with no boards left in it."""

    def form(position: Game) -> Call[Form]:
        if isinstance(position, Form) and position.known_value() is not None:
            return position
        if position not in trees.known:
            _check_room(len(trees.known))
            with trees.visit(position):
                left = yield from each(form, options(position, Left))
                right = yield from each(form, options(position, Right))
            trees.known[position] = Form(dict.fromkeys(left), dict.fromkeys(right))
        return trees.known[position]

    return run(form(game))


def is_impartial(game: Game) -> Finding:
    """Do the players' options have the same trees, here and in every later position?"""
    if game.impartial:
        return Finding(True)
    walk = Walk[Form]()
    for position in _suspects(game):
        sides = {player: options(position, player) for player in Player}
        if not sides[Left] and not sides[Right] and not ends_evenly(position):
            return Finding(False, f"who has won {brief(position)} depends on colour", position)
        if set(sides[Left]) == set(sides[Right]):
            continue
        for player in Player:
            mine, theirs = sides[player], sides[player.opponent]
            # Trees say nothing of loops or of who has won, so there positions are compared.
            unlike = (option for option in mine if option not in theirs)
            option = _unmatched(mine, theirs, walk) if game.is_short else next(unlike, None)
            if option is not None:
                reason = (
                    f"in {brief(position)}, {player} can move to {brief(option)}, "
                    f"and {player.opponent} has no option with that tree"
                )
                return Finding(False, reason, position, player, option)
    return Finding(True)


def ends_evenly(position: Game) -> bool:
    """Does this finished position treat the player to move alike, whoever that is?"""
    winner = position.result(Left)
    return position.result(Right) is (winner and winner.opponent) and not position.margin()


def _unmatched(mine: list[Game], theirs: list[Game], walk: Walk[Form]) -> Game | None:
    """An option of mine whose tree is none of theirs."""
    trees = {as_form(option, walk) for option in theirs}
    return next((option for option in mine if as_form(option, walk) not in trees), None)


def _suspects(game: Game) -> Iterator[Game]:
    """Every position of a game, in a good order for finding one that breaks a rule.

    The nearest makes the best example. But in a large game only the endings have trees that are
    small enough to compare, so there they come first.
    """
    nearest = list(islice(reachable(game), SMALL_GAME + 1))
    if len(nearest) <= SMALL_GAME:
        yield from nearest
        return
    seen, stack = {game}, [(game, _all_options(game))]
    while stack:
        check_time()
        option = next((option for option in stack[-1][1] if option not in seen), None)
        if option is None:
            yield stack.pop()[0]
        else:
            _check_room(len(seen))
            seen.add(option)
            stack.append((option, _all_options(option)))


def _all_options(game: Game) -> Iterator[Game]:
    return (move.result for player in Player for move in game.moves(player))


def _check_room(positions: int) -> None:
    if positions > MAX_POSITIONS:
        raise Unsolved(f"This game has over {MAX_POSITIONS:,} positions: too many to list.")


def is_transitive(game: Game, hereditary: bool = False) -> Finding:
    """Is everything that a player reaches by a run of their own moves already an option?"""
    walk = Walk[Form]()
    for position in _suspects(game) if hereditary else [game]:
        for player in Player:
            near = options(position, player)
            for far in (far for option in near for far in options(option, player)):
                if far not in near and _unmatched([far], near, walk) is not None:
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
