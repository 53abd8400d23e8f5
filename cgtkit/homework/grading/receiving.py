"""Adding the files of one grading to the work that earlier gradings have recorded."""

from collections.abc import Iterator, Mapping, Sequence

from cgtkit.errors import WorksheetError
from cgtkit.homework.classlist.people import Student, key
from cgtkit.homework.grading.ledger import Ledger
from cgtkit.homework.grading.submissions import Submission
from cgtkit.homework.grading.tracing import Work, id_of, trace
from cgtkit.homework.manifest import Manifest
from cgtkit.words import first_few, suggestion


def receive(
    batch: list[Submission],
    source: str,
    ledger: Ledger,
    manifest: Manifest,
    everyone: list[Student],
) -> None:
    """Nothing that earned marks is forgotten, unless the same student's newer file replaces it."""
    for file in batch:
        file.source = source
        _trim(file, manifest)
    by_name: dict[str, list[Submission]] = {}
    for old in ledger.work:
        by_name.setdefault(old.name, []).append(old)
    arrived = _notebooks(batch, manifest, everyone)
    from_system = {work.file.name for _, work in arrived if work.sender.system}
    replaced: dict[Submission, Submission] = {}
    for new in batch:
        for old in by_name.get(new.name, []):
            # Two students may well both call their file hw1.ipynb, but not in a course system.
            is_same_file = old.source == source or new.name in from_system
            is_same_sheet = old.answers.keys() == new.answers.keys()
            if old.answers == new.answers or (is_same_file and is_same_sheet) or not old.answers:
                replaced[old], new.credited_to = new, old.credited_to
    # A file that has gone from its folder or zip is dropped, if what is left is surely its owner's.
    renewed = {id for id, work in arrived if work.rank or work.file in replaced.values()}
    marked = {work.file: id for id, work in _notebooks(ledger.work, manifest, everyone)}

    def stays(old: Submission) -> bool:
        is_needed = old in marked and marked[old] not in renewed
        return old not in replaced and (old.source != source or is_needed)

    ledger.work = [*filter(stays, ledger.work), *batch]
    for file in batch:
        owners = [manifest.copies[tag].student for tag in file.answers if tag in manifest.copies]
        for id in owners if manifest.has_roster else [id_of(file)]:
            (ledger.carried or {}).pop(id, None)


def _notebooks(
    files: list[Submission], manifest: Manifest, everyone: Sequence[Student]
) -> list[tuple[str, Work]]:
    students = trace(manifest, everyone, files).students
    return [(id, work) for id, student in students.items() for work in student.notebooks]


def _trim(file: Submission, manifest: Manifest) -> None:
    """Keep only what marking reads. For a program, that is the whole cell."""
    for tag in list(file.answers)[20:] if len(file.answers) > 20 else ():
        if tag not in manifest.copies:
            del file.answers[tag]
    for tag, by_number in file.answers.items():
        problems = manifest.copies[tag].problems if tag in manifest.copies else []
        file.answers[tag] = {
            n: [call if problem.type == "program" else call._replace(source="") for call in calls]
            for n, problem in enumerate(problems, 1)
            if (calls := by_number.get(n))
        }


def credit(words: Mapping[str, str], ledger: Ledger, manifest: Manifest) -> Iterator[str]:
    """Take the instructor's word on whose some files are. An empty ID means nobody's."""
    for part, typed in words.items():
        files = [file for file in ledger.work if part == file.name]
        files = files or [file for file in ledger.work if part in file.name]
        if len({file.name for file in files}) != 1:
            found = f": {first_few([file.name for file in files], 4)}" if files else ""
            raise WorksheetError(f"{len(files)} files have {part!r} in their name{found}.")
        ids = [id for id in manifest.students if id == typed]
        ids = ids or [id for id in manifest.students if key(id) == key(typed)]
        if typed and manifest.has_roster and len(ids) != 1:
            hint = suggestion(typed, manifest.students)
            raise WorksheetError(f"No student has the ID {typed!r}.{hint}")
        files[-1].credited_to = ids[0] if ids and manifest.has_roster else typed
        yield f"From now on, {files[-1].name} counts for {files[-1].credited_to or 'nobody'}."
