"""A game's whole tree: walking through its positions, and whether two trees are the same."""

from collections.abc import Hashable, Iterator
from typing import Generic, Self, TypeVar

from cgtkit.errors import RulesetError, Unsolved
from cgtkit.games.forms import Form
from cgtkit.games.game import Game, Kind
from cgtkit.recursion import Call, each, run
from cgtkit.runtime.limits import watched
from cgtkit.values import Left, Player, Right
from cgtkit.words import shorten

MAX_POSITIONS = 500_000

T = TypeVar("T")


class Walk(Generic[T]):
    """The answers and the current path of a depth-first search.

    `with walk.visit(position):` refuses a position that leads back to itself.
    """

    def __init__(self) -> None:
        self.known: dict[Hashable, T] = {}
        self._path: dict[Hashable, None] = {}

    def visit(self, position: object, key: Hashable = None) -> Self:
        key = position if key is None else key
        if key in self._path:
            raise RulesetError(
                f"Play can return to {shorten(repr(position))}, so this game need not end. "
                "Only a game that always ends has a value. If it is meant to loop, give its class "
                "the line loopy = True."
            )
        self._path[key] = None
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self._path.popitem()


def options(game: Game, player: Player) -> list[Game]:
    """The different positions that the player can move to."""
    return list(dict.fromkeys(move.result for move in watched(game.moves(player))))


def reachable(game: Game) -> Iterator[Game]:
    """The game and each position that moves lead to in any order, nearest first."""
    seen, queue = {game}, [game]
    yield game
    for position in queue:
        for option in all_options(position):
            if option not in seen:
                seen.add(option)
                queue.append(option)
                check_room(len(seen))
                yield option


def as_form(game: Game, trees: Walk[Form]) -> Form:
    """The game's whole tree as a Form, with no boards left in it."""

    def form(position: Game) -> Call[Form]:
        if isinstance(position, Form) and position.known_value() is not None:
            return position
        if position not in trees.known:
            check_room(len(trees.known))
            with trees.visit(position):
                left = yield from each(form, options(position, Left))
                right = yield from each(form, options(position, Right))
            trees.known[position] = Form(dict.fromkeys(left), dict.fromkeys(right))
        return trees.known[position]

    return run(form(game))


class Trees:
    """Labels positions, so that two get the same label exactly when their trees are equal."""

    def __init__(self) -> None:
        self._forms, self._others = Walk[Form](), Walk[int]()
        self._numbers: dict[Hashable, int] = {}

    def of(self, game: Game) -> Hashable:
        kind = Kind.of(game)
        if kind is Kind.LOOPY:  # Its tree is endless, so it stands for itself.
            return game
        return as_form(game, self._forms) if kind is Kind.SHORT else run(self._number(game))

    def _number(self, game: Game) -> Call[int]:
        """A Form does not say who has won where play stops, and by how much."""
        if game not in self._others.known:
            check_room(len(self._others.known))
            sides: list[Hashable] = []
            with self._others.visit(game):
                for player in Player:
                    below = frozenset((yield from each(self._number, options(game, player))))
                    sides.append(below or (game.result(player), game.margin() or 0))
            self._others.known[game] = self._numbers.setdefault(tuple(sides), len(self._numbers))
        return self._others.known[game]


def all_options(game: Game) -> Iterator[Game]:
    return (move.result for player in Player for move in watched(game.moves(player)))


def check_room(positions: int) -> None:
    if positions > MAX_POSITIONS:
        raise Unsolved(f"This game has over {MAX_POSITIONS:,} positions: too many to list.")
