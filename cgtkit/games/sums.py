"""The sum of any games: on each turn a player moves in one part."""

from collections.abc import Iterable, Iterator, Sequence

from cgtkit.errors import InputError
from cgtkit.games.compound import Compound
from cgtkit.games.forms import Form
from cgtkit.games.game import Game
from cgtkit.games.moves import Choice, Move
from cgtkit.scene import pieces
from cgtkit.values import VALUE_TYPES, Player, ValueLike
from cgtkit.words import shorten

MAX_PARTS = 10_000


class Sum(Compound):
    """Games side by side. A site starts with the number of its part, as in `2:a1`.

    >>> game = Nim(1) + Clobber("xo")
    >>> [str(move) for move in game.moves(Left)]
    ['1:a=0', '2:a1 2:b1']
    """

    _is_named = False
    _sign = pieces.words("+", 0.7)
    impartial = Compound.impartial
    negative = Compound.negative

    def __init__(self, *games: Game) -> None:
        # A subclass has rules of its own, so it stays one part.
        flat = (game.terms if type(game) is Sum else (game.as_term(),) for game in games)
        self.terms = tuple(term for terms in flat for term in terms)

    def moves(self, player: Player) -> Iterator[Move]:
        for index, term in enumerate(self.terms):
            for move in term.moves(player):
                yield self._move_in(index, move)

    def choice(self, player: Player, clicked: Sequence[str]) -> Choice:
        choices = [self._choice_in(index, player, clicked) for index in range(len(self.terms))]
        whole = Choice([site for choice in choices for site in choice.next_sites], None, self)
        return next((c for c in choices if clicked and (c.move or c.next_sites)), whole)

    def parts(self) -> Iterable[Game]:
        return [part for term in self.terms for part in term.parts()]

    def __eq__(self, other: object) -> bool:
        if type(self) is Sum and type(other) is Sum:
            return Sum(*self.terms).terms == Sum(*other.terms).terms
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(Sum(*self.terms).terms)

    def __repr__(self) -> str:
        return " + ".join(map(repr, self.terms)) or "0"


def as_game(thing: Game | ValueLike) -> Game:
    """A position as it is, and a number or a Value as its canonical form."""
    if isinstance(thing, Game):
        return thing
    if isinstance(thing, VALUE_TYPES):
        return Form.of(thing)
    if isinstance(thing, type) and issubclass(thing, Game):
        raise InputError(f"{thing.__name__} is a ruleset. Make a position: {thing.__name__}(...).")
    if isinstance(thing, Move):
        raise InputError(f"{thing!r} is a move. The position after it is its .result.")
    raise InputError(f"Expected a game, a value or a number, not {shorten(repr(thing))}.")


def multiple(game: Game, copies: int) -> Game:
    if abs(copies) * len(Sum(game).terms) > MAX_PARTS:
        raise InputError(f"A sum has at most {MAX_PARTS:,} parts. Multiply its value instead.")
    if abs(copies) <= 1:
        return Form.of(0) if copies == 0 else game if copies > 0 else -game
    return Sum(*[game if copies > 0 else -game] * abs(copies))
