"""What the instructor last saved is the truth, and nothing that they typed vanishes."""

import shutil
import subprocess

import openpyxl
import pytest

from cgtkit import WorksheetError
from cgtkit.homework.grading import grader
from tests.homework.records import ANN, BO, RIGHT, Course, Window, contents


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    course.hand_in(ANN)
    course.grade()
    return course


def feedback(course, id):
    return (course.folder / f"out/feedback/{id}/hw1-feedback.html").read_text("utf-8")


@pytest.mark.parametrize("is_left_open", [True, False])
@pytest.mark.parametrize(
    ("column", "typed", "shown"),
    [
        ("q3_written", ["1.5", "1", "1.5"], None),
        ("q3_written", ["1", "", "1", ""], None),
        ("q2", ["1", "0", "1", "", "1"], ["1", "0", "1", "0", "1"]),
        ("score", ["3", "2", "3", ""], ["3", "2", "3", "2"]),
        ("comment", ["Good", "", "Good", "Fair", "Good"], None),
    ],
)
def test_each_save_counts(course, is_left_open, column, typed, shown):
    window = Window(course.table)
    for text, wanted in zip(typed, shown or typed, strict=True):
        window = window if is_left_open else Window(course.table)
        window.type(ANN, column, text).save()
        assert [course.grade()[ANN][column] for _ in range(2)] == [wanted] * 2


def test_typing_the_graders_mark_back_ends_the_override(course):
    for text, flags in [("1", "q2: set by you (the grader gave 0)"), ("0", "")]:
        course.edit(ANN, q2=text)
        assert course.grade()[ANN]["flags"] == flags


def test_an_open_table_does_not_undo_what_has_happened_since(course):
    window = Window(course.table)
    course.hand_in(BO, RIGHT)
    course.grade(void=[1])
    course.edit(BO, q3_written="2")
    course.grade()
    window.type(ANN, "q3_written", "1").save()
    assert [row["total"] for row in course.grade().values()] == ["1", "4"]
    assert "q3 stays '2', as you typed in another table" in course.remarks


def test_a_table_that_is_saved_over_a_newer_one_counts(course):
    window = Window(course.table).type(ANN, "q3_written", "1")
    window.save()
    course.grade()
    course.edit(ANN, q3_written="2")
    course.grade()
    window.save()
    assert course.grade()[ANN]["q3_written"] == "1"
    assert "You changed 00731's q3 from '2' to '1'" in course.remarks


@pytest.mark.parametrize("is_graded_between", [True, False])
def test_two_markers_tables_are_merged_unless_they_conflict(course, is_graded_between):
    mine, theirs, first = Window(course.table), Window(course.table), course.table
    mine.type(ANN, "q3_written", "1").type(ANN, "comment", "Mine").save()
    if is_graded_between:
        course.grade()
    course.table = course.folder / "assistant.csv"
    theirs.type(ANN, "q3_written", "2").type(BO, "score", "3").save(course.table)
    before = contents(course.folder)
    with pytest.raises(WorksheetError, match=r"disagree on 00731's q3: .*grades\.csv"):
        course.grade()
    assert contents(course.folder) == before
    Window(first).type(ANN, "q3_written", "2").save()
    rows = course.grade()
    assert (rows[ANN]["total"], rows[ANN]["comment"], rows[BO]["score"]) == ("4", "Mine", "3")
    course.edit(ANN, q3_written="0")
    course.grade()
    course.table = first
    assert course.grade()[ANN]["q3_written"] == "0"


@pytest.mark.parametrize("place", [1, 7, 99])
@pytest.mark.parametrize(
    "heading", ["", "written", "comment", "Q3 Written", "q1 answer", "Total", "q9", "a:b", "name "]
)
def test_a_column_that_is_added_stays(course, heading, place):
    place = 99 if heading == "name " else place
    Window(course.table).insert(place, heading, "Seen", "007").save()
    for _ in range(2):
        assert course.grade()[ANN]["total"] == "2"
        assert {"Seen", "007"} <= {*Window(course.table).column(heading.strip())}
    course.table.unlink()
    course.grade()
    assert "Seen" in Window(course.table).column(heading.strip())


def test_cells_past_the_last_heading_stay(course):
    window = Window(course.table)
    window.rows[1] += ["", "asked for more time", "granted"]
    window.save()
    course.grade()
    assert Window(course.table).column("") == ["", "asked for more time", "", "granted"]


def test_an_own_column_can_be_renamed_emptied_and_deleted(course):
    Window(course.table).insert(99, "section", "A", "B").insert(99, "later", "", "").save()
    course.grade()
    window = Window(course.table).type(BO, "section", "")
    window.header[window.header.index("section")] = "group"
    window.save()
    course.grade()
    window = Window(course.table)
    assert (window.header[-3:], window.column("group")) == (
        ["later", "group", "version"],
        ["A", ""],
    )


@pytest.mark.parametrize("heading", ["Q3 Written", "Q3", "q3-written "])
def test_our_heading_may_be_respelled(course, heading):
    window = Window(course.table).type(ANN, "q3_written", "1.5")
    window.header = [heading if old == "q3_written" else old.title() for old in window.header]
    window.save()
    assert course.grade()[ANN]["total"] == "3.5"


def test_a_second_column_of_marks_is_said_not_to_count(course):
    Window(course.table).insert(99, "Q3 Written", "2", "").save()
    course.grade()
    assert "'Q3 Written' is kept, but only our column q3 counts" in course.remarks


def test_comments_keep_their_lines_and_reach_those_with_no_work(course):
    lines = "Two things:\n\n  1. the sign\n  2. the rest"
    window = Window(course.table).type(ANN, "comment", lines).type(BO, "comment", "See me.")
    window.insert(99, "comment", "And a third.", "").save()
    for _ in range(2):
        course.grade()
        assert Window(course.table).column("comment") == [lines, "See me.", "And a third.", ""]
    assert f"{lines}\nAnd a third." in feedback(course, ANN)
    assert "See me." in feedback(course, BO) and "solution" not in feedback(course, BO)
    Window(course.table).type(BO, "comment", "").save()
    course.grade()
    assert not (course.folder / "out/feedback" / BO).joinpath("hw1-feedback.html").exists()


def test_a_row_that_is_added_stays_until_it_is_deleted(course):
    window = Window(course.table)
    window.rows.append(["999", "Sämple, Bo", "3"])
    window.save()
    for _ in range(2):
        assert course.scores() == ["2", "", "3"]
    window = Window(course.table)
    window.rows.pop()
    window.save()
    assert course.scores() == ["2", ""]


def test_letters_that_a_code_page_lacks_are_not_lost(course):
    course.edit(ANN, comment="Ćwiczenie ↑")
    course.grade()
    Window(course.table).type(ANN, "q3_written", "1").save(encoding="cp1252")
    row = course.grade()[ANN]
    assert (row["comment"], row["total"]) == ("Ćwiczenie ↑", "3")


def test_what_is_typed_into_the_flags_is_quoted(course):
    course.edit(ANN, flags="Ask about q2")
    course.grade()
    assert "'Ask about q2' is only in the backup" in course.remarks


def test_rows_that_cannot_be_trusted_stop_the_grading(course):
    window = Window(course.table)
    window.rows[0][0], window.rows[1][0] = BO, ANN
    window.save()
    with pytest.raises(WorksheetError, match="line 2: the ID 842 is not Sample, Ann's"):
        course.grade()
    window.rows[0][0], window.rows[1][0] = ANN, BO
    copy = list(window.rows[0])
    window.type(ANN, "q2", "1").rows.append(copy)
    window.save()
    with pytest.raises(
        WorksheetError, match="line 2 and line 4 are both 00731's, and differ in q2"
    ):
        course.grade()


def test_a_save_during_the_grading_is_not_overwritten(course, monkeypatch):
    read = grader.read_submissions

    def save_and_read(source):
        course.edit(ANN, q3_written="2")
        return read(source)

    with monkeypatch.context() as patch, pytest.raises(WorksheetError, match="while we were"):
        patch.setattr(grader, "read_submissions", save_and_read)
        course.grade(void=[2])
    assert course.grade()[ANN]["total"] == "4"


def test_a_copy_of_the_course_does_not_read_the_originals_table(course, tmp_path_factory):
    copy = tmp_path_factory.mktemp("copy")
    shutil.copytree(course.folder, copy, dirs_exist_ok=True)
    course.edit(ANN, q3_written="2")
    course.folder, course.table = copy, copy / "grades.csv"
    assert course.grade()[ANN]["total"] == "2"


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize(
    "options", ["44,34,76,1,,1033", "59,34,1,1,,1031"], ids=["UTF-8", "cp1252"]
)
def test_a_round_trip_through_libreoffice(course, options):
    def convert(path, *arguments):
        profile = f"-env:UserInstallation={(course.folder / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", *arguments, path.name]
        subprocess.run(command, cwd=course.folder, check=True, capture_output=True)

    course.edit(ANN, comment="- first, “look”;\nthen prove", q2="0.5")
    course.grade()
    convert(course.table, "--infilter=CSV:44,34,76,1", "--convert-to", "xlsx")
    book = openpyxl.load_workbook(workbook := course.table.with_suffix(".xlsx"))
    header, *rows = book.active.values
    assert [row[0] for row in rows] == [731, 842]
    book.active.cell(2, header.index("q3_written") + 1, 1.5)
    book.active.cell(3, header.index("comment") + 1, "Schön,\nbut late")
    book.active.cell(3, len(header) + 1, "no heading")
    book.save(workbook)
    convert(workbook, "--convert-to", f"csv:Text - txt - csv (StarCalc):{options}")
    assert b"00731" not in course.table.read_bytes()
    rows = course.grade()
    assert (rows[ANN]["total"], rows[ANN]["comment"]) == ("4", "'- first, “look”;\nthen prove")
    assert (rows[BO]["comment"], rows[BO][""]) == ("Schön,\nbut late", "no heading")
    assert "Took 3 edits" in course.remarks and "grades.xlsx is not read" in course.remarks


def test_a_typed_sum_stays_unless_it_is_the_sum_of_the_marks(course):
    course.edit(ANN, q1="1", q3_written="2", total="4")
    row = course.grade()[ANN]
    assert (row["total"], row["flags"].endswith("total: set by you")) == ("4", True)
    course.edit(ANN, total="3")
    assert "total" not in course.grade()[ANN]["flags"]


def test_a_column_of_marks_under_a_heading_of_ones_own_is_said_not_to_count(course):
    window = Window(course.table).type(ANN, "q3_written", "2")
    window.header[window.header.index("q3_written")] = "Proof"
    window.save()
    assert course.grade()[ANN]["Proof"] == "2"
    assert "marks count only under our heading q3" in course.remarks


def test_another_table_that_cannot_be_read_or_found_is_named(course):
    first, course.table = course.table, course.folder / "second.csv"
    course.grade()
    course.table = course.folder / "third.csv"
    course.grade()
    first.write_text(first.read_text("utf-8").replace("id,", "Student ID,", 1), "utf-8")
    (course.folder / "second.csv").unlink()
    course.grade()
    assert "second.csv is gone" in course.remarks
    assert f"No marks were taken from {first}" in course.remarks


def test_a_markers_copy_without_my_column_does_not_erase_it(course):
    Window(course.table).insert(99, "notes", "Mine", "").save()
    course.grade()
    window = Window(course.table).type(ANN, "q3_written", "1")
    place = window.header.index("notes")
    for row in [window.header, *window.rows]:
        del row[place]
    course.table = course.folder / "assistant.csv"
    window.save(course.table)
    row = course.grade()[ANN]
    assert (row["notes"], row["total"]) == ("Mine", "3")
