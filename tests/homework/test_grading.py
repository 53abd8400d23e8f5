import csv
import json
import re
import shutil

import pytest

from cgtkit import WorksheetError
from cgtkit.homework.building import build
from cgtkit.homework.grading.grader import grade

ANN, BO = "sample-ann", "sample-bo"


def graded(course, handed_in, source="in", **options):
    """Hand in notebooks or other files by name, and return the table by student."""
    for name, content in handed_in.items():
        (course / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content)
        (course / "in" / name).write_text(text, encoding="utf-8")
    grade(course / "out", course / source, course / "grades.csv", **options)
    with (course / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def answer_cells(notebook):
    return [cell for cell in notebook["cells"] if "".join(cell["source"]).startswith("answer(")]


def rewrite(notebook, change, which=slice(None)):
    for cell in answer_cells(notebook)[which]:
        cell["source"] = change("".join(cell["source"]))


def last_answer(text):
    return lambda nb: rewrite(nb, lambda s: f"{s.split(',')[0]}, {text})", slice(-1, None))


def code(source):
    return {"cell_type": "code", "source": source}


def test_the_key_earns_full_marks_a_blank_none_and_no_file_an_empty_score(course, key):
    blank = (course / f"out/students/{BO}/hw.ipynb").read_text(encoding="utf-8")
    rows = graded(course, {"x.ipynb": key(ANN), "y.ipynb": blank})
    assert list(rows[ANN])[:5] == ["id", "name", "score", "out_of", "flags"]
    assert [(row["score"], row["out_of"]) for row in rows.values()] == [
        ("10", "10"),
        ("0", "10"),
        ("", "10"),
    ]
    assert [row["flags"][:13] for row in rows.values()] == ["", "q1: blank; q2", "no submission"]


HARMLESS = {
    "copied cells": lambda nb: nb["cells"].extend(answer_cells(nb)),
    "reordered cells": lambda nb: nb["cells"].reverse(),
    "merged cells": lambda nb: nb.update(
        cells=[code("\n".join("".join(cell["source"]) for cell in answer_cells(nb)))]
    ),
    "other cells deleted": lambda nb: nb.update(cells=answer_cells(nb)),
    "turned to markdown": lambda nb: [c.update(cell_type="markdown") for c in answer_cells(nb)],
    "metadata stripped": lambda nb: [part.pop("metadata") for part in [nb, *nb["cells"]]],
    "an endless loop": lambda nb: nb["cells"].insert(0, code("while True: answer")),
    "a syntax error": lambda nb: rewrite(nb, lambda s: f"%time 1 +\n{s}  # (done)\ndef ("),
    "curly quotes": lambda nb: rewrite(nb, lambda s: re.sub('"(.*?)"', r"“\1”", s)),
    "no quotes": lambda nb: rewrite(nb, lambda s: re.sub(', "(.*)"', r", \1", s)),
    "several lines": lambda nb: rewrite(nb, lambda s: s.replace('", "', '",\n    "')),
    "an old try in a comment": lambda nb: rewrite(nb, lambda s: f"{s}\n# {s.split(',')[0]}, 'L')"),
    "a blank copy": lambda nb: rewrite(nb, lambda s: f"{s}\n{s.split(',')[0]}, '')"),
}


@pytest.mark.parametrize("mishap", HARMLESS)
def test_mishaps_that_cost_nothing(course, key, mishap):
    notebook = key(ANN)
    HARMLESS[mishap](notebook)
    row = graded(course, {"hw (1).ipynb.txt": notebook})[ANN]
    assert (row["score"], row["flags"]) == ("10", "")


@pytest.mark.parametrize(
    ("mishap", "score", "flag"),
    [
        (lambda nb: nb["cells"].remove(answer_cells(nb)[1]), "8", "q2: answer cell deleted"),
        (last_answer('"*999999999"'), "8", "q5: .*too large to mark"),
        (last_answer('"{1|"'), "8", "q5: cannot read .*never closed"),
        (last_answer('value(Domineering("..|.."))'), "8", "q5: cannot read"),
        (
            lambda nb: rewrite(nb, lambda s: f"{s.split(',')[0]}, 99)\n{s}", slice(-1, None)),
            "10",
            "q5: two different answers",
        ),
    ],
)
def test_mishaps_that_are_flagged(course, key, mishap, score, flag):
    notebook = key(ANN)
    mishap(notebook)
    row = graded(course, {"hw.ipynb": notebook})[ANN]
    assert row["score"] == score
    assert re.match(flag, row["flags"])


def test_a_wrong_answer_is_just_wrong(course, key):
    notebook = key(ANN)
    last_answer(r'"\frac{99}{2}"')(notebook)
    row = graded(course, {"hw.ipynb": notebook})[ANN]
    assert (row["score"], row["q5"], row["flags"]) == ("8", "0", "")


def test_files_that_cannot_be_marked_are_flagged_and_stop_nothing(course, key):
    other_sheet = {"cells": [code('answer("q1-zzzzzz", "L")')]}
    rows = graded(
        course,
        {
            "Sample Ann.pdf": "%PDF",
            f"{BO}/hw.ipynb": other_sheet,
            "a.ipynb": key("sample-cy"),
            "b.ipynb": key("sample-cy"),
            "c.ipynb": '{"cells": 7}',
            ".ipynb_checkpoints/d.ipynb": key(ANN),
        },
    )
    assert [row["score"] for row in rows.values()] == ["", "", "10"]
    assert "not a notebook" in rows[ANN]["flags"]
    assert "another worksheet" in rows[BO]["flags"]
    assert rows["sample-cy"]["flags"].startswith("2 submissions (a.ipynb, b.ipynb)")


def test_another_students_variant(course, key):
    rows = graded(course, {f"{ANN}.ipynb": key(ANN), f"{BO}.ipynb": key(ANN)})
    assert (rows[ANN]["score"], rows[BO]["score"]) == ("10", "")
    assert "another student's variant" in rows[BO]["flags"]


def test_a_zip(course, key):
    graded(course, {"deep/hw.ipynb": key(BO)})
    shutil.make_archive(course / "all", "zip", course / "in")
    assert graded(course, {}, source="all.zip")[BO]["score"] == "10"


def test_a_sheet_from_before_a_rebuild_is_still_marked(course, key):
    old = key(ANN)
    build(course / "hw.toml", course / "out", course / "names.txt", seed="new")
    assert old != key(ANN)
    assert graded(course, {"hw.ipynb": old})[ANN]["score"] == "10"


def test_edited_grades_are_never_overwritten(course, key):
    graded(course, {"hw.ipynb": key(ANN)})
    assert graded(course, {"late.ipynb": key(BO)})[BO]["score"] == "10"
    (course / "grades.csv").write_text("my marks")
    with pytest.raises(WorksheetError, match="edited"):
        graded(course, {})
    assert (course / "grades.csv").read_text() == "my marks"


def test_with_no_roster_each_file_is_a_row_and_never_a_formula(course):
    shutil.rmtree(course / "out")
    build(course / "hw.toml", course / "out")
    key = (course / "out/instructor/all/hw-key.ipynb").read_text(encoding="utf-8")
    rows = graded(course, {"=1+1.ipynb": key, "two.ipynb": key})
    assert {id: row["score"] for id, row in rows.items()} == {"'=1+1": "10", "two": "10"}


def test_with_no_roster_similar_names_have_their_own_feedback(course):
    shutil.rmtree(course / "out")
    build(course / "hw.toml", course / "out")
    key = (course / "out/instructor/all/hw-key.ipynb").read_text(encoding="utf-8")
    names = ["a b", "a_b", "a/b", "A+B", "long" * 20 + "1", "long" * 20 + "2"]
    for count in (1, len(names)):
        graded(course, {f"{name}.ipynb": key for name in names[:count]})
        pages = [path.read_text("utf-8") for path in course.glob("out/feedback/*/*.html")]
        titles = [re.search("feedback for (.*)</title>", page)[1] for page in pages]
        assert sorted(titles) == sorted(names[:count])


def test_with_no_roster_a_row_stays_with_its_file(course):
    shutil.rmtree(course / "out")
    build(course / "hw.toml", course / "out")
    key = (course / "out/instructor/all/hw-key.ipynb").read_text(encoding="utf-8")
    graded(course, {"week/ann.ipynb": key}, source="in/week")
    assert list(graded(course, {})) == ["ann"]
    graded(course, {"hw.ipynb": key}, credit={"hw.ipynb": "Bo"})
    blank = (course / "out/students/all/hw.ipynb").read_text(encoding="utf-8")
    rows = graded(course, {"hw.ipynb": blank}, credit={"hw.ipynb": "Cy"})
    assert {id: row["score"] for id, row in rows.items()} == {"ann": "10", "Bo": "10", "Cy": "0"}
