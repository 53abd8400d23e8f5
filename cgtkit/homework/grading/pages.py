"""The pages that grading writes: each student's feedback, the written answers, the class report."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from statistics import mean, median
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from cgtkit import notation
from cgtkit.errors import InputError
from cgtkit.homework.classlist.spreadsheets import plain
from cgtkit.homework.grading.results import Answer, Result
from cgtkit.homework.manifest import Manifest, RecordedProblem
from cgtkit.homework.writers.prose import MATHS, set_maths
from cgtkit.scene.svg import to_svg

REPORT, WRITTEN = "instructor/report.html", "instructor/written.html"
MISTAKES_SHOWN = 3
_FIGURE = Markup('<span class="figure">{}<br>{}</span>')
_FORMULA = Markup(
    '<img src="data:image/svg+xml;base64,{}" alt="{}" '
    'style="width: {:.2f}em; vertical-align: {:.2f}em; font-size: 1.15em">'
)


class Summary(NamedTuple):
    """How the class did on one problem."""

    example: Answer
    marked: int
    mean: float
    full: int
    blank: int
    mistakes: list[tuple[str, int]]


def feedback(result: Result, manifest: Manifest) -> bytes | None:
    """A student's page, if there is anything to tell them."""
    if result.total is None and not result.comment:
        return None
    return _page("feedback", sheet=manifest.title or manifest.sheet, result=result)


def for_the_instructor(results: list[Result], manifest: Manifest) -> Iterator[tuple[str, bytes]]:
    """Each page, with its place in the worksheet's folder."""
    sheet = manifest.title or manifest.sheet
    by_problem: dict[int, list[tuple[Result, Answer]]] = {}
    for result in results:
        for answer in result.answers:
            by_problem.setdefault(answer.number, []).append((result, answer))
    summaries = [_summary([answer for _, answer in pairs]) for pairs in by_problem.values()]
    totals = [result.total for result in results if result.total is not None]
    middle = (mean(totals), median(totals)) if totals else None
    yield (
        REPORT,
        _page(
            "report", sheet=sheet, results=results, problems=summaries, totals=totals, middle=middle
        ),
    )
    written = {n: pairs for n, pairs in by_problem.items() if pairs[0][1].problem.written}
    if written:
        yield WRITTEN, _page("written", sheet=sheet, problems=written)


def _summary(answers: list[Answer]) -> Summary:
    marked = [answer for answer in answers if answer.points is not None]
    points = [answer.points or 0 for answer in marked]
    mistakes = Counter(answer.marked.mistake for answer in marked if answer.marked.mistake)
    return Summary(
        answers[0],
        len(marked),
        mean(points or [0]),
        full=sum((answer.points or 0) >= answer.problem.points for answer in marked),
        blank=sum(answer.marked.is_blank for answer in marked),
        mistakes=mistakes.most_common(MISTAKES_SHOWN),
    )


def _page(name: str, **data: object) -> bytes:
    return _templates().get_template(f"{name}.html").render(data).encode(errors="replace")


@cache
def _templates() -> jinja2.Environment:
    # Escaping keeps whatever students typed, and their names, as plain text.
    loader = jinja2.PackageLoader("cgtkit.homework.grading")
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    templates.filters |= {"plain": plain, "picture": _picture, "maths": _with_maths}
    return templates


def _with_maths(text: str) -> Markup:
    """Set the maths in an instructor's text. What cannot be set stays as it was typed."""
    pieces, done = [], 0
    for match in MATHS.finditer(text):
        latex = " ".join((match["maths"] or match["display"]).split())
        if maths := set_maths(latex):
            source = b64encode(maths["svg"].encode()).decode()
            picture = _FORMULA.format(source, latex, maths["width"], -maths["depth"])
            pieces += [text[done : match.start()], picture]
            done = match.end()
    return Markup().join([*pieces, text[done:]])


def _picture(problem: RecordedProblem) -> str:
    if problem.figures is None:
        return _drawn(problem.position)
    return Markup().join(_FIGURE.format(Markup(svg), caption) for svg, caption in problem.figures)


@lru_cache(maxsize=1000)
def _drawn(position: str) -> str:
    """A position whose ruleset is not known here is shown as text."""
    with suppress(InputError):
        return Markup(to_svg(notation.parse(position).draw())) if position else ""
    return position
