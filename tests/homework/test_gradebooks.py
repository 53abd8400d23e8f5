"""A gradebook is written only where that is certain."""

import io

import openpyxl
import pytest

from cgtkit import WorksheetError, files
from tests.homework import exports
from tests.homework.records import ANN, BO, RIGHT, Course


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    course.hand_in(ANN)
    return course


def filled(course, export, **columns):
    path = course.folder / "export.csv"
    path.write_bytes(export)
    course.grade()
    course.edit(ANN, q3_written="0.5")
    course.grade(gradebook=path, columns=columns)
    assert path.read_bytes() == export
    return (course.folder / "export-filled.csv").read_bytes()


@pytest.mark.parametrize(
    ("export", "old", "new"),
    [
        (exports.CANVAS, "A,,9.50", "A,2.5,9.50"),
        (exports.CANVAS_SEMICOLONS, "A;;9,50", "A;2,5;9,50"),
        (exports.CANVAS_SPLIT_NAMES, "00731,A,", "00731,A,2.5"),
        (exports.MOODLE, "ann@example.org,-", "ann@example.org,2.5"),
        (exports.MOODLE_OFFLINE, "ann@example.org,", "ann@example.org,2.5"),
        (exports.BLACKBOARD, '"00731",""', '"00731","2.5"'),
        (exports.BLACKBOARD_XLS, '"00731"\t""', '"00731"\t"2.5"'),
    ],
    ids=range(7),
)
def test_one_cell_of_the_gradebook_changes_and_no_other_byte(course, export, old, new):
    encoding = files.encoding_of(export)
    assert filled(course, export) == export.replace(old.encode(encoding), new.encode(encoding))
    assert "out of" not in course.remarks


def test_a_row_that_is_cut_short_is_filled(course):
    course.hand_in(BO)
    assert b"842,A,2\n" in filled(course, exports.CANVAS_SPLIT_NAMES)


def test_a_workbook_as_gradebook(course):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in [["ID", "Name", "Week 1", "Sum"], [731, "Ann Sample", None, "=C2"]]:
        book.active.append(row)
    book.save(data)
    sheet = openpyxl.load_workbook(
        io.BytesIO(filled(course, data.getvalue(), grade="week 1"))
    ).active
    assert [cell.value for cell in sheet[2]] == [731, "Ann Sample", 2.5, "=C2"]


def test_the_gradebooks_column_is_never_guessed(course):
    export = exports.CANVAS.replace(b"HW1 ", b"Quiz ")
    with pytest.raises(WorksheetError, match=r"--column .* Quiz \(5501\); HW10"):
        filled(course, export)
    assert b"A,,2.5,95.00" in filled(course, export, grade="HW10")
    assert "out of 10" in course.remarks


def test_the_gradebooks_column_may_be_named_like_the_title(course):
    assert b"A,2.5,9.50" in filled(course, exports.CANVAS.replace(b"HW1 ", b"Week 3 "))


def test_a_grade_never_goes_to_a_namesake(tmp_path):
    course = Course(tmp_path, names=["Sample Ann"] * 2)
    course.hand_in(ANN)
    export = b"Name,ID,HW1\nSample Ann,842,\n"
    assert filled(course, export) == export
    assert "00731 has no row" in course.remarks


def fill(course, export, encoding="utf-8", **options):
    """Ann has 2 of 6. Give back the filled export, and the file to upload."""
    path = course.folder / "export.csv"
    path.write_bytes(export.encode(encoding))
    course.grade(gradebook=path, **options)
    made = (course.folder / f"export-{ending}.csv" for ending in ("filled", "upload"))
    return [path.read_bytes().decode(encoding) if path.exists() else None for path in made]


def two_columns(headings, cells):
    return f"ID,Name,{headings}\n00731,Ann Sample,{cells}\n"


@pytest.mark.parametrize(
    ("headings", "before", "after"),
    [
        ("hw1 (Real),Quiz: Midterm (Real),Course total (Real)", "-,-,-", "2,-,-"),
        ("Assignment: hw1 (Feedback),Assignment: hw1 (Real)", ",-", ",2"),
        ("hw1 (Percentage),hw1 (Letter),hw1 (Real)", "-,-,-", "-,-,2"),
        ("Feedback: hw1,Assignment: hw1,Course total", ",,", ",2,"),
        ("Aufgabe: hw1 (Punkte),Aufgabe: hw1 (Prozentwert)", "-,-", "2,-"),
        ("hw10 Points Grade <Numeric MaxPoints:6>,hw1 Points Grade", ",", ",2"),
        ("HW 1.1 (7),HW 01 (8),HW 11 (9)", ",,", ",2,"),
        ("Grade,hw1", "88,", "88,2"),
    ],
)
def test_the_column_in_each_systems_words(course, headings, before, after):
    assert fill(course, two_columns(headings, before))[0] == two_columns(headings, after)
    heading = headings.split(",")[after.split(",").index("2")]
    assert f"Filled 1 grade into the column {heading!r}" in course.remarks


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Assignment: Essay (Percentage)", "85.00 %"),
        ("Homework (7)", "85.00 %"),
        ("Homework (7)", "EX"),
        ("hw2 (7)", ""),
        ("Quiz: Midterm (Real)", "-"),
        ("hw1 (Percentage)", "-"),
        ("Tarea: hw1 (Porcentaje)", "-"),
        ("HW1 score,hw1 (days late)", ",0"),
        ("PS1,Midterm,Grade", "1,2,85"),
        ("Quiz: hw1 (Real),Assignment: Set A (Real)", "3,-"),
        ("Participation (55)", ""),
        ("hw1 (7),hw1 (8),Grade", ",,"),
        ("hw1 (7),Week 3 (8)", ","),
    ],
)
def test_a_column_that_may_be_another_is_not_filled(course, headings, cells):
    with pytest.raises(WorksheetError, match="--column"):
        fill(course, two_columns(headings, cells))
    assert sorted(path.name for path in course.folder.iterdir()) == ["export.csv", "in", "out"]


def test_taking_the_only_empty_assignment_is_said(course):
    assert fill(course, two_columns("Homework (7)", ""))[0] == two_columns("Homework (7)", "2")
    assert "we took the only assignment" in course.remarks


def test_a_namesake_with_another_id_keeps_their_grade(course):
    course.hand_in(BO)
    export = "id,name,hw1\n00731,Ann Sample,\n20001,Bo Sämple,9\n"
    assert fill(course, export)[0] == export.replace("Ann Sample,", "Ann Sample,2")
    assert "842 has no row" in course.remarks


def test_rows_whose_ids_have_changed_hands_are_not_filled(course):
    export = "id,name,hw1\n00731,Bo Sämple,9\n842,Ann Sample,8\n"
    assert fill(course, export)[0] == export


def test_a_gradebook_that_numbers_everyone_anew_goes_by_name_and_says_so(course):
    export = "id,name,hw1\n1,Ann Sample,\n2,Bo Sämple,\n"
    assert fill(course, export)[0] == export.replace("Ann Sample,", "Ann Sample,2")
    assert "by their names alone: 00731" in course.remarks
    marked = export.replace("Ann Sample,", "Ann Sample,9")
    assert fill(course, marked) == [marked, None]
    assert "keeps 9, since our Sample, Ann (00731) has another ID" in course.remarks
    assert "Upload" not in course.remarks


@pytest.mark.parametrize("name", ["Cy Sämple", "Bo Quist", "李娜"])
def test_a_short_id_under_another_name_is_not_filled(tmp_path, name):
    course = Course(tmp_path)
    course.hand_in(BO)
    assert fill(course, f"id,name,hw1\n842,{name},\n")[1] is None
    assert f"Their ID is on line 2, for {name}" in course.remarks


def test_a_long_id_under_a_new_name_is_filled_and_said(course):
    assert "Ann Married,2" in fill(course, "id,name,hw1\n00731,Ann Married,\n")[1]
    assert "is taken to be Ann Married" in course.remarks


@pytest.mark.parametrize("cell", ["Needs Marking", "Needs Grading(8.00)", "In Progress"])
def test_blackboards_placeholders_and_a_maximum_in_thousands(course, cell):
    export = two_columns('"hw1 [Total Pts: 1,200 Score] |44"', cell)
    assert fill(course, export, scale=True)[0] == export.replace(cell, "400")


CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (76),hw1 (77),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,20.00,6.00,(read only)
"Sample, Ann",501,00731,ann,S1,,{},50
"Sämple, Bo",502,842,bo,S1,12.00,{},60
"""


def test_an_excused_student_stays_so_and_a_changed_grade_is_named(course):
    course.hand_in(BO)
    whole, upload = fill(course, CANVAS.format("EX", "5.00"))
    assert (whole, "Ann" in upload) == (CANVAS.format("EX", "2"), False)
    assert "00731 keeps 'EX'" in course.remarks
    assert "842's grade changes from 5.00 to 2" in course.remarks


def test_the_upload_cannot_erase_another_grade(course):
    assert fill(course, CANVAS.format("", ""))[1].splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,hw1 (77)",
        "    Points Possible,,,,,6.00",
        '"Sample, Ann",501,00731,ann,S1,2',
    ]
    assert f"Upload {course.folder / 'export-upload.csv'}" in course.remarks


def test_last_weeks_files_are_replaced_and_an_edited_gradebook_is_not(course):
    for ending in ("upload", "filled"):
        (course.folder / f"export-{ending}.csv").write_text(f"Last week's {ending}")
    ours = fill(course, CANVAS.format("", ""))
    assert all("hw1 (77)" in text for text in ours)
    assert len(list(course.folder.glob("out/instructor/edited-grades/*"))) == 2
    for ending in ("upload", "filled"):
        (course.folder / f"export-{ending}.csv").write_text(f"My {ending}")
    assert fill(course, CANVAS.format("", "")) == ["My filled", ours[1]]
    assert "Kept" in course.remarks and "The earlier" in course.remarks


def test_an_anonymous_worksheet_is_filled_by_the_files_names(tmp_path):
    course = Course(tmp_path)
    course.hand_in(ANN, name="Participant_82_assignsubmission_file/hw1.ipynb")
    export = "Identifier,Grade,Maximum grade\nParticipant 81,,6\nParticipant 82,,6\n"
    assert fill(course, export)[1] == "Identifier,Grade,Maximum grade\nParticipant 82,2,6\n"


@pytest.mark.parametrize(
    ("export", "upload"),
    [
        (
            "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments\n"
            "Participant 81,Ann Sample,,100.00,-,Old\n",
            "Identifier,Full name,Grade,Maximum grade,Last modified (grade)\n"
            "Participant 81,Ann Sample,33.33,100.00,-\n",
        ),
        (
            'ID,Vollständiger Name,Bewertung,Bestwertung\nTeilnehmer/in81,Ann Sample,,"100,00"\n',
            "ID,Vollständiger Name,Bewertung,Bestwertung\n"
            'Teilnehmer/in81,Ann Sample,"33,33","100,00"\n',
        ),
        (
            "OrgDefinedId,a Points Grade,hw1 Points Grade <Numeric MaxPoints:100 Weight:5>,"
            "End-of-Line Indicator\n#00731,3,,#\n",
            "OrgDefinedId,hw1 Points Grade <Numeric MaxPoints:100 Weight:5>,"
            "End-of-Line Indicator\n#00731,33.33,#\n",
        ),
    ],
    ids=["Moodle", "Moodle in German", "Brightspace without names"],
)
def test_another_maximum_is_named_and_can_be_scaled_to(course, export, upload):
    assert "33" not in fill(course, export)[1]
    assert "out of 100, but the grades are out of 6. Add --scale" in course.remarks
    assert fill(course, export, scale=True)[1] == upload


def test_scaling_needs_a_maximum(course):
    with pytest.raises(WorksheetError, match="no maximum"):
        fill(course, two_columns("hw1", ""), scale=True)


@pytest.mark.parametrize(
    "other",
    [
        "Tomáš Šťastný".encode("cp1250"),
        "Ayşe Yılmaz".encode("cp1254"),
        "王小明".encode("gbk"),
        "山田太郎".encode("cp932") + b"\xed\x40\xfa\x5c",  # two spellings of one character
        b"\x81\x8d\x90\xff",
    ],
)
@pytest.mark.parametrize("encoding", [None, "cp932", "cp1252"])
def test_cells_that_we_do_not_fill_keep_their_bytes(course, other, encoding):
    path, export = (
        course.folder / "export.csv",
        b"id;name;hw1\r\n9;%s ;1\r\n00731;Ann Sample;" % other,
    )
    path.write_bytes(export)
    course.grade(gradebook=path, encoding=encoding)
    assert (course.folder / "export-filled.csv").read_bytes() == export + b"2"
    assert ("--encoding" in course.remarks) == (encoding is None)


def test_each_sheet_of_a_workbook_is_filled(course):
    course.hand_in(BO, RIGHT)
    book = openpyxl.Workbook()
    for title, rows in [
        ("A", [["ID", "Name", "hw1"], ["00731", "Ann Sample"]]),
        ("B", [["Name", "hw1", "ID"], ["Bo Sämple", None, 842]]),
    ]:
        list(map(book.create_sheet(title).append, rows))
    book.save(course.folder / "class.xlsx")
    course.grade(gradebook=course.folder / "class.xlsx")
    book = openpyxl.load_workbook(course.folder / "class-filled.xlsx")
    assert (book["A"]["C2"].value, book["B"]["B2"].value) == (2, 4)
    upload = (course.folder / "class-upload.csv").read_text("utf-8-sig")
    assert upload.split("\n") == ["ID,Name,hw1", "00731,Ann Sample,2", "842,Bo Sämple,4", ""]
