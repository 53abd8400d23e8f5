"""The table of grades, with a row for each student."""

import json

from cgtkit import files
from cgtkit.homework.classlist.spreadsheets import plain, to_csv
from cgtkit.homework.grading.ledger import Cells, Ledger
from cgtkit.homework.grading.results import Result


def _cells(result: Result) -> Cells:
    def text(number: float | None) -> str:
        return "" if number is None else plain(number)

    cells = {column: edit.text for column, edit in result.edits.items()}
    cells |= {"id": result.id, "name": result.name, "flags": "; ".join(result.flags)}
    cells |= {"score": text(result.score), "out_of": text(result.out_of(written=False))}
    cells |= {"total": text(result.total), "written_out_of": text(result.out_of(written=True))}
    cells |= {f"{name} answer": plain(result.most(name)) for name in ("score", "total")}
    cells["written"] = " ".join(f"q{a.number}" for a in result.answers if a.problem.written)
    for answer in result.answers:
        cells[f"q{answer.number}"] = "void" if answer.is_void else text(answer.points)
        cells[f"q{answer.number} answer"] = answer.fingerprint
    return cells


def table_of(results: list[Result], ledger: Ledger) -> bytes:
    """The table of grades. The ledger notes what it holds."""
    rows = {result.id: _cells(result) for result in results}
    version = "v" + files.fingerprint(json.dumps(rows).encode())[:8]
    ledger.tables[version] = rows
    titles = {name: name for name in ("id", "name", "score", "out_of", "flags")}
    answers = [answer for result in results for answer in result.answers]
    for answer in answers:
        column = f"q{answer.number}"
        titles[column] = f"{column}_written" if answer.problem.written else column
    ends = ["total", "comment"]
    if any(answer.problem.written for answer in answers):
        ends.insert(0, "written_out_of")
    own = [column for result in results for column in result.edits]
    titles |= {name: titles.get(name, name) for name in [*ends, *own]}
    body = ([*(cells.get(name, "") for name in titles), version] for cells in rows.values())
    return to_csv([[*titles.values(), "version"], *body])
