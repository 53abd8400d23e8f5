"""A Sprouts position without its curves: its text and its tidy form."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import TypeAlias

from cgtkit.errors import BoardError
from cgtkit.words import shorten

Boundary: TypeAlias = tuple[str, ...]
"""The spots that are met on a walk round one connected drawing."""
Region: TypeAlias = tuple[Boundary, ...]
Lives: TypeAlias = Mapping[str, int]


def spots_in(region: Iterable[Boundary]) -> set[str]:
    return {spot for boundary in region for spot in boundary}


def tidied(regions: Iterable[Iterable[Boundary]], lives: Lives) -> list[Region]:
    """Drop dead spots, and regions with too few lives for a curve."""
    kept = []
    for region in regions:
        boundaries = sorted(filter(None, (_tidy_walk(boundary, lives) for boundary in region)))
        if sum(lives[spot] for spot in spots_in(boundaries)) >= 2:
            kept.append(tuple(boundaries))
    return kept


def _tidy_walk(boundary: Boundary, lives: Lives) -> Boundary:
    """A spot met twice running is met once: no living spot lies between its two sides."""
    alive = [spot for spot in boundary if lives[spot]]
    walk = tuple([spot for n, spot in enumerate(alive) if spot != alive[n - 1]] or alive[:1])
    return min(_turns(walk), default=())


def _turns(boundary: Boundary) -> list[Boundary]:
    return [boundary[n:] + boundary[:n] for n in range(len(boundary))]


def shape(regions: Iterable[Region], lives: Lives) -> Hashable:
    """The position with its spots renamed in a standard order, so that most likenesses show.

    Any region may be mirrored by itself, since no curve crosses from it to another.
    """
    regions = list(regions)
    sightings = Counter(spot for region in regions for boundary in region for spot in boundary)

    def pattern(walk: Boundary) -> list[int]:
        # A spot seen once is known by its lives; any other by how far on the walk meets it again.
        twice = walk * 2
        return [
            -lives[spot] if sightings[spot] == 1 else twice.index(spot, n + 1) - n
            for n, spot in enumerate(walk)
        ]

    def least(walk: Boundary) -> tuple[list[int], Boundary]:
        marks = pattern(walk)
        return min((marks[n:] + marks[:n], walk[n:] + walk[:n]) for n in range(len(walk)))

    def patterns(region: list[tuple[list[int], Boundary]]) -> list[list[int]]:
        return [marks for marks, _ in region]

    ordered = [
        min((sorted(least(walk[::way]) for walk in region) for way in (1, -1)), key=patterns)
        for region in regions
    ]
    names: dict[str, int] = {}
    return tuple(
        tuple(
            tuple(-lives[s] if sightings[s] == 1 else names.setdefault(s, len(names)) for s in walk)
            for _, walk in region
        )
        for region in sorted(ordered, key=patterns)
    )


def write(regions: Iterable[Region], lives: Lives) -> str:
    return " | ".join(
        ", ".join(" ".join(f"{spot}{lives[spot]}" for spot in walk) for walk in region)
        for region in regions
    )


def read(text: str) -> tuple[list[list[Boundary]], dict[str, int]]:
    lives: dict[str, int] = {}

    def read_spot(word: str) -> str:
        if not re.fullmatch(r"[a-z]+[0-3]", word):
            raise BoardError(
                f"{shorten(word)!r} is no spot. Write its letter and its lives, from 0 to 3: a2."
            )
        if lives.setdefault(word[:-1], int(word[-1])) != int(word[-1]):
            raise BoardError(f"Spot {word[:-1]} is given two different numbers of lives.")
        return word[:-1]

    regions = [
        [tuple(map(read_spot, walk.split())) for walk in region.split(",")]
        for region in re.split(r"[|\n]", text.lower())
    ]
    for spot in filter(lives.get, lives):
        _check_spot(spot, lives[spot], regions)
    return regions, lives


def _check_spot(spot: str, lives: int, regions: list[list[Boundary]]) -> None:
    walks = [walk for region in regions for walk in region if spot in walk]
    if lives == 3 and walks != [(spot,)]:
        raise BoardError(f"Spot {spot} has 3 lives, so it has no curve and must stand alone.")
    if sum(walk.count(spot) for walk in walks) > max(1, 3 - lives):
        raise BoardError(f"Spot {spot} is met more often than it has curve ends.")
    if any(sum(spot in walk for walk in region) > 1 for region in regions):
        raise BoardError(f"Spot {spot} is on two boundaries of one region, which makes them one.")
