"""All that can be found out about one game in the time allowed."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cgtkit.errors import Unsolved
from cgtkit.games import Game
from cgtkit.reasons.steps import listed
from cgtkit.runtime.limits import DEFAULT_TIMEOUT, time_limit
from cgtkit.solver import answers
from cgtkit.values import Outcome, Player, Value
from cgtkit.words import shorten

LATE = "not found in time (allow more with --timeout)"


VALUE_SECONDS = 10
"""Unless a timeout is given, a value gets this long: who wins is often known much sooner."""


@dataclass
class Report:
    """The value, the outcome and the winning moves. What ran out of time is None."""

    game: Game
    outcome: Outcome | None = None
    value: Value | None = None
    winning_moves: dict[Player, list[str]] | None = None

    @property
    def is_good(self) -> bool:
        return self.outcome is not None

    def as_json(self) -> dict[str, Any]:
        moves = self.winning_moves
        return {
            "position": repr(self.game),
            "value": None if self.value is None else str(self.value),
            "outcome": self.outcome,
            "winning_moves": moves and {str(player): names for player, names in moves.items()},
        }

    def __str__(self) -> str:
        lines = [
            f"position: {shorten(repr(self.game), 200)}",
            f"value: {LATE if self.value is None else repr(self.value)}",
            f"outcome: {f'{self.outcome} ({self.outcome.meaning})' if self.outcome else LATE}",
        ]
        for player in Player:
            moves = self.winning_moves and (listed(self.winning_moves[player]) or "none")
            lines.append(f"winning moves for {player}: {moves or LATE}")
        return "\n".join(lines)


@dataclass
class Results:
    """How a game that has no value goes for each starter. What ran out of time is None."""

    game: Game
    solutions: dict[Player, answers.Solution | None]

    @property
    def is_good(self) -> bool:
        return all(self.solutions.values())

    def as_json(self) -> dict[str, Any]:
        results = {
            str(player): s
            and {"result": s.result, "margin": s.margin, "line": list(map(str, s.line))}
            for player, s in self.solutions.items()
        }
        return {"position": repr(self.game), "results": results}

    def __str__(self) -> str:
        lines = (
            f"{p} moving first: {repr(s)[1:-1] if s else LATE}" for p, s in self.solutions.items()
        )
        return "\n".join([f"position: {shorten(repr(self.game), 200)}", *lines])


def report_on(game: Game, timeout: float | None) -> Report | Results:
    if not game.is_short:
        return Results(game, {player: _solution(game, player, timeout) for player in Player})
    report = Report(game)
    try:
        with time_limit(timeout or DEFAULT_TIMEOUT):
            report.outcome = answers.outcome(game)
            report.winning_moves = {
                player: list(map(str, answers.winning_moves(game, player))) for player in Player
            }
        with time_limit(timeout or VALUE_SECONDS):
            report.value = answers.value(game)
    except Unsolved:
        pass  # The report says which parts are missing.
    return report


def _solution(game: Game, player: Player, timeout: float | None) -> answers.Solution | None:
    with suppress(Unsolved), time_limit(timeout or DEFAULT_TIMEOUT):
        return answers.solve(game, player)
    return None
