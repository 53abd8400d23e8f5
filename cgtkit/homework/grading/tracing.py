"""Whose work each file is. Its answers' labels tell; its name is only a check on them."""

import re
from dataclasses import dataclass, field

from cgtkit.homework.classlist.roster import name_words, slug
from cgtkit.homework.grading.submissions import Submission
from cgtkit.homework.manifest import Manifest

_CANVAS = re.compile(r"(?:.*/)?[^\W\d_]+_(?P<late>LATE_)?(?P<id>\d+)_\d+_.*")
_MOODLE = re.compile(r"(?:.*/)?(?P<name>[^/]+)_\d+_assignsubmission_.*")


@dataclass
class Traced:
    """All that one student handed in."""

    name: str
    tag: str
    notebooks: list[tuple[str, Submission]] = field(default_factory=list)
    """Each with the tag of the copy that it answers."""
    flags: list[str] = field(default_factory=list)


def trace(manifest: Manifest, submissions: list[Submission]) -> tuple[dict[str, Traced], list[str]]:
    """Each student's files by ID, and what is wrong with each file that is nobody's."""
    if not manifest.has_roster:
        return _by_file(manifest, submissions), []
    students = {id: Traced(s.name, s.tag) for id, s in manifest.students.items()}
    names, strays = _Names(manifest), []
    for submission in submissions:
        tag, named = _tag_of(submission, manifest), names.in_path(submission.name)
        owner = manifest.copies[tag].student if tag else None
        if owner and named and owner not in named:
            flag = f"another student's variant: {submission.name} holds the sheet of {owner}"
            for id in [owner, *named]:
                students[id].flags.append(flag)
        elif tag and owner:
            students[owner].notebooks.append((tag, submission))
            if (canvas := _CANVAS.fullmatch(submission.name)) and canvas["late"]:
                students[owner].flags.append("late")
        elif len(named) == 1:
            students[named[0]].flags.append(_fault(submission))
        else:
            strays.append(_fault(submission))
    untraced = f", unless it is one of {len(strays)} untraced files" if strays else ""
    for student in students.values():
        if not student.notebooks and not student.flags:
            student.flags.append(f"no submission{untraced}")
    return students, strays


def _by_file(manifest: Manifest, submissions: list[Submission]) -> dict[str, Traced]:
    """With no roster everyone has the same sheet, so only file names tell students apart."""
    (everyone,) = manifest.students.values()
    students: dict[str, Traced] = {}
    for submission in submissions:
        id = " ".join(submission.name.removesuffix(".ipynb").split())
        student = students.setdefault(id, Traced("", everyone.tag))
        if tag := _tag_of(submission, manifest):
            student.notebooks.append((tag, submission))
        else:
            student.flags.append(_fault(submission))
    return students


def _tag_of(submission: Submission, manifest: Manifest) -> str | None:
    """The copy that most of a file's answers belong to."""
    known = [tag for tag in submission.answers if tag in manifest.copies]
    return max(known, key=lambda tag: len(submission.answers[tag]), default=None)


def _fault(submission: Submission) -> str:
    other = "is from another worksheet" if submission.answers else "has no answer cells"
    return f"{submission.name} {submission.fault or other}"


class _Names:
    def __init__(self, manifest: Manifest) -> None:
        self.sheet = f"-{slug(manifest.sheet)}-"
        self.words = {id: name_words(s.name) for id, s in manifest.students.items()}
        self.spellings = {
            id: [slug(id), slug(s.name), slug(" ".join(s.name.split(",")[::-1]))]
            for id, s in manifest.students.items()
        }

    def in_path(self, path: str) -> list[str]:
        """The students whose ID or name is spelled out in a file's path."""
        # The other numbers in these names are not IDs, though one might look like somebody's.
        if canvas := _CANVAS.fullmatch(path):
            return [id for id in self.words if id.lstrip("0") == canvas["id"].lstrip("0")]
        if moodle := _MOODLE.fullmatch(path):
            wanted = name_words(moodle["name"])
            return [id for id, words in self.words.items() if words == wanted]
        text = "-".join(map(slug, re.split(r"[/_]", path.removesuffix(".ipynb"))))
        text = f"-{text}-".replace(self.sheet, "--")
        return [
            id
            for id, spellings in self.spellings.items()
            # A short ID such as 1 would be found in "hw (1)".
            if any(len(name) > 2 and f"-{name}-" in text for name in spellings)
        ]
