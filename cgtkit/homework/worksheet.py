"""A worksheet from Python: all that a spec file and the `worksheet` commands do."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, Self

from cgtkit import files
from cgtkit.errors import WorksheetError
from cgtkit.homework.building import Built, build_spec
from cgtkit.homework.classlist.people import slug
from cgtkit.homework.classlist.roster import Roster, read_roster, students_named
from cgtkit.homework.preview import Preview
from cgtkit.homework.spec import Spec, checked_spec, load_spec, read_toml, spec_text
from cgtkit.words import counted

STARTER = Path(__file__).with_name("starter.toml")


class Worksheet:
    """A spec, made in Python. The arguments of `add` are the keys of a problem in a spec file.

    >>> sheet = Worksheet("Week 3", mode="quiz").add("value", position=Domineering(2, 3))
    >>> sheet.preview()
    1. Value (1 point)
       The same for everyone.
       - What is the value of this position? Domineering("...|...")
         Answer: {2|-1/2}
    """

    def __init__(
        self, title: str, instructions: str = "", mode: str = "homework", paper: str = "letter"
    ) -> None:
        self.name = slug(str(title)) or "worksheet"
        """What the built files are called."""
        self._keys = {"title": title, "instructions": instructions, "mode": mode, "paper": paper}
        self._problems: list[dict[str, Any]] = []
        self._folder = Path()

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a spec file."""
        path = Path(path)
        spec = load_spec(path)
        sheet = cls(spec.title, spec.instructions, spec.mode, spec.paper)
        sheet.name, sheet._folder = path.stem, path.parent
        sheet._problems = read_toml(path)["problem"]
        return sheet

    def add(self, type: object, **keys: object) -> Self:
        """Add a problem, and give the sheet back. Rulesets and positions may be given as such."""
        problems = [*self._problems, {"type": type, **keys}]
        checked_spec(self._keys | {"problem": problems}, self._folder)
        self._problems = problems
        return self

    def _spec(self) -> Spec:
        if not self._problems:
            raise WorksheetError("This worksheet has no problems yet. Add one with .add(...).")
        return checked_spec(self._keys | {"problem": self._problems}, self._folder)

    def preview(self, variants: int = 3) -> Preview:
        """Some variants of each problem, and how the answers are spread."""
        return Preview.of(self._spec(), max(1, variants))

    def build(
        self,
        out: str | Path,
        roster: str | Path | Iterable[str] | None = None,
        seed: str | None = None,
        *,
        latex: bool = False,
        nbgrader: bool = False,
        columns: dict[str, str] | None = None,
        encoding: str | None = None,
        renamed: Collection[str] = (),
    ) -> Built:
        """Do what `cgtkit worksheet build` does. The roster may also be a list of names."""
        files.check_encoding(encoding)
        if isinstance(roster, str | Path):
            listed = read_roster(Path(roster), columns, encoding) if roster else Roster([], [])
        else:
            listed = Roster(students_named(roster or ()), [])
        seed = None if seed is None else str(seed)
        return build_spec(
            self._spec(), self.name, Path(out), listed, seed, latex, nbgrader, renamed
        )

    def to_toml(self) -> str:
        """The text of a spec file for this sheet."""
        return spec_text(self._keys, self._spec().problem)

    def save(self, path: str | Path) -> None:
        """Write a new spec file. Its name becomes the sheet's, as for any spec file."""
        write_new(Path(path), self.to_toml())
        self.name = Path(path).stem

    def __repr__(self) -> str:
        return f"<worksheet {self._keys['title']!r} with {counted(len(self._problems), 'problem')}>"


def write_new(path: Path, text: str) -> None:
    if files.is_edited(path, [files.fingerprint(text.encode())]):
        raise WorksheetError(f"{path} exists already, and is left as it is. Choose another name.")
    files.write_whole(path, text.encode())
