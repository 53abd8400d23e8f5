"""Building a worksheet: a notebook, a PDF and a key for each student."""

import secrets
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tqdm.auto import tqdm

from cgtkit import files
from cgtkit.errors import WorksheetError
from cgtkit.games.registry import name_of
from cgtkit.homework import manifest as manifests
from cgtkit.homework.classlist.roster import EVERYONE, Student, load_roster, name_words
from cgtkit.homework.manifest import Copy, Enrolled, Manifest, RecordedProblem
from cgtkit.homework.problems.settings import ruleset_called
from cgtkit.homework.sheets import Problem, Sheet
from cgtkit.homework.spec import Spec, load_spec
from cgtkit.homework.variants import Pool, pools_of
from cgtkit.homework.writers import pdf
from cgtkit.homework.writers.latex import write_latex
from cgtkit.homework.writers.nbgrader_source import write_nbgrader_source
from cgtkit.homework.writers.notebook import write_notebook
from cgtkit.scene.svg import to_svg
from cgtkit.words import counted, shorten

File = tuple[str, bytes]


@dataclass(frozen=True)
class Built:
    out: Path
    students: int
    kept: list[str]
    """Files that someone has edited, and that were therefore left as they are."""
    warnings: list[str]

    def __repr__(self) -> str:
        sheets, out = counted(self.students, "sheet"), self.out
        lines = [
            f"Built {sheets}. Hand out {out / 'students'}, and keep {out / 'instructor'} private."
        ]
        lines += [files.note_of_kept(out / name) for name in self.kept]
        return "\n".join([*lines, *self.warnings])


def build(
    spec_path: Path,
    out: Path,
    roster: Path | None = None,
    seed: str | None = None,
    *,
    latex: bool = False,
    nbgrader: bool = False,
    columns: dict[str, str] | None = None,
) -> Built:
    spec = load_spec(spec_path)
    students = load_roster(roster, columns) if roster else []
    try:
        return build_spec(spec, spec_path.stem, out, students, seed, latex, nbgrader)
    except WorksheetError as error:
        place = f"{spec_path}: " * str(error).startswith("problem ")
        raise WorksheetError(f"{place}{error}") from None


def build_spec(
    spec: Spec,
    name: str,
    out: Path,
    roster: Sequence[Student],
    seed: str | None,
    latex: bool,
    nbgrader: bool,
) -> Built:
    manifest = _open_manifest(out, spec, name, seed, has_roster=bool(roster))
    students = with_earlier_ids(roster, manifest) or [EVERYONE]
    earlier = list(manifest.copies.values())
    pools = pools_of(spec, f"{manifest.seed}/{name}")
    # Everything is made beside the folder first, so that a failure leaves the folder as it was.
    nearest = next(folder for folder in [out, *out.absolute().parents] if folder.exists())
    with tempfile.TemporaryDirectory(prefix=".cgtkit-", dir=nearest) as temporary:
        draft, made = Path(temporary) / "draft", {}
        for path, data in _all_files(spec, students, pools, manifest, latex, nbgrader):
            files.write_whole(draft / path, data)
            made[path] = files.fingerprint(data)
        kept = _move_in(draft, made, manifest, out)
    warnings = [*warnings_about(spec, pools, students), *_renumbering(earlier, pools)]
    return Built(out, len(students), kept, warnings)


def warnings_about(spec: Spec, pools: Sequence[Pool], students: Sequence[Student]) -> Iterator[str]:
    for number, pool in enumerate(pools, 1):
        if warning := pool.lopsidedness(student.id for student in students):
            yield f"Problem {number} is lopsided: {warning}"
    texts = [spec.instructions]
    texts += [text for p in spec.problem for text in (p.text, "" if p.function else p.solution)]
    for formula in (formula for text in texts for formula in pdf.unset_maths(text)):
        yield f"The PDFs show ${shorten(formula)}$ as typed. Simplify it, or print from --latex."
    words = [spec.title, *texts, *(p.title for p in spec.problem), *(s.name for s in students)]
    if missing := pdf.unprintable("".join(words)):
        yield f"The PDFs show boxes for {missing}. Install a font for them, and rebuild."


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


def _renumbering(earlier: Sequence[Copy], pools: Sequence[Pool]) -> Iterator[str]:
    pairs = zip(earlier[-1].problems if earlier else [], pools, strict=False)
    for number, (old, pool) in enumerate(pairs, 1):
        if old.type != pool.kind.name:
            yield (
                f"Problem {number} was of type {old.type}, and is now of type {pool.kind.name}. If "
                "sheets are out already, keep the order: marks and voids go by number."
            )
            return


def _open_manifest(
    out: Path, spec: Spec, name: str, seed: str | None, has_roster: bool
) -> Manifest:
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


def _all_files(
    spec: Spec,
    students: Sequence[Student],
    pools: Sequence[Pool],
    manifest: Manifest,
    latex: bool,
    nbgrader: bool,
) -> Iterator[File]:
    name, seed, printed = manifest.sheet, f"{manifest.seed}/{manifest.sheet}", []
    for student in tqdm(students, unit="sheet", disable=None, leave=False):
        sheet = Sheet.drawn(spec, student, pools, seed)
        _record(sheet, manifest)
        printed.append(pdf.write_pdf(sheet, is_key=False))
        theirs, ours = (f"{top}/{student.folder}/{name}" for top in ("students", "instructor"))
        yield f"{theirs}.pdf", printed[-1]
        yield f"{ours}-key.pdf", pdf.write_pdf(sheet, is_key=True)
        if spec.mode != "quiz":
            yield f"{theirs}.ipynb", write_notebook(sheet, is_key=False)
            yield f"{ours}-key.ipynb", write_notebook(sheet, is_key=True)
        if latex:
            yield f"{ours}.tex", write_latex(sheet)
    if manifest.has_roster:
        yield f"instructor/{name}-class.pdf", pdf.joined(printed)
    if nbgrader:
        sheet = Sheet.drawn(spec, EVERYONE, pools, f"{seed}/nbgrader")
        yield f"instructor/source/{name}/{name}.ipynb", write_nbgrader_source(sheet)


def recorded(problem: Problem) -> RecordedProblem:
    question = [problem.settings.text.strip(), problem.prompt, *problem.formulas]
    steps = [f"{step.text}\n{step.table}".strip() for step in problem.solution]
    rulesets = " and ".join(name_of(ruleset_called(name)) for name in problem.settings.ruleset)
    games = problem.question.games
    return RecordedProblem(
        type=problem.kind.name,
        title=problem.title + f": {rulesets}" * bool(rulesets),
        points=problem.settings.points,
        prompt="\n".join(filter(None, question)),
        position=repr(games[0]) if len(games) == 1 else "",
        figures=[(to_svg(figure.scene), figure.caption) for figure in problem.figures],
        answer=problem.answer(),
        solution=steps,
        written=problem.kind.is_written,
        blanks=[blank.record() for blank in problem.blanks],
    )


def _record(sheet: Sheet, manifest: Manifest) -> None:
    student = sheet.student
    if sheet.tag in manifest.copies and manifest.copies[sheet.tag].student != student.id:
        raise WorksheetError("By rare chance two copies got one label. Build with another --seed.")
    problems = list(map(recorded, sheet.problems))
    manifest.copies[sheet.tag] = Copy(student=student.id, problems=problems)
    manifest.students[student.id] = Enrolled(name=student.name, tag=sheet.tag)


def _move_in(draft: Path, made: dict[str, str], manifest: Manifest, out: Path) -> list[str]:
    """Put the new files in their place, except over edited ones, whose names are returned."""
    for name, fingerprint in made.items():
        manifest.written[name] = sorted({*manifest.written.get(name, []), fingerprint})
    kept = [name for name in made if files.is_edited(out / name, manifest.written[name])]
    files.write_whole(draft / manifests.PLACE, manifest.to_bytes())
    if not out.exists():
        out.parent.mkdir(parents=True, exist_ok=True)
        draft.rename(out)
        return kept
    names = [manifests.PLACE, *(name for name in made if name not in kept)]
    for name in names:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
    for name in names:
        (draft / name).replace(out / name)
    return kept
