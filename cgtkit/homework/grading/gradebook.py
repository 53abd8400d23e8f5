"""Filling one column of the instructor's own gradebook export, and only where that is certain."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cgtkit import files
from cgtkit.errors import WorksheetError
from cgtkit.homework.classlist import roster
from cgtkit.homework.classlist.people import Student, pair_up, words_in
from cgtkit.homework.classlist.roster import Entry, plain_title
from cgtkit.homework.classlist.spreadsheets import Row, Table, Workbook, number_in, plain
from cgtkit.homework.grading.results import Result
from cgtkit.homework.manifest import Manifest
from cgtkit.words import counted, suggestion

# How Canvas, Blackboard, Brightspace and Moodle head an assignment's column.
_HEADINGS = (
    r"(?P<title>.+) \(\d+\)",
    r"(?P<title>.+) \[Total Pts: (?:up to )?(?P<points>[\d.,]+).*\] ?\|\d+",
    r"(?P<title>.+) Points Grade(?: <(?:.*MaxPoints:(?P<points>[\d.,]+))?.*>)?",
    r"(?:(?P<kind>[^:]+): )?(?P<title>.+) \((?P<shown>[^\d()]+)\)",
    r"(?P<kind>[^:]+): (?P<title>.+)",
)
_NOT_POINTS = {"percentage", "letter", "feedback", "prozent", "prozentwert", "note", "pourcentage"}
_NOT_HOMEWORK = {"quiz", "exam", "midterm", "final", "test", "attendance", "project", "total"}
_EMPTY = ("", "-", "Needs Grading", "In Progress")
# A grading worksheet from Moodle, in some of its languages.
_GRADE = ("grade", "bewertung", "note", "calificacion")
_MAXIMUM = ("maximumgrade", "bestwertung", "notemaximale", "calificacionmaxima")
# Beside the names and IDs, a course system wants these columns back.
_WANTED_BACK = ("Section", "Integration ID", "Root Account", roster.BRIGHTSPACE_END)


class Heading(NamedTuple):
    titles: set[tuple[str, ...]]
    """What the column may be called, with and without the course system's additions."""
    is_assignment: bool = False
    holds_points: bool = True
    most: float | None = None

    @classmethod
    def of(cls, text: str) -> "Heading":
        match = next(filter(None, (re.fullmatch(pattern, text) for pattern in _HEADINGS)), None)
        if match is None:
            return cls({_title(text)})
        parts = {"kind": "", "shown": "", "points": ""} | match.groupdict("")
        titles = {_title(t) for t in (text, parts["title"], f"{parts['kind']} {parts['title']}")}
        shown = {plain_title(parts["kind"]), plain_title(parts["shown"])}
        most = 100 if "percentage" in shown else number_in(parts["points"])
        return cls(titles, "total" not in _title(text), not shown & _NOT_POINTS, most)


def _title(text: str) -> tuple[str, ...]:
    """HW 01 is hw1, but HW 1.1 is not hw11."""
    pieces = re.findall(r"\d+|[^\d\s]+", " ".join(words_in(text)))
    text = "".join(f" {piece.lstrip('0') or 0} " if piece.isdigit() else piece for piece in pieces)
    return tuple(text.split())


class Filled(NamedTuple):
    whole: bytes
    upload: bytes
    """Only this assignment and the students with a grade, so that it can erase nothing."""
    upload_suffix: str
    remarks: list[str]


class Gradebook:
    def __init__(
        self, path: Path, sheet: Manifest, columns: Mapping[str, str], encoding: str | None
    ) -> None:
        self.path, self.sheet, self.title = path, sheet, columns.get("grade", "")
        self.roles = {role: title for role, title in columns.items() if role != "grade"}
        found = roster.class_tables(path, self.roles, encoding, needs_names=False)
        if not found:
            raise WorksheetError(
                f"{path} has no header with a column of names or IDs. Say which, as in "
                "--column name=TITLE."
            )
        self.tables = {table.header.sheet: table for table in found}
        self.file, self.remarks = found[0].file, list[str]()
        self.columns = self._columns()
        tables = (self.tables[name] for name in self.columns)
        self.entries = [e for table in tables for e in roster.entries_of(path, table, self.roles)]
        if encoding is None:
            names = (entry.student.name for entry in self.entries)
            self.remarks += files.notes_of_encoding(path, self.file.encoding, names)

    def rows_of(self, students: Sequence[Student]) -> dict[str, Entry]:
        """The row of each student who surely has one, by their ID."""
        listed = [roster.with_bytes(entry.student, self.file.encoding) for entry in self.entries]
        return {old.id: self.entries[n] for n, old in pair_up(students, listed).same.items()}

    def _columns(self) -> dict[str, int]:
        """The assignment's column in each sheet that has one."""
        columns, faults = {}, {}
        for name, table in self.tables.items():
            try:
                columns[name] = self._column(table)
            except WorksheetError as error:
                faults[name] = error
        if not columns:
            raise next(iter(faults.values()))
        self.remarks += [f"The sheet {name!r} is not filled. {why}" for name, why in faults.items()]
        return columns

    def _column(self, table: Table) -> int:
        header = table.header.cells
        headings = list(map(Heading.of, header))
        taken = roster.places_in(header, self.roles).values()
        free = [n for n in range(len(header)) if n not in taken and headings[n].holds_points]

        def titled(*names: str) -> list[int]:
            return [n for n in free if headings[n].titles & set(filter(None, map(_title, names)))]

        assignments = [n for n in free if headings[n].is_assignment]
        if self.title:
            found = [n for n, text in enumerate(header) if text == self.title] or titled(self.title)
        else:
            found = titled(self.sheet.sheet, self.sheet.title)
            found = found or titled(*(_GRADE if _is_worksheet(table) else ["Grade"]))
            if not found and len(assignments) == 1 and self._may_be_ours(table, assignments[0]):
                found = assignments
                self.remarks.append(
                    f"No column is called {self.sheet.sheet}, so we took the only assignment, "
                    'which was empty. If it is another one, give --column "TITLE".'
                )
        if len(found) == 1:
            return found[0]
        listed = [header[n] for n in found or assignments] or list(header)
        wanted = self.title or self.sheet.title or self.sheet.sheet
        raise WorksheetError(
            f"{self.path} has no one column called {wanted!r}.{suggestion(wanted, listed)} "
            f'Choose with --column "TITLE" among: {"; ".join(listed[:30])}.'
        )

    def _may_be_ours(self, table: Table, column: int) -> bool:
        """Even the only assignment may be another one, such as hw2 or a quiz."""
        ours = f"{self.sheet.sheet} {self.sheet.title}"
        heading = re.sub(
            r" \(\d+\)$| \[Total Pts.*| Points Grade.*", "", table.header.cells[column]
        )
        numbers = {piece for piece in _title(heading) if piece.isdigit()}
        kinds = _NOT_HOMEWORK.intersection(re.findall(r"[^\W\d]+", heading.lower()))
        entries = roster.entries_of(self.path, table, self.roles)
        is_empty = all(entry.row.cell(column) in _EMPTY for entry in entries)
        return is_empty and numbers <= {*_title(ours)} and kinds <= {*words_in(ours)}

    def _most(self, row: Row) -> float | None:
        """What the assignment is out of, if the gradebook says."""
        table, column = self.tables[row.sheet], self.columns[row.sheet]
        titles = list(map(plain_title, table.header.cells))
        if places := [n for n, title in enumerate(titles) if title in _MAXIMUM]:
            return number_in(row.cell(places[0]))
        if points := _points_possible(table):
            return number_in(points[0].cell(column))
        return Heading.of(table.header.cells[column]).most

    def filled(self, results: list[Result], students: Sequence[Student], scale: bool) -> Filled:
        rows, changes = self.rows_of(students), dict[Row, tuple[int, float]]()
        keys = {student.id: student.keys for student in students}
        remarks, by_name, scales = [], [], []
        for result in results:
            if result.total is None:
                continue
            if result.id not in rows:
                said = f"has no row of their own in {self.path}, so has no grade there"
                remarks.append(f"{result.id} {said}.")
                continue
            row, listed = rows[result.id]
            column, ours, theirs = self.columns[row.sheet], result.most("total"), self._most(row)
            if scale and not (theirs and ours):
                raise WorksheetError(f"{self.path} gives no maximum to scale the grades to.")
            grade = result.total * theirs / ours if scale and theirs else result.total
            before = row.cell(column)
            if before not in _EMPTY and number_in(before) is None:
                remarks.append(f"{result.id} keeps {before!r}, and not our {plain(grade)}.")
                continue
            if before not in _EMPTY and number_in(before) != round(grade, 2):
                remarks.append(f"{result.id}'s grade changes from {before} to {plain(grade)}.")
            changes[row] = column, grade
            by_name += [result.id] * bool(listed.keys and not listed.keys & keys[result.id])
            scales += [(theirs, ours)] if theirs is not None and abs(theirs - ours) > 0.01 else []
        if by_name:
            remarks.append(f"These were matched by their names alone: {', '.join(by_name)}.")
        remarks = [*self.remarks, *self._summary(len(changes), scales, scale), *remarks]
        upload = self.file.extract(self._for_upload(list(changes)), changes)
        suffix = ".csv" if isinstance(self.file, Workbook) else self.path.suffix
        return Filled(self.file.filled(changes), upload, suffix, remarks)

    def _summary(self, count: int, scales: list[tuple[float, float]], scale: bool) -> Iterator[str]:
        headings = {self.tables[name].header.cells[n]: None for name, n in self.columns.items()}
        heading = " and ".join(map(repr, headings))
        yield f"Filled {counted(count, 'grade')} into the column {heading} of {self.path}."
        for theirs, ours in dict.fromkeys((plain(a), plain(b)) for a, b in scales):
            yield (
                f"The grades were scaled from {ours} to {theirs}."
                if scale
                else f"Warning: that column is out of {theirs}, but the grades are out of {ours}. "
                "Add --scale to convert them."
            )

    def _for_upload(self, rows: list[Row]) -> list[tuple[Row, list[int]]]:
        """Canvas posts every cell that differs from its own, so even a blank erases a grade."""
        first = self.tables[next(iter(self.columns))]
        header, grade = first.header.cells, self.columns[first.header.sheet]
        wanted = {*roster.places_in(header, self.roles).values(), grade}
        wanted |= {n for n, title in enumerate(header) if title in _WANTED_BACK}
        if _is_worksheet(first):  # It is about this assignment alone, and Moodle wants its dates.
            wanted = {n for n, title in enumerate(header) if "feedback" not in title.lower()}

        def places(row: Row) -> list[int]:
            """Another sheet may have the columns in another order."""
            own = self.tables[row.sheet].header.cells
            if own == header:
                return sorted(wanted)
            found = {n: own.index(header[n]) if header[n] in own else len(own) for n in wanted}
            return [(found | {grade: self.columns[row.sheet]})[n] for n in sorted(wanted)]

        return [
            (row, places(row)) for row in [first.header, *_points_possible(first), *sorted(rows)]
        ]


def _points_possible(table: Table) -> list[Row]:
    return [row for row in table.rows[:2] if "Points Possible" in row.cells[:2]]


def _is_worksheet(table: Table) -> bool:
    titles = set(map(plain_title, table.header.cells))
    return bool(titles.intersection(_MAXIMUM)) or "lastmodifiedgrade" in titles
