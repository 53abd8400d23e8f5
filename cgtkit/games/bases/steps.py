"""The base for games in which one turn is made of several steps."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from cgtkit.errors import RulesetError
from cgtkit.games.game import Game
from cgtkit.games.moves import Choice, Move
from cgtkit.runtime.limits import check_time, current_watch, usual_limit, watched
from cgtkit.values import Player


class Step(NamedTuple):
    """One click of a turn, the position after it, and whether the turn ends there.

    A step that "must go on" is legal only if the turn can be finished. One that says "go on if
    able" earns another step, as in Dots and Boxes, and ends the turn only if there is none.

    >>> Step("a1", Nim(1), then="may go on").then
    'may go on'
    """

    site: str
    result: Any
    then: Literal["stop", "may go on", "go on if able", "must go on"] = "stop"


class InSteps(Game):
    """A game that gives `steps` instead of `moves`, so that it is played without listing its moves.

    >>> class Nibble(InSteps):
    ...     def __init__(self, counters):
    ...         self.counters = counters
    ...     def steps(self, player, made):
    ...         if self.counters and len(made) < 2:
    ...             yield Step("one", Nibble(self.counters - 1), then="may go on")
    >>> list(Nibble(5).moves(Left))
    [<move one>, <move one one>]
    """

    _is_named = False

    def steps(self, player: Player, made: tuple[str, ...]) -> Iterator[Step]:
        """Yield each step that may come next, after the sites that this turn has `made` so far.

        The steps may depend on how many sites were made and on the last, but not on the others.
        """
        raise RulesetError(f"{type(self).__name__} needs a method steps(self, player, made).")

    def moves(self, player: Player) -> Iterator[Move]:
        """Each whole turn. Where several orders of clicks reach the same step, only one goes on."""
        return self._turns(player, ())

    def _turns(self, player: Player, made: tuple[str, ...]) -> Iterator[Move]:
        seen: set[tuple[Step, int]] = set()
        stack = [(made, iter(self.steps(player, made)))]
        while stack:
            step = next(stack[-1][1], None)
            if step is None:
                stack.pop()
                continue
            sites = (*stack[-1][0], step.site)
            if step.then == "stop":
                yield Move(sites, step.result)
            elif (step, len(sites)) not in seen:
                check_time()
                seen.add((step, len(sites)))
                stack.append((sites, iter(step.result.steps(player, sites))))
                if _may_end(step, player, sites):
                    yield Move(sites, step.result)

    def open_steps(self, player: Player, made: tuple[str, ...]) -> list[Step]:
        """The next steps from which the turn can be finished."""
        with usual_limit():
            steps = watched(self.steps(player, made))
            return [step for step in steps if _is_open(step, player, made)]

    def is_over(self, player: Player) -> bool:
        if current_watch.get():  # Searches ask this at every position, and have a limit already.
            return super().is_over(player)
        with usual_limit():  # Finding even one whole turn can take a search.
            return super().is_over(player)

    def choice(self, player: Player, clicked: Sequence[str]) -> Choice:
        with usual_limit():
            last = self._step_clicked(player, tuple(clicked))
            if last is None:
                return Choice([], None, self)
            onward = last.result.open_steps(player, tuple(clicked)) if last.then != "stop" else []
            move = Move(clicked, last.result) if _may_end(last, player, tuple(clicked)) else None
        return Choice([step.site for step in onward], move, last.result)

    def _step_clicked(self, player: Player, clicked: tuple[str, ...]) -> Step | None:
        """The step that the last click makes, or None if any click is illegal."""
        last = Step("", self, "must go on")
        for count, site in enumerate(clicked):
            steps = last.result.steps(player, clicked[:count]) if last.then != "stop" else ()
            step = next((step for step in watched(steps) if step.site == site), None)
            if step is None:
                return None
            last = step
        return last


def _is_open(step: Step, player: Player, made: tuple[str, ...]) -> bool:
    return step.then != "must go on" or any(step.result._turns(player, (*made, step.site)))


def _may_end(step: Step, player: Player, made: tuple[str, ...]) -> bool:
    if step.then == "go on if able":
        onward = step.result.steps(player, made)
        return not any(_is_open(later, player, made) for later in onward)
    return step.then != "must go on"
