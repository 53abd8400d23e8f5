from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, count, product
from random import Random
from typing import Self

from cgtkit.errors import BoardError, whole_number
from cgtkit.games import Game, Move
from cgtkit.games.bases.layout import column_name
from cgtkit.games.game import literal, read_size
from cgtkit.games.moves import Choice, watched
from cgtkit.rulesets.impartial.sprouts import drawing
from cgtkit.rulesets.impartial.sprouts.regions import (
    Boundary,
    Lives,
    Region,
    read,
    shape,
    spots_in,
    tidied,
    write,
)
from cgtkit.runtime.limits import usual_limit
from cgtkit.scene import Scene
from cgtkit.values import Player

MAX_SPOTS = 50


class Sprouts(Game):
    """Draw a curve that joins two spots, or a spot to itself, and touches nothing else. Then put a
    new spot on it. No spot may have more than three curve ends: each end costs one of its lives.

    Invented by John Conway and Michael Paterson in 1967. The picture is schematic: it has a panel
    for each region, with a ring for each boundary. Click two spots; if the curve can go several
    ways, pick one from a list, which names the spots on one side of it.

    Give the number of spots, or text with `|` between regions, commas between boundaries, and each
    spot as its name and its lives. The text is not tested for fitting in the plane.

    >>> outcome(Sprouts(2)), Sprouts(2).choice(Left, ["a", "b"]).move.result
    (P, Sprouts("a2 c1 b2 c1"))
    """

    impartial = True
    small_size = (2,)
    example_arguments = (4,)

    def __init__(self, spots: int | str) -> None:
        if not isinstance(spots, str):
            if whole_number(spots, "The number of spots") > MAX_SPOTS:
                raise BoardError(f"Sprouts starts with at most {MAX_SPOTS} spots.")
            spots = _start(spots)
        regions, lives = read(spots)
        self.regions, self.lives = _stored(tidied(regions, lives), lives)

    def moves(self, player: Player) -> Iterator[Move]:
        for x, y in self._pairs():
            yield from self._joins(x, y)

    def _pairs(self) -> list[tuple[str, str]]:
        lives = dict(self.lives)
        together = (combinations_with_replacement(sorted(spots_in(r)), 2) for r in self.regions)
        return sorted({(x, y) for pairs in together for x, y in pairs if x != y or lives[x] >= 2})

    def _joins(self, x: str, y: str) -> list[Move]:
        """The different positions that a curve from x to y can leave."""
        lives = dict(self.lives)
        new = next(name for name in map(column_name, count()) if name not in lives)
        lives[x] -= 1
        lives[y] -= 1
        lives[new] = 1
        ways: dict[Game, str] = {}
        for number, region in enumerate(self.regions):
            rest = [*self.regions[:number], *self.regions[number + 1 :]]
            # Only a curve's own ends can die, but they may lie on other regions too.
            rest = tidied(rest, lives) if {x, y} <= spots_in(region) else rest
            for pieces in watched(_cuts(region, x, y, new, lives)):
                side = "+".join(sorted(spots_in(pieces[0]) - {x, y, new})) or "none"
                after = self._with([*rest, *tidied(pieces, lives)], lives)
                ways.setdefault(after, f"round={side}" if len(pieces) == 2 else "across")
        if len(ways) == 1:
            return [Move((x, y), after) for after in ways]
        return [
            Move((x, y, name), g) for g, name in zip(ways, _numbered(ways.values()), strict=True)
        ]

    def _with(self, regions: list[Region], lives: Lives) -> Self:
        stored, alive = _stored(regions, lives)
        return self.replace(regions=stored, lives=alive)

    def choice(self, player: Player, clicked: Sequence[str]) -> Choice:
        """The two spots may be clicked in either order, and only their curves are worked out."""
        pairs = self._pairs()
        if len(clicked) < 2:
            both_ways = sorted({*pairs, *(pair[::-1] for pair in pairs)})
            sites = (pair[len(clicked)] for pair in both_ways if [*clicked] in ([], [pair[0]]))
            return Choice(list(dict.fromkeys(sites)), None, self)
        (x, y), way = sorted(clicked[:2]), tuple(clicked[2:])
        with usual_limit():
            moves = self._joins(x, y) if (x, y) in pairs else []
        ways = [] if way else [site for move in moves for site in move.sites[2:]]
        return Choice(ways, next((move for move in moves if move.sites[2:] == way), None), self)

    def is_over(self, player: Player) -> bool:
        return not self.regions if type(self).moves is Sprouts.moves else super().is_over(player)

    def parts(self) -> Iterable[Game]:
        """Regions that share no spot are separate games."""
        lands: list[tuple[set[str], list[Region]]] = []
        for region in self.regions:
            spots, regions = spots_in(region), [region]
            for land in [land for land in lands if land[0] & spots]:
                lands.remove(land)
                spots, regions = spots | land[0], regions + land[1]
            lands.append((spots, regions))
        return [self] if len(lands) == 1 else [self._with(r, dict(self.lives)) for _, r in lands]

    def key(self) -> Hashable:
        return shape(self.regions, dict(self.lives))

    @classmethod
    def random(cls, size: tuple[int, ...], rng: Random) -> Self:
        [spots] = read_size(cls, size, "spots")
        return cls(spots).after_random_moves(rng.randint(1, spots + 1), rng)

    def draw(self) -> Scene:
        return drawing.picture(self.regions, dict(self.lives))

    def naming(self) -> str:
        return (
            "Name the two spots in alphabetical order. If the curve can go several ways, add the "
            "other spots on one side of it, as in a b round=c+d or a a round=none."
        )

    def __repr__(self) -> str:
        text, spots = write(self.regions, dict(self.lives)), len(self.lives)
        start = spots <= MAX_SPOTS and sorted(text.split(", ")) == sorted(_start(spots).split(", "))
        return self._call_text([literal(spots if start else text)], shown=("regions", "lives"))


def _start(spots: int) -> str:
    return ", ".join(f"{column_name(spot)}3" for spot in range(spots))


def _stored(
    regions: list[Region], lives: Lives
) -> tuple[tuple[Region, ...], tuple[tuple[str, int], ...]]:
    spots = {spot for region in regions for boundary in region for spot in boundary}
    return tuple(sorted(regions)), tuple((spot, lives[spot]) for spot in sorted(spots))


def _cuts(region: Region, x: str, y: str, new: str, lives: Lives) -> Iterator[list[list[Boundary]]]:
    """The one or two regions that each curve from x to y makes of this one."""
    xs, ys = ([(b, i) for b in region for i, s in enumerate(b) if s == spot] for spot in (x, y))
    for (one, i), (other, j) in product(xs, ys):
        others = [boundary for boundary in region if boundary not in (one, other)]
        walk = (*one[i:], *one[:i], x)
        if one != other:
            yield [[(*walk, new, *other[j:], *other[:j], y, new), *others]]
            continue
        cut = (j - i) % len(one)
        for inside, outside in _shares(others, lives):
            yield [[(*walk[: cut + 1], new), *inside], [(*walk[cut:], new), *outside]]


def _shares(
    boundaries: list[Boundary], lives: Lives
) -> Iterator[tuple[list[Boundary], list[Boundary]]]:
    """Each way to share boundaries between two regions. Untouched spots are all alike."""
    alike = [boundary for boundary in boundaries if lives[boundary[0]] == 3]
    rest = [boundary for boundary in boundaries if boundary not in alike]
    for sides in product((False, True), repeat=len(rest)):
        inside = [boundary for boundary, side in zip(rest, sides, strict=True) if side]
        outside = [boundary for boundary in rest if boundary not in inside]
        for cut in range(len(alike) + 1):
            yield inside + alike[:cut], outside + alike[cut:]


def _numbered(names: Iterable[str]) -> Iterator[str]:
    """A name that comes again gets a number, as in across.2."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name}.{seen[name]}"
