"""What the solver says of a position on the board."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from cgtkit.errors import Unsolved
from cgtkit.games import Game
from cgtkit.games.match import Match
from cgtkit.reasons.steps import listed, short
from cgtkit.runtime.jobs import thinking
from cgtkit.runtime.limits import check_time
from cgtkit.solver import answers
from cgtkit.solver.graph import DRAW, LOSS, WIN
from cgtkit.values import Left, Player, Right
from cgtkit.widgets.parts import terms_of

FINISH = ""
"""Stands among the sites for ending the turn where it is."""


def result(game: Game, player: Player) -> int:
    check_time()
    return {"win": WIN, "draw": DRAW, "loss": LOSS}[answers.result(game, player)]


@dataclass(frozen=True)
class Analysis:
    match: Match
    chosen: tuple[str, ...]
    lines: tuple[str, ...] = ()
    results: Mapping[str, int] = field(default_factory=dict)
    """For each site that may be clicked next, the best that the mover can then do."""
    values: tuple[str, ...] = ()
    """One for each board of a sum."""
    is_done: bool = False

    def saying(self, line: str) -> "Analysis":
        return replace(self, lines=(*self.lines, line))


def analyse(match: Match, chosen: tuple[str, ...]) -> Iterator[Analysis]:
    """Ever fuller analyses, the quickest findings first."""
    found = Analysis(match, chosen)
    stages = {
        _who_wins: "Who wins is too hard to work out.",
        _which_moves: "The moves are too hard to mark.",
        _worth: "What it is worth is too hard to work out.",
    }
    for stage, apology in stages.items():
        try:
            with thinking():
                found = stage(found)
        except Unsolved:
            check_time()
            found = found.saying(apology)
            if stage is _who_wins:
                break
        yield found
    yield replace(found, is_done=True)


def _who_wins(found: Analysis) -> Analysis:
    match = found.match
    if match.is_over:
        return found
    verb = {WIN: "wins", DRAW: "draws", LOSS: "loses"}[result(match.position, match.player)]
    return found.saying(f"{match.player}, to move, {verb} with best play.")


def _which_moves(found: Analysis) -> Analysis:
    game, player = found.match.position, found.match.player
    ceiling = result(game, player)

    # This follows clicks, not `moves`, which leaves out all but one route to the same position.
    def best(sites: tuple[str, ...]) -> int:
        if ceiling == LOSS:
            return LOSS
        check_time()
        onward, move, _ = game.choice(player, sites)
        so_far = -result(move.result, player.opponent) if move else LOSS
        for site in onward:
            if so_far < ceiling:
                so_far = max(so_far, best((*sites, site)))
        return so_far

    onward, move, _ = game.choice(player, found.chosen)
    results = {site: best((*found.chosen, site)) for site in onward}
    if move:
        results[FINISH] = -result(move.result, player.opponent)
    return replace(found, results=results)


def _worth(found: Analysis) -> Analysis:
    game, player = found.match.position, found.match.player
    if not found.match.is_over and (lead := answers.best_margin(game, player)):
        return found.saying(f"{Left if lead > 0 else Right} ends {abs(lead)} ahead.")
    if not game.is_short:
        return found
    terms, total = terms_of(game), short(answers.value(game))
    values = [answers.value(part) for part in (terms if len(terms) > 1 else game.parts())]
    working = f"{listed(values, ' + ')} = " if len(values) > 1 else ""
    found = found.saying(f"Value: {working}{total}")
    return replace(found, values=tuple(map(short, values))) if len(terms) > 1 else found
