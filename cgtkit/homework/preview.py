"""A look at a spec before it is built: some variants of each problem, and the spread of answers."""

from collections.abc import Iterator
from dataclasses import dataclass

from cgtkit.homework.building import warnings_about
from cgtkit.homework.sheets import Problem, solved
from cgtkit.homework.spec import Spec
from cgtkit.homework.variants import Pool, pools_of
from cgtkit.reasons.explanation import as_html, images, row_html
from cgtkit.words import shorten

ANSWERS_SHOWN = 6


@dataclass(frozen=True)
class Preview:
    pools: list[Pool]
    samples: list[list[Problem]]
    warnings: list[str]

    @classmethod
    def of(cls, spec: Spec, count: int = 3, seed: str = "preview") -> "Preview":
        pools, samples = pools_of(spec, seed), []
        for number, pool in enumerate(pools, 1):
            drawn = list(dict.fromkeys(pool.draw(str(n)) for n in range(10 * count)))[:count]
            samples.append([solved(number, pool.kind, question) for question in drawn])
        return cls(pools, samples, list(warnings_about(spec, pools, [])))

    def _sections(self) -> Iterator[tuple[str, list[str], list[Problem]]]:
        for pool, problems in zip(self.pools, self.samples, strict=True):
            first = problems[0]
            yield f"{first.number}. {first.title} ({first.worth})", _spread(pool), problems

    def __repr__(self) -> str:
        lines = []
        for heading, spread, problems in self._sections():
            lines += [heading, *(f"   {line}" for line in spread)]
            for problem in problems:
                games = [repr(game) for game in problem.question.games if not problem.formulas]
                lines.append(f"   - {' '.join([_asked(problem), *games])}")
                lines.append(f"     {_answer(problem)}")
            lines.append("")
        return "\n".join([*lines, *self.warnings]).strip()

    def _repr_html_(self) -> str:
        parts = [f"<p><b>{as_html(warning)}</b></p>" for warning in self.warnings]
        for heading, spread, problems in self._sections():
            parts.append(f"<h3>{as_html(heading)}</h3><p>{'<br>'.join(map(as_html, spread))}</p>")
            for problem in problems:
                parts.append(
                    '<div style="display:inline-block;vertical-align:top;max-width:19em;'
                    f'margin:0 1.5em 1em 0">{as_html(_asked(problem))}'
                    f"{row_html(images(problem.figures, 28))}"
                    f"<p><b>{as_html(_answer(problem))}</b></p></div>"
                )
        return "".join(parts)


def _asked(problem: Problem) -> str:
    text = shorten(" ".join(problem.settings.text.split()), 100)
    return " ".join(filter(None, [text, problem.prompt, *problem.formulas]))


def _answer(problem: Problem) -> str:
    return f"Answer: {problem.all_answers}" if problem.blanks else "Marked by the instructor."


def _spread(pool: Pool) -> list[str]:
    if pool.is_fixed:
        return ["The same for everyone."]
    efforts = [pool.efforts[question] for question in pool.chances]
    shares = sorted(pool.shares(pool.chances).items(), key=lambda pair: -pair[1])
    shown = [f"{shorten(guess, 24)} ({share:.0%})" for guess, share in shares[:ANSWERS_SHOWN]]
    more = f", and {len(shares) - len(shown)} more" if len(shares) > len(shown) else ""
    return [
        f"{len(efforts)} variants, with an effort of {min(efforts)} to {max(efforts)} positions.",
        f"Answers: {', '.join(shown)}{more}.",
    ]
