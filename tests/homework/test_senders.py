"""Who handed a file in is settled by two witnesses, and late work adds to what was graded."""

import shutil

import pytest

from cgtkit import WorksheetError
from tests.homework.records import ANN, BO, RIGHT, Course, contents

NAMES = ("Oak, Ada", "Elm, Bo")
KNOWN = (
    {"id": ANN, "canvas": "501", "login": "a_oak", "participant": "81"},
    {"id": BO, "canvas": "502", "login": "belm", "participant": "82"},
)
TIME = "attempt_2026-09-14-21-05-33"
# The names of Ada's file, of Bo's, and of one from someone who is not in the class.
SYSTEMS = {
    "Canvas": ("oakada_501_7001_hw1.ipynb", "elmbo_502_7002_hw1.ipynb", "ashcy_503_7003_hw1.ipynb"),
    "Moodle": tuple(
        f"{name}_assignsubmission_file/hw1.ipynb"
        for name in ("Ada Oak_81", "Bo Elm_82", "Cy Ash_83")
    ),
    "flat Moodle": tuple(
        f"{name}_assignsubmission_file_hw1.ipynb"
        for name in ("Ada Oak_81", "Bo Elm_82", "Cy Ash_83")
    ),
    "Brightspace": tuple(
        f"{n}-880 - {name} - Sep 14, 2026 905 PM/hw1.ipynb"
        for n, name in enumerate(("Ada Oak", "Bo Elm", "Cy Ash"), 3101)
    ),
    "Blackboard": tuple(f"hw_1_{login}_{TIME}_hw1.ipynb" for login in ("a_oak", "belm", "cash")),
    "by hand": ("hw1_Ada_Oak.ipynb", "842/hw1 (1).ipynb", "hw1.ipynb"),
}
every_system = pytest.mark.parametrize("system", SYSTEMS)
every_roster = pytest.mark.parametrize("known", [KNOWN, (None, None)], ids=["export", "IDs alone"])


def flags(course):
    return [row["flags"] for row in course.rows().values()]


@every_system
@every_roster
def test_honest_work_has_no_flags(tmp_path, system, known):
    course = Course(tmp_path, NAMES, known)
    course.hand_in(ANN, RIGHT, SYSTEMS[system][0])
    course.hand_in(BO, name=SYSTEMS[system][1])
    for receipt in ("index.html", f"hw_1_a_oak_{TIME}.txt", f"hw_1_belm_{TIME}.txt"):
        (tmp_path / "in" / receipt).write_text("Name: Sample")
    assert (course.scores(), flags(course)) == (["4", "2"], ["", ""])
    assert "no student" not in course.remarks


@every_system
@every_roster
@pytest.mark.parametrize("has_own", [True, False])
def test_nobody_is_credited_with_a_classmates_file(tmp_path, system, known, has_own):
    course = Course(tmp_path, NAMES, known)
    if has_own:
        course.hand_in(ANN, name=SYSTEMS[system][0])
    course.hand_in(ANN, RIGHT, SYSTEMS[system][1])
    assert course.scores() == ["2" * has_own, ""]
    assert all("another student's variant" in flag for flag in flags(course))


@every_system
@every_roster
@pytest.mark.parametrize("source", ["in", "late"])
def test_an_unknown_sender_never_displaces_a_students_own(tmp_path, system, known, source):
    course = Course(tmp_path, NAMES, known)
    course.hand_in(ANN, name=SYSTEMS[system][0])
    course.grade()
    course.hand_in(ANN, RIGHT, SYSTEMS[system][2], source)
    assert course.scores(source) == ["2", ""]
    assert "is not marked" in flags(course)[0]


@pytest.mark.parametrize("system", list(SYSTEMS)[:-1])
def test_someone_outside_the_class_earns_nobody_marks(tmp_path, system):
    course = Course(tmp_path, NAMES, KNOWN)
    course.hand_in(ANN, RIGHT, SYSTEMS[system][2])
    assert (course.scores(), flags(course)[0][:14]) == (["", ""], "unknown sender")


@pytest.mark.parametrize(
    "name",
    [
        f"hw1_a_oak_{TIME}_hw1.ipynb",
        "3101-880 - Ada Oak - Sep 14, 2026 101 PM/hw1.ipynb",
        "MATH 101/hw1.ipynb",
        "Fall 2026/MATH_101/hw1.ipynb",
        "hw1 2026-09-14.ipynb",
        "hw1_2026.ipynb",
        "hw1_2026_09_14_final.ipynb",
        "games_101_2_final.ipynb",
        "hw1 (101).ipynb",
        "2026/Ada Oak.ipynb",
        "math_301_001_hw1.ipynb",
    ],
)
@pytest.mark.parametrize("id", ["101", "2026"])
def test_a_date_or_a_course_number_is_no_id(tmp_path, name, id):
    course = Course(tmp_path, NAMES, (KNOWN[0], {"id": id}), ids=(ANN, id))
    course.hand_in(ANN, name=name)
    assert (course.scores(), flags(course)) == (["2", ""], ["", "no submission"])


def test_the_whole_classs_folder_is_nobodys(tmp_path):
    course = Course(tmp_path, NAMES, ids=(ANN, "2026"))
    course.hand_in(ANN, name="2026/a.ipynb")
    course.hand_in("2026", name="2026/b.ipynb")
    assert course.scores() == ["2", "2"]


@pytest.mark.parametrize(
    "inner", ["Ada Oak.ipynb", "oakada_501_7001_hw1.ipynb", f"hw1_a_oak_{TIME}_hw1.ipynb"]
)
@pytest.mark.parametrize("system", list(SYSTEMS)[:-1])
def test_a_student_cannot_choose_the_systems_name_for_them(tmp_path, system, inner):
    course = Course(tmp_path, NAMES, KNOWN)
    course.hand_in(ANN, RIGHT, SYSTEMS[system][1].replace("hw1.ipynb", inner))
    assert course.scores() == ["", ""]


@pytest.mark.parametrize(
    "name",
    [
        "LATE_anon_k3Xq9_7001_hw1.ipynb",
        "शर्माबो_LATE_501_7002_hw1.ipynb",
        "oakada2_LATE_501_9_a.ipynb",
    ],
)
def test_late_is_seen_under_any_name(tmp_path, name):
    course = Course(tmp_path, NAMES, KNOWN)
    course.hand_in(ANN, name=name)
    assert (course.scores()[0], flags(course)[0]) == ("2", "late")


@pytest.mark.parametrize(
    "names",
    [
        ("anon_k3Xq9_7001_hw1.ipynb", "anon_77Pz1_7002_hw1.ipynb"),
        [f"Ada Oak_{n}_assignsubmission_file/hw1.ipynb" for n in (91, 92)],
    ],
)
def test_two_accounts_that_cannot_be_told_apart_hand_in_one_sheet(tmp_path, names):
    course = Course(tmp_path, names=("Ada Oak", "Ada Oak"))
    course.hand_in(ANN, name=names[0])
    course.hand_in(ANN, RIGHT, names[1])
    assert (course.scores(), flags(course)[0][:17]) == (["", ""], "different senders")


def test_a_gradebook_supplies_the_logins_that_the_roster_lacks(tmp_path):
    course = Course(tmp_path, NAMES)
    course.hand_in(ANN, name=f"hw1_u2_{TIME}_hw1.ipynb")
    assert (course.scores(), flags(course)[0][:20]) == (["2", ""], "sender not confirmed")
    (tmp_path / "x.csv").write_text("Name,Username,ID,hw1\nAda Oak,u1,00731,\nBo Elm,u2,842,\n")
    assert course.scores(gradebook=tmp_path / "x.csv") == course.scores() == ["", ""]
    assert not list(tmp_path.glob("out/feedback/*/*"))


def test_the_instructor_settles_whose_a_file_is(tmp_path):
    course = Course(tmp_path, NAMES, KNOWN)
    course.hand_in(ANN, name=SYSTEMS["Canvas"][0])
    course.hand_in(ANN, RIGHT, SYSTEMS["Canvas"][1])
    for id, scores in [(BO, ["2", "4"]), ("731", ["4", ""]), ("", ["2", ""]), (BO, ["2", "4"])]:
        assert course.scores(credit={"elmbo": id}) == course.scores() == scores
    for credit, message in [({"hw1": BO}, "2 files have"), ({"elmbo": "843"}, "Did you mean 842")]:
        with pytest.raises(WorksheetError, match=message):
            course.grade(credit=credit)


@pytest.mark.parametrize("source", ["late", "late/hw1.ipynb", "in"])
def test_late_work_adds_to_what_was_graded(tmp_path, source):
    course = Course(tmp_path)
    course.hand_in(ANN, name="hw1.ipynb")
    course.grade()
    before = contents(tmp_path / "out/feedback")
    shutil.rmtree(tmp_path / "in")
    course.hand_in(BO, RIGHT, "hw1.ipynb", source.partition("/")[0])
    assert (course.scores(source), flags(course)) == (["2", "4"], ["", ""])
    assert f"no work this time, and keep their marks: {ANN}." in course.remarks
    assert before.items() < contents(tmp_path / "out/feedback").items()
    assert course.scores(source, void=[1]) == ["0", "2"]
    assert "I copy." in (tmp_path / "out/instructor/written.html").read_text("utf-8")


def test_a_new_download_replaces_a_students_earlier_attempt(tmp_path):
    course = Course(tmp_path, NAMES, KNOWN)
    course.hand_in(ANN, RIGHT, SYSTEMS["Moodle"][0])
    course.grade()
    course.hand_in(ANN, name=SYSTEMS["Moodle"][0], source="again")
    assert (course.scores("again")[0], flags(course)[0]) == ("2", "")
    assert "00731 has other work now, which scores 2 and not 4" in course.remarks


def test_a_second_submission_is_kept_beside_the_first_until_one_is_taken_out(tmp_path):
    course = Course(tmp_path)
    course.hand_in(ANN, RIGHT, "hw1.ipynb")
    course.grade()
    course.hand_in(ANN, name="hw1.ipynb", source="late")
    assert (course.scores("late")[0], flags(course)[0][:13]) == ("4", "2 submissions")
    course.hand_in(BO, RIGHT, "a.ipynb")
    course.hand_in(BO, name="b.ipynb")
    assert course.scores()[1] == "4"
    (tmp_path / "in/a.ipynb").unlink()
    assert (course.scores()[1], flags(course)[1]) == ("2", "")


def test_a_moved_download_is_not_a_second_submission(tmp_path):
    course = Course(tmp_path)
    course.hand_in(ANN)
    course.grade()
    shutil.make_archive(tmp_path / "all", "zip", tmp_path / "in")
    assert (course.scores("all.zip")[0], flags(course)[0]) == ("2", "")


def test_a_name_that_fits_a_classmate_better_is_theirs(tmp_path):
    course = Course(tmp_path, ("Ada Chen", "Robert James Chen"))
    course.hand_in(ANN, RIGHT, "chenrobert_502_7002_hw1.ipynb")
    assert course.scores() == ["", ""]
    course.hand_in(BO, name="chenrobert_502_7002_hw1.ipynb")
    assert (course.scores(), flags(course)) == (["", "2"], ["no submission", ""])


def test_a_resubmission_in_a_new_download_replaces_the_first(tmp_path):
    course = Course(tmp_path, NAMES, KNOWN)
    course.hand_in(ANN, RIGHT, SYSTEMS["Canvas"][0])
    course.grade()
    course.hand_in(ANN, name="oakada_501_7009_hw1-1.ipynb", source="again")
    assert (course.scores("again")[0], flags(course)[0]) == ("2", "")


def test_a_credit_is_for_one_file_and_not_for_its_name(tmp_path):
    course = Course(tmp_path)
    (tmp_path / "in/hw1.ipynb").write_text("Not a notebook")
    course.grade(credit={"hw1.ipynb": ""})
    course.hand_in(BO, name="hw1.ipynb", source="late")
    assert course.scores("late") == ["", "2"]
    course.hand_in(BO, RIGHT, name="hw1.ipynb", source="later")
    assert course.scores("later") == ["", "4"]
    assert "(late/hw1.ipynb, later/hw1.ipynb)" in flags(course)[1]
    assert course.scores("late", credit={"later/hw1": ""}) == ["", "2"]


@pytest.mark.parametrize(
    ("names", "own", "copied"),
    [
        (NAMES, "AdaOak_hw1.ipynb", "BoElm_hw1.ipynb"),
        (NAMES, "ada.ipynb", "hw1_Elm.ipynb"),
        (NAMES, "hw1.ipynb", "Bo Elm/Ada Oak hw1.ipynb"),
        (NAMES, "hw1.ipynb", "elm-smithbob_2026_7002_hw1.ipynb"),
        (NAMES, "hw1.ipynb", "Sec_A-Bo Elm_82_assignsubmission_file/hw1.ipynb"),
        (("王伟", "李娜"), "王伟.ipynb", "李娜.ipynb"),
        (("Ann Lee", "Mary Ann Lee"), "Ann Lee.ipynb", "Mary Ann Lee.ipynb"),
    ],
)
def test_a_name_that_points_at_a_classmate_is_never_passed_over(tmp_path, names, own, copied):
    course = Course(tmp_path, names)
    course.hand_in(ANN, RIGHT, copied)
    course.grade()
    assert copied in flags(course)[0]
    course.hand_in(ANN, name=own)
    assert course.scores() == ["2", ""]


@pytest.mark.parametrize(
    ("names", "file"),
    [
        (NAMES, "MATH_101_00731_hw1.ipynb"),
        (NAMES, "math_101_00731_hw1.ipynb"),
        (NAMES, "Ada_0914_2105_hw1.ipynb"),
        (NAMES, "Ada Oak hw1 (worked with Bo Elm).ipynb"),
        (NAMES, "Deelnemer_82_assignsubmission_file/hw1.ipynb"),
        (NAMES, "Participant 81_81_assignsubmission_file/hw1.ipynb"),
        (("Mary Johnson", "John Smith"), f"hw1_mjohns_{TIME}_hw1.ipynb"),
        (("Łukasz Wałęsa", "Bo Elm"), "Lukasz Walesa_81_assignsubmission_file/hw1.ipynb"),
        (("jsmith42", "mg2231"), "3101-880 - John Smith - Sep 14, 2026 905 PM/hw1.ipynb"),
        (("Katherine Li", "Bo Elm"), "likate_504_7004_hw1.ipynb"),
    ],
)
def test_honest_work_under_an_unusual_name_is_marked(tmp_path, names, file):
    course = Course(tmp_path, names)
    course.hand_in(ANN, name=file)
    assert (course.scores(), flags(course)[1]) == (["2", ""], "no submission")


def test_moodles_numbers_count_only_if_they_are_this_assignments(tmp_path):
    course = Course(tmp_path, NAMES, KNOWN)
    course.hand_in(ANN, name="Ada Oak_91_assignsubmission_file/hw1.ipynb")
    assert course.scores() == ["2", ""]
    course.hand_in(BO, name=SYSTEMS["Moodle"][1])
    assert course.scores() == ["", "2"]


def test_feedback_does_not_go_to_a_sender_who_is_not_confirmed(tmp_path):
    course = Course(tmp_path, NAMES)
    course.hand_in(ANN, name="Zed Oak_99_assignsubmission_file/hw1.ipynb")
    assert (course.scores()[0], flags(course)[0][:20]) == ("2", "sender not confirmed")
    assert b"Zed" not in (tmp_path / "out/feedback.zip").read_bytes()
