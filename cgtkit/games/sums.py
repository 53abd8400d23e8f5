"""The sum of any games: on each turn a player moves in one part."""

from collections.abc import Iterable, Iterator, Sequence

from cgtkit.errors import InputError
from cgtkit.games.forms import Form
from cgtkit.games.game import Choice, Game, Move
from cgtkit.scene import Scene, pieces, side_by_side
from cgtkit.values import VALUE_TYPES, Player, ValueLike
from cgtkit.words import shorten

MAX_PARTS = 10_000


class Sum(Game):
    """Games side by side. A site starts with the number of its part, as in `2:a1`.

    >>> game = Nim(1) + Clobber("xo")
    >>> [str(move) for move in game.moves(Left)]
    ['1:a=0', '2:a1 2:b1']
    """

    by_name = False

    def __init__(self, *games: Game) -> None:
        flat = (game.terms if isinstance(game, Sum) else (game.as_term(),) for game in games)
        self.terms: tuple[Game, ...] = tuple(term for terms in flat for term in terms)

    def moves(self, player: Player) -> Iterator[Move]:
        for index, term in enumerate(self.terms):
            for move in term.moves(player):
                yield self._move_in(index, move)

    def _move_in(self, index: int, move: Move) -> Move:
        sites = [f"{index + 1}:{site}" for site in move.sites]
        return Move(sites, self._with_term(index, move.result), move.any_order)

    def _with_term(self, index: int, term: Game) -> "Sum":
        # A term that is itself a sum stays one part, so that parts keep their numbers.
        return self.replace(terms=(*self.terms[:index], term, *self.terms[index + 1 :]))

    def choice(self, player: Player, clicked: Sequence[str]) -> Choice:
        sites: list[str] = []
        for index, term in enumerate(self.terms):
            prefix = f"{index + 1}:"
            if all(site.startswith(prefix) for site in clicked):
                inner = term.choice(player, [site.removeprefix(prefix) for site in clicked])
                sites += [prefix + site for site in inner.next_sites]
                if clicked:
                    move = inner.move and self._move_in(index, inner.move)
                    return Choice(sites, move, self._with_term(index, inner.shown))
        return Choice(sites, None, self)

    @property
    def loopy(self) -> bool:  # type: ignore[override]
        return any(term.loopy for term in self.terms)

    def is_in_reach(self) -> bool:
        return all(term.is_in_reach() for term in self.terms)

    @property
    def impartial(self) -> bool:  # type: ignore[override]
        return all(term.impartial for term in self.terms)

    def parts(self) -> Iterable[Game]:
        return [part for term in self.terms for part in term.parts()]

    def negative(self) -> Game:
        return self.replace(terms=tuple(-term for term in self.terms))

    def draw(self) -> Scene:
        return numbered_row(self.terms, pieces.words("+", 0.7))

    def naming(self) -> str:
        return numbered_naming(self.terms)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Sum):
            return Sum(*self.terms).terms == Sum(*other.terms).terms
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(Sum(*self.terms).terms)

    def __repr__(self) -> str:
        return " + ".join(map(repr, self.terms)) or "0"


def numbered_row(terms: Sequence[Game], sign: Scene) -> Scene:
    """Games side by side with a sign between them, and their sites numbered as in a sum."""
    scenes = [term.draw().with_site_prefix(f"{n}:") for n, term in enumerate(terms, 1)]
    middles = [scene.without_captions().box().centre for scene in scenes]
    drops = (scene.box().bottom - y for scene, (_, y) in zip(scenes, middles, strict=True))
    drop, row = max(drops, default=0) + 0.35, []
    for number, (scene, (x, y)) in enumerate(zip(scenes, middles, strict=True), 1):
        label = pieces.caption(x, y + drop, f"part {number}")
        row += [sign, Scene([*scene, label])]
    return side_by_side(row[1:])


def numbered_naming(terms: Sequence[Game]) -> str:
    ways = " ".join(dict.fromkeys(term.naming() for term in terms))
    return f"Start with the number of the part and a colon. {ways}"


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
