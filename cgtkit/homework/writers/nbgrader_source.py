"""A sheet as a source notebook for nbgrader, which hides its solutions and tests by itself."""

from collections.abc import Iterator

from cgtkit.homework.sheets import Problem, Sheet
from cgtkit.homework.student.answering import seal
from cgtkit.homework.writers import notebook
from cgtkit.homework.writers.notebook import Cell, code, quoted

_HOW = (
    "Run the next cell first. Type each answer between the quotation marks, and delete the line "
    "`raise NotImplementedError()`. The cell after it shows how your answer was read."
)


def write_nbgrader_source(sheet: Sheet) -> bytes:
    cells = [notebook.introduction(sheet, False, _HOW), notebook.set_up(sheet, is_checked=False)]
    cells[1] = _marked(cells[1], "set-up")
    for problem, statement in notebook.statements(sheet, offers_clicks=False):
        cells += [statement, *_work(problem, sheet.label(problem))]
    return notebook.as_file(cells)


def _marked(cell: Cell, id: str, solution: bool = False, points: float | None = None) -> Cell:
    marks = {"schema_version": 3, "grade_id": id, "solution": solution, "locked": not solution}
    marks |= {"grade": points is not None, "task": False}
    marks |= {} if points is None else {"points": points}
    return cell | {"metadata": cell["metadata"] | {"nbgrader": marks}}


def _between(marker: str, text: str) -> str:
    return f"### BEGIN {marker}\n{text.strip(chr(10))}\n### END {marker}"


def _work(problem: Problem, label: str) -> Iterator[Cell]:
    name, given = f"q{problem.number}", problem.settings
    if problem.is_program:
        start, answer = problem.starter + "\n\n", problem.answer()
        shown, hidden = given.tests.strip("\n"), given.hidden_tests
    elif problem.kind.is_written:
        source = _between("SOLUTION", problem.answer())
        cell = {"cell_type": "markdown", "metadata": {}, "source": source}
        yield _marked(cell, name, solution=True, points=given.points)
        return
    else:
        start = f"{name} = {quoted(notebook.empty_form(problem))}"
        answer = f"{name} = {quoted(problem.answer())}"
        shown = f'print(answer("{label}", {name}, clicks=False))'
        # nbgrader takes a test cell's last value as its part marks.
        sealed = seal([blank.record() for blank in problem.blanks])
        hidden = f'answer.points({name}, {given.points:g}, "{sealed}")'
    yield _marked(code(f"{start}\n{_between('SOLUTION', answer)}"), name, solution=True)
    tests = code(f"{shown}\n{_between('HIDDEN TESTS', hidden)}")
    yield _marked(tests, f"{name}-tests", points=given.points)
