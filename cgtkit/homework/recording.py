"""Keeping the manifest up to date: what each copy asks, and what an earlier build asked."""

import secrets
from collections.abc import Iterator, Sequence
from pathlib import Path

from cgtkit.errors import WorksheetError
from cgtkit.games.registry import name_of
from cgtkit.homework import manifest as manifests
from cgtkit.homework.classlist.roster import Student, name_words
from cgtkit.homework.manifest import Copy, Enrolled, Manifest, RecordedProblem
from cgtkit.homework.problems.settings import ruleset_called
from cgtkit.homework.sheets import Problem, Sheet
from cgtkit.homework.spec import Spec
from cgtkit.homework.variants import Pool
from cgtkit.scene.svg import to_svg


def with_earlier_ids(roster: Sequence[Student], manifest: Manifest) -> list[Student]:
    """A student who was first added by name alone keeps that sheet when an export gives an ID."""
    listed = {student.id for student in roster}
    by_name = {
        name_words(old.name): id
        for id, old in manifest.students.items()
        if name_words(id) == name_words(old.name) and id not in listed
    }
    new = [name_words(student.name) for student in roster if student.id not in manifest.students]
    earlier = {words: id for words, id in by_name.items() if new.count(words) == 1}
    return [
        s if s.id in manifest.students else Student(earlier.get(name_words(s.name), s.id), s.name)
        for s in roster
    ]


def renumbering(earlier: Sequence[Copy], pools: Sequence[Pool]) -> Iterator[str]:
    pairs = zip(earlier[-1].problems if earlier else [], pools, strict=False)
    for number, (old, pool) in enumerate(pairs, 1):
        if old.type != pool.kind.name:
            yield (
                f"Problem {number} was of type {old.type}, and is now of type {pool.kind.name}. If "
                "sheets are out already, keep the order: marks and voids go by number."
            )
            return


def open_manifest(out: Path, spec: Spec, name: str, seed: str | None, has_roster: bool) -> Manifest:
    if out.exists() and not out.is_dir():
        raise WorksheetError(f"{out} is a file. Expected a folder to build into.")
    if not (out / manifests.PLACE).exists():
        # A practice sheet has nothing to hide, so everyone who builds it gets the same one.
        usual = "practice" if spec.mode == "practice" else secrets.token_hex(16)
        return Manifest(
            sheet=name, title=spec.title, mode=spec.mode, seed=seed or usual, has_roster=has_roster
        )
    old = manifests.load_manifest(out)
    if (old.sheet, old.mode, old.has_roster) != (name, spec.mode, has_roster):
        raise WorksheetError(
            f"{out} holds the {old.mode} sheet {old.sheet!r}, built "
            f"{'with' if old.has_roster else 'without'} a roster. Build into a new folder. Or, to "
            f"rebuild it, keep those as they were: the spec is {old.sheet}.toml, or in Python, "
            f"sheet.name = {old.sheet!r}."
        )
    return old.model_copy(update={"seed": seed or old.seed, "title": spec.title})


def recorded(problem: Problem) -> RecordedProblem:
    question = [problem.settings.text.strip(), problem.prompt, *problem.formulas]
    steps = [f"{step.text}\n{step.table}".strip() for step in problem.solution]
    rulesets = " and ".join(name_of(ruleset_called(name)) for name in problem.settings.ruleset)
    games = problem.question.games
    return RecordedProblem(
        type=problem.kind.name,
        title=problem.title + (f": {rulesets}" if rulesets else ""),
        points=problem.settings.points,
        prompt="\n".join(filter(None, question)),
        position=repr(games[0]) if len(games) == 1 else "",
        figures=[(to_svg(figure.scene), figure.caption) for figure in problem.figures],
        answer=problem.answer(),
        solution=steps,
        written=problem.kind.is_written,
        blanks=[blank.record() for blank in problem.blanks],
    )


def record(sheet: Sheet, manifest: Manifest) -> None:
    student = sheet.student
    if sheet.tag in manifest.copies and manifest.copies[sheet.tag].student != student.id:
        raise WorksheetError("By rare chance two copies got one label. Build with another --seed.")
    problems = list(map(recorded, sheet.problems))
    manifest.copies[sheet.tag] = Copy(student=student.id, problems=problems)
    manifest.students[student.id] = Enrolled(name=student.name, tag=sheet.tag)
