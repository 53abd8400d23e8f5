"""Rosters: a list of names, one a line, or a table as Canvas, Moodle or Blackboard exports it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cgtkit.errors import WorksheetError
from cgtkit.homework.classlist import spreadsheets
from cgtkit.homework.classlist.spreadsheets import Row, Table
from cgtkit.words import shorten, suggestion

MAX_NAME_LENGTH = 120

# The titles by which each column is known, likeliest first, as `_plain` leaves them.
_TITLES = {
    "id": "id studentid idnumber studentnumber studentno sisuserid matrikelnummer idnummer",
    "login": "username sisloginid login loginid userid anmeldename",
    "email": "emailaddress email mail emailadresse adressedecourriel direcciondecorreo",
    "name": "name student fullname studentname names students vollstandigername nomcomplet",
    "first": "firstname givenname givennames forename first vorname prenom nombre",
    "last": "lastname surname familyname last nachname nomdefamille nom apellidos",
}
# Canvas adds a row of points, and a student for trying things out.
_NOT_STUDENTS = ("points-possible", "student-test", "test-student")
_SUMS = ("total", "totals", "sum", "mean", "average", "count")
_RESERVED_ON_WINDOWS = r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?"


@dataclass(frozen=True)
class Student:
    id: str
    name: str

    @property
    def folder(self) -> str:
        """The ID, made safe as a folder's name on any system."""
        name = "".join(c if _is_letter(c) or c in "-_@." else "_" for c in self.id).strip(".")
        is_reserved = not name or re.fullmatch(_RESERVED_ON_WINDOWS, name, re.IGNORECASE)
        return ("_" if is_reserved else "") + name[:60]


EVERYONE = Student("all", "")
"""Stands for the whole class when there is no roster, and so just one sheet."""


def _is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"


def slug(name: str) -> str:
    """An ID made from a name: Ana María gives ana-maria."""
    plain = re.sub("(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", name).casefold())
    spaced = "".join(c if _is_letter(c) else " " for c in re.sub("['’]", "", plain))
    return unicodedata.normalize("NFC", "-".join(spaced.split()))[:50]


class Entry(NamedTuple):
    row: Row
    name: str
    ids: list[str]
    """The ID, the login and the email address, as far as the row has them."""


def load_roster(path: Path, columns: Mapping[str, str] | None = None) -> list[Student]:
    """`columns` gives the titles of the id, name, first, last, login or email columns."""
    table = class_table(path, columns or {})
    if table is None or not any(table.header[1:]):
        entries = _listed(path, below=table)
    else:
        entries = entries_of(path, table, columns or {})
    if not entries:
        raise WorksheetError(f"{path} has no names. Expected one name on each line.")
    return _students(entries, str(path))


def students_named(names: Iterable[object]) -> list[Student]:
    entries = [Entry(Row(line, []), str(name).strip(), []) for line, name in enumerate(names, 1)]
    return _students(entries, "The roster")


def _students(entries: list[Entry], path: str) -> list[Student]:
    students: dict[str, Student] = {}
    namesakes: Counter[str] = Counter()
    for row, name, ids in entries:
        if not slug(name) or max(map(len, [name, *ids[:1]])) > MAX_NAME_LENGTH:
            raise WorksheetError(
                f"{path}, line {row.line}: expected a name, not {shorten(name)!r}."
            )
        if ids and re.fullmatch(r"\d[.,]\d+E\+\d+", ids[0]):
            raise WorksheetError(
                f"{path}, line {row.line}: a spreadsheet has rounded the ID to {ids[0]}. "
                "Use the export as it was downloaded."
            )
        namesakes[slug(name)] += not ids
        repeat = namesakes[slug(name)]
        from_name = f"{slug(name)}_{repeat}" if repeat > 1 else slug(name)
        student = Student(ids[0] if ids else from_name, name)
        if students.setdefault(student.folder.casefold(), student) is not student:
            raise WorksheetError(f"{path}, line {row.line}: the ID {student.id!r} is used twice.")
    return list(students.values())


def class_table(path: Path, columns: Mapping[str, str]) -> Table | None:
    """A file's table, if it has a header with a column of names."""
    for role in columns:
        if role not in _TITLES:
            raise WorksheetError(
                f"There is no column role {role!r}.{suggestion(role, _TITLES)} "
                f"The roles are {', '.join(_TITLES)}."
            )

    def is_header(cells: list[str]) -> bool:
        found = set(_places(cells, columns))
        has_names = "name" in found or {"first", "last"} <= found
        return set(columns) <= found and (has_names or (bool(found) and not any(cells[1:])))

    table = spreadsheets.read_table(path, is_header)
    if table is None and columns:
        titles = ", ".join(map(repr, columns.values()))
        raise WorksheetError(f"{path} has no header with {titles} and a column for the name.")
    return table


def _plain(title: str) -> str:
    return slug(title).replace("-", "")


def _places(header: list[str], columns: Mapping[str, str]) -> dict[str, int]:
    titles, places = list(map(_plain, header)), {}
    for role, usual in _TITLES.items():
        wanted = [_plain(columns[role])] if role in columns else usual.split()
        if found := [titles.index(title) for title in wanted if title in titles]:
            places[role] = found[0]
    return places


def entries_of(path: Path, table: Table, columns: Mapping[str, str]) -> list[Entry]:
    places, entries = _places(table.header, columns), []
    for row in table.rows:
        if any(row.cells[len(table.header) :]):
            raise WorksheetError(
                f"{path}, line {row.line} has more cells than the header. Quote any commas."
            )
        cell = {role: row.cell(places.get(role)) for role in _TITLES}
        # Beside a column of first names, "Name" holds the family name.
        name = f"{cell['first']} {cell['last'] or cell['name']}" if cell["first"] else cell["name"]
        name = (name or cell["last"]).strip()
        ids = [cell[role] for role in ("id", "login", "email") if cell[role]]
        is_remark = row.cells[0].startswith("#") and not any(row.cells[1:])
        is_sum = slug(name or row.cells[0]) in _SUMS and not (name and ids)
        if (name or ids) and slug(name) not in _NOT_STUDENTS and not is_remark and not is_sum:
            entries.append(Entry(row, name, ids))
    return entries


def _listed(path: Path, below: Table | None) -> list[Entry]:
    """Each line is one name, and may hold a comma, as in Family, Given."""
    lines = None if below is None else {row.line for row in below.rows}
    entries = []
    for row in spreadsheets.read_rows(path):
        cells = list(filter(None, row.cells))
        words = [word.strip(' "') for word in cells[0].split(",") if word.strip(' "')]
        if (lines is not None and row.line not in lines) or not words or words[0][0] == "#":
            continue
        has_id = len(words) > 1 and any(re.fullmatch(r"\S*[\d@]\S*", word) for word in words)
        if has_id or len(words) > 3 or len(cells) > 1:
            raise WorksheetError(
                f"{path}, line {row.line} looks like several columns, not a name: "
                f"{shorten(', '.join(cells))!r}. Put a header such as id,name above a table, "
                "or say which columns to use, as in --column id=TITLE --column name=TITLE."
            )
        name = ", ".join(words) if "," in cells[0] else cells[0]
        entries.append(Entry(row, name, []))
    return entries


def name_words(name: str) -> tuple[str, ...]:
    """What "Sample, Ann" and "Ann Sample" have in common."""
    return tuple(sorted(slug(name).split("-")))
