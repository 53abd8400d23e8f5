"""Who sent a file, as far as its name tells: the second witness, beside the sheet's label.

A course system's names are read by their structure. Any other name counts only if it spells out a
student, so that a date or a course's number is never taken for an ID.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cgtkit.homework.classlist.people import Student, key, name_words, same_script, words_in

# In each, `prefix` is what the system wants at the start of a file that is sent back.
_SYSTEMS = {
    "Moodle": r"(?P<prefix>(?P<name>[^_/]*)_(?P<number>\d+)_assignsubmission_[a-z]+(?:_?/|_))",
    "Brightspace": r"(?P<prefix>(?P<number>\d+)-\d+ - (?P<name>[^/]+?) ?- [^/]*?\d[^/]*?(?:/| - ))",
    "Canvas": r"(?P<prefix>(?:(?P<name>[^/\s.-]*?)_)??(?P<late>LATE_)?"
    r"(?P<number>\d+|anon_[^\W_]+)_(?P<file>\d+)_[^/]*)",
    "Blackboard": r"(?P<name>[^/]+?)_attempt_\d{4}(?:-\d\d){5}",
}
_DATE = re.compile(r"(19|20)\d\d([01]\d[0-3]\d)?")
_ANONYMOUS = re.compile(r"(?i)participant\w?|teilnehmer.?in|anonymous user \d+|")


class Sender(NamedTuple):
    ids: Sequence[str] = ()
    """The students whom the name may mean."""
    is_sure: bool = False
    """Is it surely one of those, or, if there are none, surely someone who is not in the class?"""
    system: str = ""
    account: str = ""
    """The system's own number or name for the sender."""
    prefix: str = ""
    is_late: bool = False
    is_anonymous: bool = False


def is_receipt(path: str) -> bool:
    """Blackboard adds one for each attempt."""
    return bool(re.search(r"_attempt_\d{4}(-\d\d){5}\.txt$", path))


class Senders:
    def __init__(self, students: Sequence[Student], sheet: str, owners: Mapping[str, str]) -> None:
        """`owners` has the path of each file that holds a sheet, with the student it is for."""
        self.students, self.sheet = students, " ".join(words_in(sheet))
        self._owners: dict[str, set[str]] = {}
        for path, owner in owners.items():
            for slash in re.finditer("/", path):
                self._owners.setdefault(path[: slash.start()], set()).add(owner)
        self._everyone = set(owners.values())

    def of(self, path: str) -> Sender:
        """The outermost of a system's names counts, since a student chooses those inside it."""
        for start in [0, *(slash.end() for slash in re.finditer("/", path))]:
            if found := list(self._readings(path[start:])):
                return max(found, key=lambda sender: sender.is_sure and bool(sender.ids))
        return self._spelled_out(path)

    def _readings(self, path: str) -> Iterator[Sender]:
        for system in ("Moodle", "Brightspace", "Blackboard", "Canvas"):
            if not (match := re.match(_SYSTEMS[system], path)):
                continue
            parts = {"prefix": "", "number": "", "late": ""} | match.groupdict("")
            name, number = parts["name"], parts["number"]
            if system == "Canvas" and not self._is_from_canvas(parts):
                continue
            is_anonymous = bool(_ANONYMOUS.fullmatch(name)) and not (number.isdigit() and not name)
            if system == "Blackboard":
                sender = self._by_login(name)
            else:
                sender = self._by_number(system, name * (not is_anonymous), number)
            yield sender._replace(
                system=system,
                account=number or name,
                prefix=parts["prefix"],
                is_late=bool(parts["late"]),
                is_anonymous=is_anonymous,
            )

    def _is_from_canvas(self, parts: Mapping[str, str]) -> bool:
        """A name such as hw1_2026_09_14.ipynb has the same shape."""
        name = parts["name"]
        if parts["late"] or parts["number"].startswith("anon") or self._called(name):
            return True
        is_ours = self.sheet.replace(" ", "") in "".join(words_in(name))
        is_known = any(s.identifiers.get("canvas") == parts["number"] for s in self.students)
        is_date = _DATE.fullmatch(parts["number"]) and not is_known
        return bool(name) and not is_ours and not is_date and len(parts["file"]) > 2

    def _by_number(self, system: str, name: str, number: str) -> Sender:
        role = {"Canvas": "canvas", "Moodle": "participant"}.get(system, "")
        numbered = self._those(lambda s: key(s.identifiers.get(role, "")) == key(number))
        named = self._called(name)
        if numbered and (not named or numbered[0] in named):
            return _sure(numbered)
        if system == "Canvas" and not number.startswith("anon"):
            # The roster may have Canvas's numbers under a plain heading.
            with_id = self._those(lambda s: key(s.identifiers.get("id", "")) == key(number))
            if (
                with_id
                and (not named or with_id[0] in named)
                and role not in with_id[0].identifiers
            ):
                return _sure(with_id)
            others = self._those(lambda s: role not in s.identifiers)
        else:  # Moodle numbers the participants of each assignment anew.
            others = list(self.students)
        if named or not name:
            named = [student for student in named if student in others and not numbered]
            return Sender([s.id for s in named], is_sure=bool(name) and len(named) < 2)
        alike = _most_alike(name, others)
        is_stranger = not alike and all(same_script(name, student.name) for student in others)
        return Sender(alike, is_sure=is_stranger)

    def _by_login(self, text: str) -> Sender:
        """The assignment's title comes first, and both it and the login may hold underscores."""
        pieces = text.split("_")
        for login in ("_".join(pieces[start:]) for start in range(1, len(pieces))):
            if found := [student for student in self.students if key(login) in _logins(student)]:
                return Sender([student.id for student in found], is_sure=len(found) == 1)
        others = self._those(lambda student: "login" not in student.identifiers)
        alike = _most_alike(pieces[-1], others)
        return Sender(alike, is_sure=len(alike) == 1 or not others)

    def _called(self, name: str) -> list[Student]:
        """Canvas runs the words of a name together, the family name first."""
        joined = "".join(words_in(name))

        def has_name(student: Student) -> bool:
            words = name_words(student.name)
            if len(joined) != sum(map(len, words)):
                return False
            return words == name_words(name) or joined in _spellings(student.name, "")

        return self._those(has_name) if joined else []

    def _spelled_out(self, path: str) -> Sender:
        """By the file's own name, or else by the nearest folder that is not the whole class's."""
        path = re.sub(r"\.\w{1,5}(?=/|$)", "", path)
        while path:
            owners = self._owners.get(path, set())
            path, _, part = path.rpartition("/")
            if len(owners) > 2 or (len(owners) == 2 and owners == self._everyone):
                break
            if found := self._named_in(part):
                return Sender([student.id for student in found], is_sure=len(found) == 1)
        return Sender()

    def _named_in(self, part: str) -> list[Student]:
        words = words_in(re.sub(r" ?\(\d+\)$", "", part))
        text = f" {' '.join(words)} ".replace(f" {self.sheet} ", " ")
        numbers = [w for w in text.split() if w.isdigit() and (len(w) > 4 or w == text.strip())]
        ids = {key(n) for n in numbers if len(n) > 2 and (words == (n,) or not _DATE.fullmatch(n))}

        def length_named(student: Student) -> int:
            known = {key(student.id), *student.keys, *_logins(student)}
            texts = {" ".join(words_in(text)) for text in known if not text.isdigit()}
            texts |= set(_spellings(student.name, " "))
            found = [t for t in texts if len(t) > 2 and f" {t} " in text] + list(ids & known)
            return max(map(len, found), default=0)

        return _best(self.students, length_named)

    def _those(self, test: Callable[[Student], bool]) -> list[Student]:
        return list(filter(test, self.students))


def _sure(students: list[Student]) -> Sender:
    return Sender([student.id for student in students], is_sure=len(students) == 1)


def _logins(student: Student) -> set[str]:
    given = (student.identifiers.get(role, "") for role in ("login", "id", "number", "email"))
    return {key(text) for whole in given if whole for text in (whole, whole.partition("@")[0])}


def _spellings(name: str, gap: str) -> Iterator[str]:
    """With the given names first, or the family names."""
    words = words_in(name)
    return (gap.join(words[start:] + words[:start]) for start in range(len(words)))


def _most_alike(text: str, students: Sequence[Student]) -> list[str]:
    """Those with the most of their name in the text, as Ada Oak has in aoak."""
    joined = "".join(words_in(text))

    def shared(student: Student) -> int:
        words = name_words(student.name)
        return sum(word in joined for word in words if len(word) > 2 or word in words_in(text))

    return [student.id for student in _best(students, shared)]


def _best(students: Sequence[Student], merit: Callable[[Student], int]) -> list[Student]:
    merits = list(map(merit, students))
    most = max(merits, default=0)
    return [student for student, n in zip(students, merits, strict=True) if n == most > 0]
