"""Sheets are out, and then the spec or the class changes."""

import csv
import json
import re
import shutil

import pytest

from cgtkit import WorksheetError
from cgtkit.homework import Worksheet
from cgtkit.homework.grading.grader import grade
from cgtkit.homework.manifest import load_manifest
from cgtkit.homework.variants import Pool
from cgtkit.homework.writers import notebook, pdf
from tests.homework.records import Window, contents
from tests.homework.test_handing_out import opened


def sheet(*types, title="hw"):
    made = Worksheet(title)
    for kind in types:
        made.add(kind, numbers=[1, 2])
    return made


def hand_in_key(folder, id):
    (folder / "in").mkdir(exist_ok=True)
    shutil.copy(folder / f"out/instructor/{id}/hw-key.ipynb", folder / f"in/{id}.ipynb")


def graded(folder, **options):
    remarks = repr(grade(folder / "out", folder / "in", folder / "grades.csv", **options))
    with (folder / "grades.csv").open(encoding="utf-8-sig") as file:
        return {row["id"]: row["total"] for row in csv.DictReader(file)}, remarks


def test_a_number_that_means_two_problems_is_not_voided(tmp_path):
    names = ["Sample A", "Sample B"]
    assert sheet("mex", "nim-sum").build(tmp_path / "out", names).warnings == []
    hand_in_key(tmp_path, "sample-a")
    (warning,) = sheet("nim-sum").build(tmp_path / "out", names).warnings
    assert "Problem 1 was of type mex" in warning
    hand_in_key(tmp_path, "sample-b")
    with pytest.raises(WorksheetError, match="Mex on some sheets and Nim-sum on others"):
        graded(tmp_path, void=[1])
    totals, remarks = graded(tmp_path)
    assert totals == {"sample-a": "2", "sample-b": "1"}
    assert "Warning: Problem 1 is Mex" in remarks


def test_a_problem_may_be_added_at_the_end(tmp_path):
    sheet("mex").build(tmp_path / "out")
    assert sheet("mex", "nim-sum").build(tmp_path / "out").warnings == []


def test_a_student_added_by_name_is_known_again_in_an_export(tmp_path):
    sheet("mex").build(tmp_path / "out", ["Di Sample"])
    hand_in_key(tmp_path, "di-sample")
    (tmp_path / "export.csv").write_text('Student,ID\n"Sample, Di",104\n"Sample, Ed",105\n')
    for _ in range(2):
        sheet("mex").build(tmp_path / "out", tmp_path / "export.csv")
        assert graded(tmp_path)[0] == {"di-sample": "1", "105": ""}


def test_a_sheet_of_another_name_says_how_to_rebuild(tmp_path):
    sheet("mex", title="Wek 6").build(tmp_path)
    mended = sheet("mex", title="Week 6")
    with pytest.raises(WorksheetError, match=r"sheet\.name = 'wek-6'"):
        mended.build(tmp_path)
    mended.name = "wek-6"
    assert mended.build(tmp_path).students == 1


def drawn(title="hw", **keys):
    return Worksheet(title).add("nim-sum", **keys).add("proof", text="Prove it.")


def listed(folder, *rows, header="id,name", encoding="utf-8"):
    (folder / "roster.csv").write_text("\n".join([header, *rows]), encoding=encoding)
    return folder / "roster.csv"


CLASS = ("001,Ann Oak", "002,Bob Elm", "003,Cy Ash")


def upgrade(monkeypatch):
    """A later kit that draws other questions, and words its sheets otherwise."""
    draw = Pool.draw
    monkeypatch.setattr(Pool, "draw", lambda pool, id: draw(pool, f"{id}!"))
    monkeypatch.setattr(notebook, "_HOW_TO_TYPE", "In other words.")


def test_sheets_stay_as_they_went_out_after_an_upgrade(tmp_path, monkeypatch):
    out = tmp_path / "out"
    drawn().build(out, listed(tmp_path, *CLASS[:2]), seed="s")
    before = {name: data for name, data in contents(out).items() if "/00" in name}
    upgrade(monkeypatch)
    said = repr(drawn().build(out, listed(tmp_path, *CLASS)))
    assert before.items() < contents(out).items()
    assert "would now give other questions or answers to Ann Oak (001), Bob Elm (002)" in said
    for top in ("students", "instructor"):
        shutil.rmtree(out / top / "001")
    assert "have new sheets: Ann Oak" in repr(drawn().build(out, listed(tmp_path, *CLASS)))


def test_a_missing_file_is_made_again(tmp_path):
    drawn().build(tmp_path, ["Sample Ann"])
    before = contents(tmp_path)
    shutil.rmtree(tmp_path / "students")
    drawn().build(tmp_path, ["Sample Ann"])
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("changed", "seed", "why"),
    [
        (drawn(), "another", "the seed"),
        (drawn(size=[4, 60]), None, "problem 1's size"),
        (drawn().add("mex"), None, "the number of problems"),
        (Worksheet("hw").add("nim-sum").add("proof", text="Refute it."), None, "problem 2's text"),
    ],
)
def test_a_change_says_whose_sheets_and_why_and_keeps_the_old(tmp_path, changed, seed, why):
    out = tmp_path / "out"
    drawn().build(out, listed(tmp_path, *CLASS), seed="first")
    hand_in_key(tmp_path, "001")
    old = load_manifest(out)
    said = repr(changed.build(out, listed(tmp_path, *CLASS[:2]), seed))
    assert f"Changed: {why}. So these have new sheets: Ann Oak (001), Bob Elm (002)." in said
    assert "keep their earlier sheets: Cy Ash (003)" in said
    new = load_manifest(out)
    assert all(new.copies[tag] == copy for tag, copy in old.copies.items())
    assert new.editions[new.copies[old.students["001"].tag].edition].seed == "first"
    assert new.students["001"].tag != old.students["001"].tag
    assert graded(tmp_path)[0]["001"] == "1"


def test_new_points_hold_for_the_copies_that_are_out(tmp_path):
    drawn().build(tmp_path / "out", ["Sample Ann"])
    hand_in_key(tmp_path, "sample-ann")
    assert "questions are the same" in repr(drawn(points=3).build(tmp_path / "out", ["Sample Ann"]))
    assert graded(tmp_path)[0] == {"sample-ann": "3"}


def test_a_roster_of_the_late_student_alone_shrinks_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    drawn().build("out", listed(tmp_path, *CLASS[:2]))
    drawn().build("out", listed(tmp_path, CLASS[2]))
    printed = pdf.text_of((tmp_path / "out/instructor/hw-class.pdf").read_bytes())
    assert re.findall("Name:(AnnOak|BobElm|CyAsh)", printed) == ["AnnOak", "BobElm", "CyAsh"]
    assert len({opened("out/hw-class.ipynb")(id).path for id in (1, 2, 3)}) == 3


def test_an_id_that_has_lost_its_zeros_is_the_same_student(tmp_path):
    drawn().build(tmp_path / "out", listed(tmp_path, *CLASS))
    before = contents(tmp_path / "out")
    said = repr(drawn().build(tmp_path / "out", listed(tmp_path, *(row[2:] for row in CLASS))))
    assert (contents(tmp_path / "out"), "Ann Oak (1) is 001" in said) == (before, True)


@pytest.mark.parametrize(
    "rows",
    [
        ("001,Bob Elm", "002,Cy Ash"),
        ("001,Bob Elm", "002,Ann Oak", CLASS[2]),
        ("001,Di Fir",),
        ("1,Di Fir",),
        ("001,Di Oak",),
        ("001,Di Oak", "004,Ann Oak"),
    ],
)
def test_ids_that_have_changed_hands_stop_the_build(tmp_path, rows):
    drawn().build(tmp_path / "out", listed(tmp_path, *CLASS))
    before = contents(tmp_path / "out")
    with pytest.raises(WorksheetError, match=r"changed hands .*Ann Oak \(001\) is now"):
        drawn().build(tmp_path / "out", listed(tmp_path, *rows))
    assert contents(tmp_path / "out") == before


@pytest.mark.parametrize(("name", "renamed"), [("Anne Oak-Fir", []), ("Di Fir", ["001"])])
def test_a_new_name_goes_on_the_same_sheet(tmp_path, name, renamed):
    drawn().build(tmp_path / "out", listed(tmp_path, *CLASS))
    hand_in_key(tmp_path, "001")
    built = drawn().build(tmp_path / "out", listed(tmp_path, f"001,{name}"), renamed=renamed)
    assert f"Ann Oak (001) is now called {name}" in repr(built)
    assert name in (tmp_path / "out/students/001/hw.ipynb").read_text("utf-8")
    assert (len(load_manifest(tmp_path / "out").copies), graded(tmp_path)[0]["001"]) == (3, "1")


def test_once_there_are_marks_a_shared_surname_is_not_enough(tmp_path):
    drawn().build(tmp_path / "out", listed(tmp_path, "10001,Wei Chen"))
    hand_in_key(tmp_path, "10001")
    graded(tmp_path)
    with pytest.raises(WorksheetError, match="--renamed"):
        drawn().build(tmp_path / "out", listed(tmp_path, "10001,Li Chen"))


def test_a_name_that_the_first_release_garbled_is_the_same_student(tmp_path):
    name = "Tomáš Šťastný"
    drawn().build(tmp_path / "out", [name.encode("cp1250").decode("cp1252", "replace")])
    roster = listed(tmp_path, name, header="name", encoding="cp1250")
    drawn().build(tmp_path / "out", roster, encoding="cp1250")
    assert [s.name for s in load_manifest(tmp_path / "out").students.values()] == [name]


def test_a_second_section_with_two_namesakes_is_another_class(tmp_path):
    drawn().build(tmp_path / "out", listed(tmp_path, *CLASS[:2]))
    drawn().build(tmp_path / "out", listed(tmp_path, *(f"7{row}" for row in CLASS)))
    assert len(load_manifest(tmp_path / "out").students) == 5


def test_a_class_that_is_numbered_anew_keeps_its_sheets(tmp_path):
    drawn().build(tmp_path / "out", listed(tmp_path, *CLASS))
    said = repr(drawn().build(tmp_path / "out", listed(tmp_path, *(f"7{row}" for row in CLASS))))
    assert "Ann Oak (7001) is 001" in said
    assert len(load_manifest(tmp_path / "out").students) == 3


def test_a_problem_that_only_some_sheets_have_can_be_marked(tmp_path):
    drawn().build(tmp_path / "out", listed(tmp_path, *CLASS))
    hand_in_key(tmp_path, "001")
    drawn().add("proof", text="And this.").build(tmp_path / "out", listed(tmp_path, *CLASS))
    hand_in_key(tmp_path, "003")
    graded(tmp_path)
    window = Window(tmp_path / "grades.csv")
    window.type("003", "q3_written", "1").type("001", "q3_written", "1").save()
    totals, said = graded(tmp_path)
    assert (totals["001"], totals["003"], "001: q3: not on their sheet" in said) == ("1", "2", True)


def test_a_row_that_was_added_by_hand_is_the_students_once_they_are_enrolled(tmp_path):
    drawn().build(tmp_path / "out", listed(tmp_path, CLASS[0]))
    hand_in_key(tmp_path, "001")
    graded(tmp_path)
    window = Window(tmp_path / "grades.csv")
    window.rows.append(["2", "Bob Elm", "0.5"])
    window.save()
    graded(tmp_path)
    drawn().build(tmp_path / "out", listed(tmp_path, *CLASS[:2]))
    assert graded(tmp_path)[0] == graded(tmp_path)[0] == {"001": "1", "002": "0.5"}


def test_a_late_namesake_is_another_student(tmp_path):
    drawn().build(tmp_path / "out", listed(tmp_path, *CLASS))
    said = repr(drawn().build(tmp_path / "out", listed(tmp_path, "004,Ann Oak")))
    assert "Ann Oak (004) is taken to be a new student" in said
    assert len(load_manifest(tmp_path / "out").students) == 4


@pytest.mark.parametrize(("header", "row"), [("id,name", "1,王小明"), ("name", "王小明")])
def test_a_wrong_encoding_can_be_put_right(tmp_path, header, row):
    roster = listed(tmp_path, row, header=header, encoding="gbk")
    for encoding in ("cp949", "gbk"):
        drawn().build(tmp_path / "out", roster, encoding=encoding)
    assert [s.name for s in load_manifest(tmp_path / "out").students.values()] == ["王小明"]


@pytest.mark.parametrize(
    ("header", "row", "id", "tag"),
    [
        ("name", "Ada Oak", "ada-oak", "tgggb3"),
        ("Student,ID,SIS User ID,Section", '"Oak, Ada",501,900001,A', "501", "gd7f6k"),
        ("ID,Vollständiger Name", "Teilnehmer/in81,Ada Oak", "Teilnehmer/in81", "zzaraf"),
        ("OrgDefinedId,Username,End-of-Line Indicator", "#900001,#aoak,#", "aoak", "k2k5yv"),
    ],
)
def test_a_seed_draws_what_it_drew_in_the_first_release(tmp_path, header, row, id, tag):
    sheet = Worksheet("hw1").add("mex", points=4).add("nim-sum", points=6)
    sheet.build(tmp_path / "out", listed(tmp_path, row, header=header), seed="s")
    assert load_manifest(tmp_path / "out").students[id].tag == tag


@pytest.mark.parametrize("instructions", ["", "New words."])
def test_a_folder_in_format_1_is_rebuilt_only_if_its_spec_has_changed(tmp_path, instructions):
    drawn().build(tmp_path, ["Sample Ann"])
    path = tmp_path / "instructor/manifest.json"
    old = json.loads(path.read_bytes()) | {"format": 1}
    old["students"] = {id: {k: s[k] for k in ("name", "tag")} for id, s in old["students"].items()}
    del old["editions"]
    path.write_text(json.dumps(old))
    sheet = Worksheet("hw", instructions).add("nim-sum").add("proof", text="Prove it.")
    assert ("new sheets" in repr(sheet.build(tmp_path, ["Sample Ann"]))) == bool(instructions)
    assert instructions in (tmp_path / "students/sample-ann/hw.ipynb").read_text("utf-8")
