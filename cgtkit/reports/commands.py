"""Carrying out the commands of an MCGS file, and checking the results that it expects."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from cgtkit.errors import InputError, Unsolved
from cgtkit.games import Sum
from cgtkit.notation import mcgs
from cgtkit.runtime.limits import DEFAULT_TIMEOUT, time_limit
from cgtkit.solver import answers
from cgtkit.values import Left, Player, Right
from cgtkit.words import shorten


@dataclass
class Answer:
    """The result of one MCGS command."""

    line: int
    position: str
    command: str
    result: str | None
    expected: str | None
    status: str
    """solved, passed, failed, unsolved or skipped."""
    words: str

    @property
    def is_good(self) -> bool:
        return self.status in ("solved", "passed")

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        verdict = {"passed": " (as expected)", "failed": f" (FAILED: expected {self.expected})"}
        subject = f"{shorten(self.position, 100)}: " if self.position else ""
        return f"line {self.line}: {subject}{self.words}{verdict.get(self.status, '')}"


def answer_to(case: mcgs.Case, command: mcgs.Command, timeout: float | None) -> Answer:
    name, expected = f"{command.kind} {command.player}".strip(), command.expected
    if case.unsupported:
        return Answer(
            case.line, "", name, None, expected, "skipped", f"skipped: {case.unsupported}"
        )
    position = repr(case.game)
    try:
        with time_limit(timeout or DEFAULT_TIMEOUT):
            result, words = _carry_out(case, command)
    except Unsolved as error:
        return Answer(case.line, position, name, None, expected, "unsolved", str(error))
    except InputError as error:
        raise InputError(f"line {case.line}: {error}") from None
    status = "solved" if expected is None else "passed" if result == expected else "failed"
    return Answer(case.line, position, name, result, expected, status, words)


def _carry_out(case: mcgs.Case, command: mcgs.Command) -> tuple[str, str]:
    """A command's result as MCGS spells it, and in words."""
    game, player = case.game, Right if command.player == "W" else Left
    if command.kind == "wins":
        wins = answers.wins(game, player)
        return "win" if wins else "loss", f"{player} {'wins' if wins else 'loses'} moving first"
    if command.kind == "thermograph":
        graph = answers.value(game).thermograph
        walls = mcgs.walls_text(graph.left.corners, graph.right.corners)
        return walls, f"thermograph {walls}"
    if command.player == "N":
        grundy = answers.grundy(game)
        if command.kind == "grundy":
            return str(grundy), f"the Grundy value is {grundy}"
    moves = " ".join(sorted(set(_winning_moves(case, player)))) or "None"
    return moves, f"winning moves for {player}: {moves}"


def _winning_moves(case: mcgs.Case, player: Player) -> Iterator[str]:
    games = [summand.game for summand in case.summands]
    for index, summand in enumerate(case.summands):
        for name, result in summand.named_moves(player):
            if not answers.wins(Sum(*games[:index], result, *games[index + 1 :]), player.opponent):
                yield f"{index}:{name}" if len(games) > 1 else name
