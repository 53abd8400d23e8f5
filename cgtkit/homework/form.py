"""A form in which an instructor makes a worksheet without writing a spec."""

import tomllib
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from cgtkit.errors import InputError
from cgtkit.games.registry import rulesets
from cgtkit.homework.problems import PROBLEM_TYPES
from cgtkit.homework.problems.base import COMMON_KEYS
from cgtkit.homework.student.replies import Reply
from cgtkit.homework.worksheet import Worksheet

_KINDS = ["", "integer", "fraction", "number", "switch", "hot", "nimber", "infinitesimal", *"LRNP"]
_CHOICES = {
    "difficulty": ["", "easy", "medium", "hard"],
    "answer": _KINDS,
    "player": ["", "Left", "Right"],
    "labels": ["", "value"],
    "steps": ["", "false"],
}
_LONG = ("text", "solution", "starter", "tests", "hidden_tests")
_NOT_TEXT = ("points", "size", "cancel_size", "parts", "numbers", "steps")
_NOT_SHOWN = ("type", "title", "hint", "room", "appendix", "extra")
_EXAMPLES = {
    "position": "or one for everyone",
    "text": "Your own words, in Markdown",
    "rule": "[1, 3, 4] or 0.77",
}


def _field(key: str) -> Any:
    options = {"description": key.replace("_", " "), "placeholder": _EXAMPLES.get(key, "")}
    if key in ("ruleset", "cancel"):
        return widgets.Dropdown(options=["", *sorted(rulesets)], description=key)
    if key in _CHOICES:
        return widgets.Dropdown(options=_CHOICES[key], description=key)
    return (widgets.Textarea if key in _LONG else widgets.Text)(**options)


def _typed(key: str, text: str) -> object:
    """A list or a number, as in a spec file, or else the text."""
    if key in _NOT_TEXT or (key not in _LONG and text.startswith("[")):
        for spelled in (text, f"[{text}]"):
            try:
                return tomllib.loads(f"key = {spelled}")["key"]
            except tomllib.TOMLDecodeError:
                continue
    return text


def _button(words: str, action: Callable[[], None]) -> Any:
    button = widgets.Button(description=words)
    button.on_click(lambda _: action())
    return button


class ProblemForm(widgets.VBox):  # type: ignore[misc]
    """The fields of one problem. Only those that its type takes are shown."""

    def __init__(self, remove: Callable[["ProblemForm"], None]) -> None:
        super().__init__(
            layout={"border": "1px solid #8a909c", "padding": "6px", "margin": "4px 0"}
        )
        self.type = widgets.Dropdown(options=list(PROBLEM_TYPES), value="value", description="type")
        self.fields: dict[str, Any] = {}
        self._top = widgets.HBox([self.type, _button("Remove", lambda: remove(self))])
        self.type.observe(lambda _: self._lay_out(), "value")
        self._lay_out()
        self.fields["ruleset"].observe(self._suggest_a_size, "value")

    def _keys(self) -> list[str]:
        keys = (*PROBLEM_TYPES[self.type.value].keys, *COMMON_KEYS)
        return [key for key in keys if key not in _NOT_SHOWN]

    def _lay_out(self) -> None:
        self.fields |= {key: _field(key) for key in self._keys() if key not in self.fields}
        shown = [self.fields[key] for key in self._keys()]
        self.children = [self._top, widgets.Box(shown, layout={"flex_flow": "row wrap"})]

    def _suggest_a_size(self, change: Any) -> None:
        size = rulesets[change.new].small_size if change.new else ()
        self.fields["size"].value = ", ".join(map(str, size))

    def keys_given(self) -> dict[str, object]:
        texts = {key: self.fields[key].value for key in self._keys()}
        return {key: _typed(key, text.strip()) for key, text in texts.items() if text.strip()}


class WorksheetForm(widgets.VBox):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.title = widgets.Text("Homework 1", description="title")
        self.mode = widgets.Dropdown(options=["homework", "practice", "quiz"], description="mode")
        self.instructions = widgets.Textarea(description="instructions", layout={"width": "90%"})
        self.problems = widgets.VBox()
        self.roster = widgets.Text(description="roster", placeholder="a file, or nothing")
        self.folder = widgets.Text("hw1", description="name", placeholder="of the folder and spec")
        self.result = widgets.HTML()
        actions = {"Preview": self.preview, "Save the spec": self.save, "Build": self.build}
        self.children = [
            widgets.HBox([self.title, self.mode]),
            self.instructions,
            self.problems,
            _button("Add a problem", self.add),
            widgets.HBox([self.folder, self.roster]),
            widgets.HBox([_button(words, action) for words, action in actions.items()]),
            self.result,
        ]
        self.add()

    def add(self) -> None:
        self.problems.children += (ProblemForm(self._remove),)

    def _remove(self, form: ProblemForm) -> None:
        self.problems.children = [other for other in self.problems.children if other is not form]

    @property
    def worksheet(self) -> Worksheet:
        """What the form says now."""
        sheet = Worksheet(self.title.value, self.instructions.value, self.mode.value)
        sheet.name = self._name().replace("\\", "/").rpartition("/")[2]
        for form in self.problems.children:
            sheet.add(form.type.value, **form.keys_given())
        return sheet

    def _name(self) -> str:
        return str(self.folder.value).strip().rstrip("/\\") or "worksheet"

    def preview(self) -> None:
        self._try(lambda: self.worksheet.preview())

    def save(self) -> None:
        def saved() -> Reply:
            self.worksheet.save(f"{self._name()}.toml")
            return Reply(f"Wrote {self._name()}.toml.")

        self._try(saved)

    def build(self) -> None:
        roster = self.roster.value.strip() or None
        self._try(lambda: Reply(repr(self.worksheet.build(self._name(), roster))))

    def _try(self, action: Callable[[], Any]) -> None:
        self.result.value = "Working…"
        try:
            shown = action()
        except Exception as error:  # Raised from a button, it would vanish into the kernel's log.
            kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
            shown = Reply(f"{kind}{error}", False)
        self.result.value = shown._repr_html_()


def worksheet_form() -> WorksheetForm:
    """A form for making, previewing and building a worksheet. `.worksheet` is what it says.

    >>> form = worksheet_form()
    >>> form.problems.children[0].type.value = "mex"
    >>> form.worksheet
    <worksheet 'Homework 1' with 1 problem>
    """
    return WorksheetForm()
