"""Rosters in the layouts that course systems export, and as people save them."""

import codecs
import io

import openpyxl
import pytest

from cgtkit import InputError, WorksheetError
from cgtkit.homework.classlist.roster import load_roster
from tests.homework import exports


@pytest.fixture
def roster(tmp_path):
    def read(content, **columns):
        path = tmp_path / "roster"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [(student.id, student.name) for student in load_roster(path, columns)]

    return read


def workbook(*rows, number_format=None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes on this course"])
    sheet = book.create_sheet("Class")
    for row in rows:
        sheet.append(row)
        sheet.cell(sheet.max_row, 1).number_format = number_format or "General"
    book.save(data)
    return data.getvalue()


FAMILY_FIRST = [("00731", "Sample, Ann"), ("842", "Sämple, Bo")]
GIVEN_FIRST = [("00731", "Ann Sample"), ("842", "Bo Sämple")]


@pytest.mark.parametrize(
    ("export", "students"),
    [
        (exports.CANVAS, FAMILY_FIRST),
        (exports.CANVAS_SEMICOLONS, FAMILY_FIRST),
        (exports.CANVAS_SPLIT_NAMES, GIVEN_FIRST),
        (exports.MOODLE, [("00731", "Ann Sample"), ("bo@example.org", "Bo Sämple")]),
        (
            exports.MOODLE_OFFLINE,
            [("ann@example.org", "Ann Sample"), ("bo@example.org", "Bo Sämple")],
        ),
        (exports.BLACKBOARD, GIVEN_FIRST),
        (exports.BLACKBOARD_XLS, GIVEN_FIRST),
    ],
)
def test_exports(roster, export, students):
    assert roster(export) == students


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "utf-32"]
)
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_separators_titles_and_gaps(roster, encoding, separator, line_end):
    lines = [
        "Class list, spring",
        "",
        " STUDENT_ID ~Full Name:",
        "00731~ Ann  Sample",
        "~",
        "842~Bo Sämple",
    ]
    text = line_end.join(lines).replace("~", separator)
    assert roster(text.encode(encoding)) == GIVEN_FIRST


def test_a_workbook_keeps_the_zeros_that_it_shows(roster):
    rows = [["Spring class"], [], ["ID", "Name"], [731, "Ann Sample"], [], ["842", "Bo Sämple"]]
    assert roster(workbook(*rows, number_format="00000")) == GIVEN_FIRST
    assert [name for _, name in roster(workbook(["Ann Sample"], ["Sample, Bo"]))] == [
        "Ann Sample",
        "Sample, Bo",
    ]


@pytest.mark.parametrize("header", ["", "name\n", "Names:\n", "My class\nName\n"])
def test_a_list_of_names(roster, header):
    text = header + 'Sample, Ann\n\n"Sample, Ann"\n# dropped\n样本 一\nОбразец Два,,\n'
    assert roster(text) == [
        ("sample-ann", "Sample, Ann"),
        ("sample-ann_2", "Sample, Ann"),
        ("样本-一", "样本 一"),
        ("образец-два", "Образец Два"),
    ]


def test_headers_in_another_language(roster):
    assert roster("Vorname;Nachname;ID-Nummer\nAnn;Sample;00731\nBo;Sämple;842") == GIVEN_FIRST
    text = "Etunimi,Sukunimi,Tunnistenumero\nAnn,Sample,00731\nBo,Sämple,842"
    assert roster(text, first="etunimi", last="Sukunimi", id="Tunnistenumero") == GIVEN_FIRST
    with pytest.raises(WorksheetError, match="--column"):
        roster(text)
    with pytest.raises(WorksheetError, match="no header with 'Nimi'"):
        roster(text, name="Nimi")
    with pytest.raises(WorksheetError, match="Did you mean first"):
        roster(text, frist="Etunimi")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no names"),
        ("id,name\n", "no names"),
        ("id,name\n1,Sample A\n\n1,Sample B", "line 4: the ID '1' is used twice"),
        ("id,name\n1,Sample, Ann", "line 2 has more cells"),
        ("id,name\n7,", "line 2: expected a name"),
        ("id,name\n1.23457E+11,Sample A", "rounded the ID"),
        (b"\xd0\xcf\x11\xe0" + bytes(500), "old or locked Excel"),
        (b"PK\3\4 not a zip", "not a readable .xlsx"),
        (codecs.BOM_UTF8 + b"Sample A\0\0 and more", "not a text file"),
        ("Sample\n" * 20_002, "too large"),
    ],
    ids=range(10),
)
def test_faulty_rosters(roster, content, message):
    with pytest.raises(InputError, match=message):
        roster(content)


def test_a_row_of_totals_and_a_heading_are_not_students(roster):
    assert roster("id,name,mark\n00731,Ann Sample,1\n842,Bo Sämple,2\nTotal,,3") == GIVEN_FIRST
    assert roster("Username\nsample1\n") == [("sample1", "sample1")]
