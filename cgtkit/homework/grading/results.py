"""One student's marks. Whatever is odd is flagged: there is never a silent zero."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from cgtkit import files
from cgtkit.homework.classlist.spreadsheets import number_in, plain
from cgtkit.homework.grading.calls import Call
from cgtkit.homework.grading.ledger import Edit
from cgtkit.homework.grading.submissions import Submission
from cgtkit.homework.grading.tracing import Traced
from cgtkit.homework.manifest import Manifest, RecordedProblem
from cgtkit.homework.marking.blanks import Blank
from cgtkit.homework.marking.marks import Marked, mark_blanks
from cgtkit.words import shorten

MOST_TRIES_READ = 20
NOTHING = Marked(0, "")


@dataclass
class Answer:
    number: int
    problem: RecordedProblem
    text: str = ""
    marked: Marked = NOTHING
    points: float | None = None
    """None if nothing was handed in, or if the instructor has yet to mark it."""
    flags: list[str] = field(default_factory=list)
    is_void: bool = False
    is_by_hand: bool = False

    @property
    def fingerprint(self) -> str:
        return files.fingerprint(self.text.encode(errors="replace"))[:8]


@dataclass
class Result:
    id: str
    name: str
    answers: list[Answer]
    notes: list[str]
    """The flags that are not about one problem."""
    has_work: bool = False
    edits: Mapping[str, Edit] = field(default_factory=dict)

    def counted(self, written: bool) -> list[Answer]:
        return [a for a in self.answers if a.problem.written == written and not a.is_void]

    def out_of(self, written: bool) -> float:
        return sum(answer.problem.points for answer in self.counted(written))

    @property
    def score(self) -> float | None:
        """For the problems that the grader marks. None, which is not 0, if there is no work."""
        points = [answer.points for answer in self.counted(written=False)]
        return self._edited("score", 0 if self.has_work and not points else _total(points))

    @property
    def total(self) -> float | None:
        written = [answer.points for answer in self.counted(written=True)]
        return self._edited("total", _total([self.score, *written]))

    @property
    def unmarked(self) -> list[Answer]:
        return [a for a in self.counted(written=True) if self.has_work and a.points is None]

    @property
    def comment(self) -> str:
        return self.edits["comment"].text if "comment" in self.edits else ""

    @property
    def flags(self) -> list[str]:
        live = [answer for answer in self.answers if not answer.is_void]
        own = [self._flag_for(name) for name in ("score", "total") if name in self.edits]
        return [*self.notes, *(f"q{a.number}: {flag}" for a in live for flag in a.flags), *own]

    def most(self, column: str) -> float:
        """The highest possible score, or total."""
        return self.out_of(written=False) + (self.out_of(written=True) if column == "total" else 0)

    def _flag_for(self, column: str) -> str:
        edit, most = self.edits[column], plain(self.most(column))
        if edit.answer not in ("", most):
            return f"{column}: set by you out of {edit.answer}, but it is now out of {most}"
        is_too_high = (number_in(edit.text) or 0) > self.most(column)
        return f"{column}: set by you" + (f", above its maximum of {most}" if is_too_high else "")

    def _edited(self, column: str, usual: float | None) -> float | None:
        return number_in(self.edits[column].text) if column in self.edits else usual


def _total(points: list[float | None]) -> float | None:
    known = [number for number in points if number is not None]
    return sum(known) if known else None


def mark(problem: RecordedProblem, text: str) -> Marked:
    """Mark what a student typed or clicked, which may be several lines. No text makes it raise."""
    if problem.written:
        return Marked(0, text.strip())
    return mark_blanks([Blank(**record) for record in problem.blanks], text, problem.points)


def result_of(
    id: str, student: Traced, manifest: Manifest, edits: Mapping[str, Edit], void: Collection[int]
) -> Result:
    tries = [_marked(id, student, manifest, tag, work) for tag, work in student.notebooks]
    if tries:
        best = max(range(len(tries)), key=lambda index: (_merit(tries[index]), index))
        result, names = tries[best], [work.name for _, work in student.notebooks]
        if len(tries) > 1:
            note = f"{len(names)} submissions ({', '.join(names)}): marked {names[best]}"
            if len({_written_work(one) for one in tries}) > 1:
                note += ", and their written answers differ"
            result.notes.insert(0, note)
    else:
        problems = enumerate(manifest.copies[student.tag].problems, 1)
        result = Result(id, student.name, [Answer(*pair) for pair in problems], list(student.flags))
    result.edits = edits
    for answer in result.answers:
        answer.is_void = answer.number in void
        if edit := edits.get(f"q{answer.number}"):
            _apply(edit, answer)
    return result


def _merit(result: Result) -> tuple[int, float, int]:
    answered = sum(not answer.marked.is_blank for answer in result.answers)
    return answered, result.score or 0, len(_written_work(result))


def _written_work(result: Result) -> str:
    return "\n".join(answer.text for answer in result.answers if answer.problem.written)


def _marked(id: str, student: Traced, manifest: Manifest, tag: str, work: Submission) -> Result:
    notes = list(student.flags)
    for other in sorted(set(work.answers) - {tag}):
        copy = manifest.copies.get(other)
        whose = f"another variant ({copy.student}'s)" if copy else "another worksheet"
        notes.append(f"has answers from {whose}, which were not marked")
    problems = enumerate(manifest.copies[tag].problems, 1)
    answers = [_answer(n, problem, work.answers[tag].get(n, [])) for n, problem in problems]
    return Result(id, student.name, answers, list(dict.fromkeys(notes)), has_work=True)


def _answer(number: int, problem: RecordedProblem, calls: list[Call]) -> Answer:
    """Mark the last try that can be read."""
    texts = [call.source if problem.type == "program" else call.text for call in calls]
    tries = [(text, mark(problem, text)) for text in dict.fromkeys(texts[::-1][:MOST_TRIES_READ])]
    tries = [(text, marked) for text, marked in tries if not marked.is_blank]
    if not tries:
        return Answer(
            number, problem, points=0, flags=["blank" if calls else "answer cell deleted"]
        )
    flags = [f"cannot read {shorten(t, 30)!r}: {shorten(m.fault, 90)}" for t, m in tries if m.fault]
    if len({marked.reading for _, marked in tries if marked.reading}) > 1:
        flags.append("two different answers: marked the last")
    text, marked = next((pair for pair in tries if pair[1].reading), tries[0])
    return Answer(number, problem, text, marked, None if problem.written else marked.points, flags)


def _apply(edit: Edit, answer: Answer) -> None:
    points = number_in(edit.text)
    assert points is not None
    answer.flags = []
    if answer.points is not None and not answer.problem.written:
        answer.flags.append(f"set by you (the grader gave {plain(answer.points)})")
    if edit.answer != answer.fingerprint:
        answer.flags.append("the answer has changed since you marked it")
    if not 0 <= points <= answer.problem.points:
        answer.flags.append(f"{plain(points)} is not between 0 and {plain(answer.problem.points)}")
    answer.points, answer.is_by_hand = points, True
