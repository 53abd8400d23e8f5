"""Feedback in one zip, named as the download was, so that a course system can hand it all back."""

import re
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path

from cgtkit.homework.folder import zipped
from cgtkit.homework.grading.results import Result
from cgtkit.homework.grading.senders import Sender
from cgtkit.homework.writers.notebook import as_file, markdown

_STYLES = {
    "points": "float:right",
    "text": "white-space:pre-wrap",
    "figure": "display:inline-block;text-align:center;margin-right:1.5em",
}


def feedback_zip(
    path: Path, results: list[Result], pages: Mapping[str, bytes], sheet: str
) -> tuple[bytes | None, list[str]]:
    """`pages` has each student's page, by their ID. Also says what to do with the zip."""
    entries, systems, left_out = {}, set(), []
    for result in (result for result in results if result.id in pages):
        for address in result.addresses:
            if entry := _entry(address, pages[result.id], sheet):
                entries[entry[0]] = entry[1]
                systems.add(address.system)
                break
        else:
            left_out.append(result)
    if not entries:
        by_id = {f"{r.folder}/{sheet}-feedback.html": pages[r.id] for r in left_out}
        return zipped(by_id) if by_id else None, [f"{path} has the pages by ID."] * bool(by_id)
    remarks = [f"To return the feedback, upload {path} to {' and '.join(sorted(systems))}."]
    if left_out:
        ids = ", ".join(result.id for result in left_out)
        remarks.append(f"It lacks these, for whom it has no sure address: {ids}. Send their pages.")
    return zipped(entries), remarks


def _entry(address: Sender, page: bytes, sheet: str) -> tuple[str, bytes] | None:
    if address.system in ("Moodle", "Brightspace"):
        return f"{address.prefix}{sheet}-feedback.html", page
    # Canvas gives the file the name of the student's own, so it has to be of the same kind.
    if address.system == "Canvas" and address.prefix.lower().endswith(".ipynb"):
        return address.prefix, _as_notebook(page)
    if address.system == "Canvas" and address.prefix.lower().endswith(".zip"):
        return address.prefix, zipped({f"{sheet}-feedback.html": page})
    return None


def _as_notebook(page: bytes) -> bytes:
    """Each section is a cell of HTML on one line, in which Markdown and MathJax find nothing."""
    text = page.decode(errors="replace").replace("\r\n", "\n")
    body = text.rpartition("<body>")[2].partition("</body>")[0]
    # A notebook that is not trusted shows no SVG, except as an image, and has no style sheet.
    body = re.sub(r"(?s)<svg\b.*?</svg>", lambda svg: _image(svg[0]), body)
    for name, style in _STYLES.items():
        body = re.sub(rf'class="(?:\w+ )?{name}"', f'style="{style}"', body)
    body = body.replace("<pre>", '<pre style="margin:0.5em 0 1em">')
    body = re.sub(r"\$(?![^<>]*>)", "<span>&#36;</span>", body).replace("$", "&#36;")
    sections = (section.strip().replace("\n", "&#10;") for section in re.split("(?=<h2>)", body))
    return as_file([markdown(f"<div>{section}</div>") for section in sections])


def _image(svg: str) -> str:
    source = b64encode(svg.encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{source}" alt="a position">'
