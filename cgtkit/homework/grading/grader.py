"""Grading a worksheet: from what was handed in to grades, a gradebook and feedback."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from tqdm.auto import tqdm

from cgtkit import files
from cgtkit.errors import WorksheetError
from cgtkit.homework.grading import pages
from cgtkit.homework.grading.gradebook import filled_gradebook
from cgtkit.homework.grading.ledger import Ledger, load_ledger
from cgtkit.homework.grading.results import Result, result_of
from cgtkit.homework.grading.submissions import read_submissions
from cgtkit.homework.grading.table import table_of
from cgtkit.homework.grading.tracing import Traced, trace
from cgtkit.homework.manifest import Manifest, load_manifest
from cgtkit.words import shorten


@dataclass(frozen=True, repr=False)
class Graded:
    results: list[Result]
    remarks: list[str]
    """What was written, and what the instructor should look into."""

    def __repr__(self) -> str:
        flagged = [f"{r.id}: {'; '.join(r.flags)}" for r in self.results if r.flags]
        return "\n".join([*flagged, *self.remarks])


def grade(
    folder: Path,
    submissions: Path,
    out: Path,
    *,
    gradebook: Path | None = None,
    columns: Mapping[str, str] | None = None,
    void: Collection[int] = (),
    unvoid: Collection[int] = (),
) -> Graded:
    manifest, ledger = load_manifest(folder), load_ledger(folder)
    _check(manifest, folder, out, [*void, *unvoid])
    ledger.void = sorted({*ledger.void, *void} - {*unvoid})
    remarks = _take_edits(ledger, folder, out)
    handed_in = list(tqdm(read_submissions(submissions), "Reading", leave=False, disable=None))
    students, strays = trace(manifest, handed_in)
    for id in (id for id, edits in ledger.edits.items() if edits and id not in students):
        students[id] = Traced("", next(iter(manifest.copies)), flags=["the file is gone"])
    results = [
        result_of(id, student, manifest, ledger.edits.get(id, {}), ledger.void)
        for id, student in tqdm(students.items(), "Marking", leave=False, disable=None)
    ]
    remarks += _renumbered(results, ledger.void)
    remarks += _vanished(results, ledger, submissions)
    made = {out: table_of(results, ledger)}
    made |= {folder / place: data for place, data in pages.pages(results, manifest)}
    if gradebook:
        filled = out.with_name(f"{gradebook.stem}-filled{gradebook.suffix}")
        made[filled], found = filled_gradebook(gradebook, results, manifest, columns or {})
        remarks += [*found, f"Upload {filled}."]
    ledger.last_table = str(out.absolute())
    kept = _write(made, ledger, folder)
    strays = [f"Traced to no student: {stray}" for stray in strays]
    return Graded(results, [*strays, *_summary(results, folder, out), *remarks, *kept])


def _check(manifest: Manifest, folder: Path, out: Path, numbers: list[int]) -> None:
    if manifest.mode == "quiz":
        raise WorksheetError(f"{folder} holds a quiz, which is on paper. Mark it with its keys.")
    if out.is_dir() or out.suffix.lower() in (".xlsx", ".xls"):
        raise WorksheetError(f"The table of grades is a CSV file, so it cannot be {out}.")
    count = max(len(copy.problems) for copy in manifest.copies.values())
    for number in numbers:
        if number not in range(1, count + 1):
            raise WorksheetError(f"There is no problem {number}: they go from 1 to {count}.")


def _take_edits(ledger: Ledger, folder: Path, out: Path) -> list[str]:
    """From the table that is to be replaced, and first from the last one, if that is another."""
    remarks, last = [], Path(ledger.last_table)
    if last.is_file() and last != out.absolute():
        try:
            remarks += ledger.take_edits(last, folder)
        except WorksheetError as error:
            remarks.append(f"Not all your marks could be taken from the last table. {error}")
    return remarks + ledger.take_edits(out, folder)


def _renumbered(results: list[Result], void: Collection[int]) -> Iterator[str]:
    """Columns and voids go by number, and a rebuild may have given a number to another problem."""
    kinds: dict[int, dict[str, str]] = {}
    for answer in (answer for result in results if result.has_work for answer in result.answers):
        kinds.setdefault(answer.number, {})[answer.problem.title] = answer.problem.type
    for number, types in kinds.items():
        if len(types) > 1:
            clash = f"Problem {number} is {' on some sheets and '.join(types)} on others"
            if number in void and len(set(types.values())) > 1:
                raise WorksheetError(
                    f"{clash}, so it cannot be voided. Grade with --unvoid {number}, and type "
                    "marks over those that should not count."
                )
            yield f"Warning: {clash}."


def _vanished(results: list[Result], ledger: Ledger, submissions: Path) -> list[str]:
    """Grading a late notebook by itself would quietly take everyone else's score away."""
    scored = {id for rows in ledger.tables.values() for id in rows if rows[id].get("score")}
    ids = [result.id for result in results if result.score is None and result.id in scored]
    warning = (
        f"Warning: {submissions} has no work from {shorten(', '.join(ids))}, who had a score "
        "before and now have none. Put late notebooks in one folder with the rest, and grade that."
    )
    return [warning] if ids else []


def _write(made: dict[Path, bytes], ledger: Ledger, folder: Path) -> list[str]:
    """Write each file, except over one that has been edited. The marks are saved first."""
    kept = [path for path in made if files.is_edited(path, ledger.known)]
    ledger.known += map(files.fingerprint, made.values())
    ledger.save(folder)
    for path in (path for path in made if path not in kept):
        try:
            files.write_whole(path, made[path])
        except OSError as error:
            raise WorksheetError(
                f"Cannot write {path}: {error.strerror}. If a spreadsheet has it open, close it."
            ) from None
    return list(map(files.note_of_kept, kept))


def _summary(results: list[Result], folder: Path, out: Path) -> list[str]:
    marked = sum(result.total is not None for result in results)
    lines = [
        f"Marked {marked} of {len(results)}, and wrote {out}.",
        f"The class report is {folder / pages.REPORT}, and feedback is in {folder / 'feedback'}.",
    ]
    if waiting := sum(len(result.unmarked) for result in results):
        lines.append(
            f"Written answers to mark: {waiting}, in {folder / pages.WRITTEN}. The totals lack "
            f"them until you type the marks into {out} and grade again."
        )
    return lines
