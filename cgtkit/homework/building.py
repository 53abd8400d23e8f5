"""Building a worksheet: a notebook, a PDF and a key for each student."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tqdm.auto import tqdm

from cgtkit import files
from cgtkit.errors import WorksheetError
from cgtkit.homework import manifest as manifests
from cgtkit.homework.classlist.roster import EVERYONE, Student, load_roster
from cgtkit.homework.manifest import Manifest
from cgtkit.homework.recording import open_manifest, record, renumbering, with_earlier_ids
from cgtkit.homework.sheets import Sheet
from cgtkit.homework.spec import Spec, load_spec
from cgtkit.homework.variants import Pool, pools_of
from cgtkit.homework.writers import pdf
from cgtkit.homework.writers.latex import write_latex
from cgtkit.homework.writers.nbgrader_source import write_nbgrader_source
from cgtkit.homework.writers.notebook import write_notebook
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
        place = f"{spec_path}: " if str(error).startswith("problem ") else ""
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
    manifest = open_manifest(out, spec, name, seed, has_roster=bool(roster))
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
    warnings = [*warnings_about(spec, pools, students), *renumbering(earlier, pools)]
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
        record(sheet, manifest)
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
