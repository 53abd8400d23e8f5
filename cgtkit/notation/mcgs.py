"""The input language of MCGS, the solver of Folkersen, Müller and Du: sums and commands."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from cgtkit.errors import InputError, ParseError
from cgtkit.games import Form, Game, Sum
from cgtkit.notation.mcgs_games import Summand, read_section, read_summand
from cgtkit.values.short.thermograph import Wall
from cgtkit.words import shorten

MAX_LENGTH = 20_000_000

_ITEM = re.compile(
    r"""\s*(?: (?P<comment>/\*.*?\*/) | \[(?P<section>[^\[\]]*)\] | \{(?P<commands>[^{}]*)\}
    | \((?P<bracketed>[^()\[\]{}]*)\) | (?P<word>(?!/\*)[^\s()\[\]{}]+) ) (?=\s|$)""",
    re.VERBOSE | re.DOTALL,
)
_FRACTION = r"-?\d{1,100}(?:\s*/\s*[1-9]\d{0,100})?"
_POINT = rf"\(\s*({_FRACTION})\s*[, ]\s*({_FRACTION})\s*\)"
_WALL = rf"(?: ?{_POINT})+"
_COMMANDS = {
    "wins": r"(?P<player>[BW])(?: (?P<expected>win|loss))?",
    "grundy": r"(?P<player>N)(?: (?P<expected>\d{1,100}))?",
    "winning moves": r"winning moves (?P<player>[BWN])(?: (?P<expected>.+))?",
    "thermograph": rf"thermograph(?P<player>)(?: (?P<expected>L:{_WALL} R:{_WALL}))?",
}


@dataclass(frozen=True)
class Command:
    kind: str
    player: str
    expected: str | None
    """The result that the file expects, spelled as we spell our own."""


@dataclass(frozen=True)
class Case:
    line: int
    summands: tuple[Summand, ...]
    commands: tuple[Command, ...]
    unsupported: str = ""
    """Why this sum cannot be played here, if it uses a ruleset that the kit does not have."""

    @property
    def game(self) -> Game:
        games = [summand.game for summand in self.summands] or [Form.of(0)]
        return games[0] if len(games) == 1 else Sum(*games)


def is_mcgs(text: str) -> bool:
    return bool(re.match(r"\s*(\[\s*[a-z][\w\s]*\]|\{\s*version\b|/\*)", text))


def read_cases(text: str) -> list[Case]:
    """Each sum with the block of commands that follows it. A last sum may have none."""
    if len(text) > MAX_LENGTH:
        raise ParseError(f"This text has {len(text):,} characters. The limit is {MAX_LENGTH:,}.")
    cases, summands, section, unsupported = [], [], None, ""
    line, counted = 1, 0
    for kind, body, index in _items(text):
        line, counted = line + text.count("\n", counted, index), index
        try:
            if kind == "section":
                section = read_section(body)
            elif kind in ("word", "bracketed"):
                if section is None:
                    raise InputError("Expected a ruleset, such as [clobber], before this game.")
                summands.append(read_summand(section, body))
            elif kind == "commands" and not re.fullmatch(r"\s*version\s+[\d.]+\s*", body):
                cases.append(Case(line, tuple(summands), _commands(body), unsupported))
                summands, unsupported = [], ""
        except NotImplementedError as error:
            unsupported = str(error)
        except InputError as error:
            raise ParseError(str(error), text, index) from None
    cases.append(Case(line, tuple(summands), (), unsupported))
    return [case for case in cases if case.summands or case.commands or case.unsupported]


def _items(text: str) -> Iterator[tuple[str, str, int]]:
    index, end = 0, len(text.rstrip())
    while index < end:
        match = _ITEM.match(text, index)
        if not match:
            raise ParseError(
                "Expected [a ruleset], a game, {commands} or /* a comment */ here, closed and "
                "with spaces round it.",
                text,
                len(text) - len(text[index:].lstrip()),
            )
        kind = str(match.lastgroup)
        yield kind, match[kind], match.start(kind)
        index = match.end()


def _commands(block: str) -> tuple[Command, ...]:
    # The points of a thermograph hold commas too, inside round brackets.
    texts = re.split(r",(?![^()]{0,300}\))", block) if block.strip() else []
    return tuple(_command(" ".join(text.split())) for text in texts)


def _command(text: str) -> Command:
    for kind, pattern in _COMMANDS.items():
        if match := re.fullmatch(pattern, text):
            expected = match["expected"]
            return Command(kind, match["player"], expected and _tidied(kind, expected))
    raise InputError(
        f"{shorten(text)!r} is not a command. Expected B, W, N, winning moves B or thermograph."
    )


def _tidied(kind: str, expected: str) -> str:
    if kind == "thermograph":
        left, right = (
            [(Fraction(t.replace(" ", "")), Fraction(x.replace(" ", ""))) for x, t in points]
            for points in (re.findall(_POINT, wall) for wall in expected.split("R:"))
        )
        if any(low[0] >= high[0] for wall in (left, right) for low, high in pairwise(wall)):
            raise InputError("Expected the points of each wall in order of rising temperature.")
        return walls_text(left, right)
    return str(int(expected)) if kind == "grundy" else " ".join(sorted(set(expected.split())))


def walls_text(*walls: Sequence[tuple[Fraction, Fraction]]) -> str:
    """Two walls, each given as (temperature, stop) pairs, as MCGS writes them."""
    left, right = (
        " ".join(f"({x}, {t})" for t, x in Wall.through(list(wall)).corners) for wall in walls
    )
    return f"L: {left} R: {right}"
