"""What `cgtkit solve` and the %cgt magic say about a text."""

import re
from collections.abc import Iterator

from cgtkit import notation
from cgtkit.errors import ParseError
from cgtkit.games import Game
from cgtkit.notation import mcgs
from cgtkit.reports.commands import Answer, answer_to
from cgtkit.reports.games import Report, Results, report_on


def reports(text: str, timeout: float | None = None) -> Iterator[Report | Results | Answer]:
    """Solve each game in a text: MCGS input, or else one expression to a line."""
    if not mcgs.is_mcgs(text):
        yield from (report_on(game, timeout) for game in expressions(text))
        return
    cases = mcgs.read_cases(text)
    if not cases:
        raise ParseError("There is no game in this text.")
    for case in cases:
        if case.unsupported and not case.commands:
            raise ParseError(f"{case.unsupported}.")
        if not case.commands:
            yield report_on(case.game, timeout)
        yield from (answer_to(case, command, timeout) for command in case.commands)


def expressions(text: str) -> list[Game]:
    """One game to a line. A line goes on while a bracket or a quote is open, or after a + or -."""
    games, start, depth = [], 0, 0
    # Comments are blanked, not removed, so that errors point at the right place.
    text = re.sub(
        r"""("[^"]*")|^[ \t]*(?:#|//).*""", lambda m: m[1] or " " * len(m[0]), text, flags=re.M
    )
    for mark in re.finditer(r""""[^"]*"|[({\[]|[)}\]]|[+-][ \t]*\n|\n|\Z""", text):
        depth += (mark[0] in ("(", "{", "[")) - (mark[0] in (")", "}", "]"))
        if (mark[0] == "\n" and depth <= 0) or not mark[0]:
            if (piece := text[start : mark.start()]).strip():
                try:
                    games.append(notation.parse(piece))
                except ParseError as error:
                    raise error.within(text, start) from None
            start, depth = mark.end(), 0
    return games or [notation.parse(text)]
