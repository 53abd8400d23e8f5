"""Filling one column of the instructor's own gradebook export."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from cgtkit.errors import WorksheetError
from cgtkit.homework.classlist import roster
from cgtkit.homework.classlist.roster import Entry, name_words, slug
from cgtkit.homework.classlist.spreadsheets import Table, number_in, plain
from cgtkit.homework.grading.results import Result
from cgtkit.homework.manifest import Manifest
from cgtkit.words import suggestion

# How Canvas, Blackboard and Moodle title an assignment's column.
_ASSIGNMENT = re.compile(
    r"(?P<canvas>.+) \(\d+\)"
    r"|(?P<blackboard>.+) \[Total Pts: (?:up to )?(?P<points>[\d.,]+).*\] ?\|\d+"
    r"|[^:]+: (?P<moodle>.+) \(\w+\)"
)


def filled_gradebook(
    path: Path, results: list[Result], sheet: Manifest, columns: Mapping[str, str]
) -> tuple[bytes, list[str]]:
    """The export with each student's total in it, and what the instructor should know of that."""
    names = {role: title for role, title in columns.items() if role != "grade"}
    table = roster.class_table(path, names)
    if table is None:
        raise WorksheetError(
            f"{path} has no header with a column of names. Say which: --column name=TITLE."
        )
    entries, changes, remarks = roster.entries_of(path, table, names), {}, []
    column = _grade_column(path, table, entries, sheet, columns.get("grade", ""))
    namesakes = Counter(name_words(result.name) for result in results)
    for result in (result for result in results if result.total is not None):
        if entry := _entry_for(result, entries, namesakes[name_words(result.name)] > 1):
            changes[entry.row.line, column] = result.total or 0
        else:
            remarks.append(f"{result.id} has no row of their own in {path}, so has no grade there.")
    ours = max((r.most("total") for r in results), default=0)
    theirs = _points_possible(table, column)
    if theirs is not None and abs(theirs - ours) > 0.01:
        remarks.append(
            f"{table.header[column]} is out of {plain(theirs)} in {path}, "
            f"but the grades are out of {plain(ours)}."
        )
    return table.filled(changes), remarks


def _title(heading: str) -> str:
    match = _ASSIGNMENT.fullmatch(heading)
    title = match["canvas"] or match["blackboard"] or match["moodle"] if match else heading
    return slug(title).replace("-", "")


def _grade_column(
    path: Path, table: Table, entries: list[Entry], sheet: Manifest, title: str
) -> int:
    header, titles = table.header, list(map(_title, table.header))
    assignments = [n for n, heading in enumerate(header) if _ASSIGNMENT.fullmatch(heading)]

    def titled(wanted: str) -> list[int]:
        return [n for n, found in enumerate(titles) if found == _title(wanted)]

    def is_empty(column: int) -> bool:
        return all(number_in(entry.row.cell(column)) is None for entry in entries)

    if title:
        choices = [[n for n, heading in enumerate(header) if heading == title], titled(title)]
    else:
        # Even the only assignment in an export may be another one, whose grades must stay.
        choices = [titled(name) for name in (sheet.sheet, sheet.title, "Grade") if _title(name)]
        if all(map(is_empty, assignments)):
            choices.append(assignments)
    for choice in choices:
        if len(choice) == 1:
            return choice[0]
    listed, wanted = [header[n] for n in assignments] or header, title or sheet.title or sheet.sheet
    raise WorksheetError(
        f"{path} has no one column called {wanted!r}.{suggestion(wanted, listed)} "
        f'Choose with --column "TITLE" among: {"; ".join(listed[:30])}.'
    )


def _entry_for(result: Result, entries: list[Entry], has_namesake: bool) -> Entry | None:
    """By ID if the export has it in any form, and else by a name that only one student has."""
    id, words = result.id.casefold(), name_words(result.name)
    found = [entry for entry in entries if id in map(str.casefold, entry.ids)]
    found = found or [e for e in entries if e.ids and e.ids[0].lstrip("0") == id.lstrip("0")]
    if not found and not has_namesake:
        found = [entry for entry in entries if name_words(entry.name) == words]
    return found[0] if len(found) == 1 else None


def _points_possible(table: Table, column: int) -> float | None:
    match = _ASSIGNMENT.fullmatch(table.header[column])
    if match and match["points"]:
        return number_in(match["points"])
    if "Maximum Grade" in table.header and table.rows:
        return number_in(table.rows[0].cell(table.header.index("Maximum Grade")))
    row = next((row for row in table.rows if "Points Possible" in row.cells[:2]), None)
    return number_in(row.cell(column)) if row else None
