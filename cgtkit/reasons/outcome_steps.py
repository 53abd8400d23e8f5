"""The steps towards an outcome class. Each holds its claim as data, and can put it into words."""

from dataclasses import dataclass

from cgtkit.games import Game, Move
from cgtkit.reasons.steps import MAX_LISTED, Figure, Step, after, how_many_shown
from cgtkit.values import Outcome, Player


@dataclass(frozen=True)
class Difference(Step):
    """Two games are compared by playing their difference."""

    difference: Game

    @property
    def text(self) -> str:
        return (
            "Play the difference G − H. G ≥ H means that Right cannot win it by starting, and "
            "G ≤ H means that Left cannot."
        )

    @property
    def figures(self) -> list[Figure]:
        return [Figure(self.difference.draw(), "G − H")]


@dataclass(frozen=True)
class WinningStart(Step):
    """The player, moving first, wins by this move."""

    player: Player
    move: Move

    @property
    def text(self) -> str:
        opponent = self.player.opponent
        is_stuck = self.move.result.is_over(opponent)
        then = f"{opponent} has no move" if is_stuck else f"every move that {opponent} has loses"
        return f"If {self.player} starts, {self.player} wins by playing {self.move}: then {then}."

    @property
    def figures(self) -> list[Figure]:
        return [after([(self.player, self.move)], f"after {self.move}")]


@dataclass(frozen=True)
class LosingStart(Step):
    """The player, moving first, loses: here is each move with a winning reply to it."""

    player: Player
    replies: tuple[tuple[Move, Move], ...]

    @property
    def text(self) -> str:
        why = f"{self.player.opponent} has a winning reply to every move"
        why = why if self.replies else "there is no move to make"
        shown = how_many_shown(len(self.replies))
        return f"If {self.player} starts, {self.player} loses: {why}.{shown}"

    @property
    def figures(self) -> list[Figure]:
        return [
            after([(self.player, move), (self.player.opponent, reply)], f"{move}, then {reply}")
            for move, reply in self.replies[:MAX_LISTED]
        ]


@dataclass(frozen=True)
class Verdict(Step):
    """The outcome class, and with `is_difference` what it says of G and H."""

    outcome: Outcome
    is_difference: bool = False

    @property
    def text(self) -> str:
        if not self.is_difference:
            return f"So {self.outcome.meaning}: the outcome class is {self.outcome}."
        result = {
            "L": "G ≥ H holds and G ≤ H does not: G > H",
            "R": "G ≤ H holds and G ≥ H does not: G < H",
            "P": "both G ≥ H and G ≤ H hold: G = H",
            "N": "neither G ≥ H nor G ≤ H holds: G ‖ H, they are confused",
        }[self.outcome]
        return f"In G − H, {self.outcome.meaning}. So {result}."
