"""Tables as people save them, read cell by cell, and written back with only some cells changed."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from cgtkit import files
from cgtkit.errors import WorksheetError

MAX_ROWS, MAX_COLUMNS = 20_000, 2_000
MAX_UNPACKED_BYTES = 200_000_000
ROWS_ABOVE_HEADER = 12
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x01-\x08\x0e-\x1b\u200b\u200e\u200f\ufeff]")

Changes: TypeAlias = Mapping[tuple[int, int], float]
"""New numbers by (line, column)."""


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Table(NamedTuple):
    header: list[str]
    rows: list[Row]
    """Those below the header that are not empty."""
    filled: Callable[[Changes], bytes]
    """The file again, with some cells changed and all else as it was."""


def read_table(path: Path, is_header: Callable[[list[str]], bool]) -> Table | None:
    """The table under the first row that passes for its header, or None if no row does."""
    data = files.read_bytes(path)
    for rows, filled in _workbook_readings(path, data) or _text_readings(path, data):
        for index, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
            if is_header(row.cells):
                below = [other for other in rows[index + 1 :] if other.cells != row.cells]
                return Table(row.cells, below, filled)
    return None


def read_rows(path: Path) -> list[Row]:
    """The rows of a file with no header. In text, only semicolons and tabs separate columns."""
    data = files.read_bytes(path)
    if readings := _workbook_readings(path, data):
        return max((rows for rows, _ in readings), key=len)
    text = files.read_text(path)
    return _Text(data, "\t" if "\t" in text else ";", path).rows


Reading: TypeAlias = tuple[list[Row], Callable[[Changes], bytes]]


def _tidy(text: str) -> str:
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    # ="00731" is how a careful export keeps a spreadsheet from dropping the zeros.
    return re.sub(r'^="(.*)"$', r"\1", " ".join(visible.split()))


def _text_readings(path: Path, data: bytes) -> Iterable[Reading]:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise WorksheetError(f"{path} is an old or locked Excel file. Save it as .xlsx or CSV.")
    start = files.read_text(path)[:5000]
    for separator in sorted(",;\t|", key=lambda mark: -sum(mark in s for s in start.split("\n"))):
        text = _Text(data, separator, path)
        yield text.rows, text.filled


class _Text:
    """Delimited text. The csv module cannot say where a cell is, which writing back needs."""

    def __init__(self, data: bytes, separator: str, path: Path) -> None:
        self.encoding, self.separator = files.encoding_of(data), separator
        self.text = data.decode(self.encoding, "replace")
        mark = re.escape(separator)
        cell = rf'(?: *"(?P<quoted>(?:[^"]|"")*+)" *(?=[{mark}\r\n]|\Z)|(?P<bare>[^{mark}\r\n]*))'
        self.spans: dict[int, list[tuple[int, int]]] = {}
        self.rows: list[Row] = []
        line, cells, spans = 1, [], []
        place, pattern = int(self.text[:1] == "\ufeff"), re.compile(rf"{cell}({mark}|\r\n?|\n|\Z)")
        while match := pattern.match(self.text, place):
            cells.append(_tidy(match["bare"] or (match["quoted"] or "").replace('""', '"')))
            spans.append((place, match.start(3)))
            place = match.end()
            if match[3] != separator:
                if any(cells):
                    self.rows.append(Row(line, cells))
                    self.spans[line] = spans
                line += len(re.findall(r"\r\n?|\n", self.text[spans[0][0] : place]))
                cells, spans = [], []
            if len(self.rows) > MAX_ROWS or len(cells) > MAX_COLUMNS:
                raise _too_large(path)
            if not match[3]:
                break

    def filled(self, changes: Changes) -> bytes:
        cells = (cell for row in self.rows for cell in row.cells)
        point = "," if any(re.fullmatch(r"\d+,\d\d?", cell) for cell in cells) else "."
        text = self.text
        for (line, column), number in sorted(changes.items(), reverse=True):
            spans, new = self.spans[line], plain(number).replace(".", point)
            start, end = spans[column] if column < len(spans) else (spans[-1][1],) * 2
            if self.separator in new or all(text[a:b].lstrip()[:1] == '"' for a, b in spans):
                new = f'"{new}"'
            text = text[:start] + self.separator * (column + 1 - len(spans)) + new + text[end:]
        return text.encode(self.encoding, "replace")


def _workbook_readings(path: Path, data: bytes) -> list[Reading]:
    if not data.startswith(b"PK\3\4"):
        return []
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise _too_large(path)
        sheets = _workbook(data, read_only=True, data_only=True).worksheets
        return [(_sheet_rows(sheet), _sheet_filler(data, sheet.title)) for sheet in sheets]
    except WorksheetError:
        raise
    except Exception:  # openpyxl has no one error for a file that is not a workbook.
        raise WorksheetError(f"{path} is not a readable .xlsx workbook. Save it as CSV.") from None


def _workbook(data: bytes, **options: bool) -> Any:
    import openpyxl

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It warns of each feature of Excel's that it lacks.
        return openpyxl.load_workbook(io.BytesIO(data), **options)


def _sheet_rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # Some programs write them wrongly.
    rows = (list(map(_shown, row[:MAX_COLUMNS])) for row in sheet.iter_rows())
    numbered = zip(range(1, MAX_ROWS + 1), rows, strict=False)
    return [Row(line, cells) for line, cells in numbered if any(cells)]


def _shown(cell: Any) -> str:
    """A cell as Excel shows it: an ID stored as the number 731 may be formatted as 00731."""
    content = cell.value
    if isinstance(content, int | float) and content == int(content):
        zeros = cell.number_format if re.fullmatch("0+", cell.number_format or "") else ""
        return str(int(content)).zfill(len(zeros))
    return "" if content is None else _tidy(str(content))


def _sheet_filler(data: bytes, title: str) -> Callable[[Changes], bytes]:
    def filled(changes: Changes) -> bytes:
        workbook, output = _workbook(data), io.BytesIO()
        for (line, column), number in changes.items():
            workbook[title].cell(line, column + 1, round(number, 2))
        workbook.save(output)
        return output.getvalue()

    return filled


def _too_large(path: Path) -> WorksheetError:
    return WorksheetError(
        f"{path} is too large for a class list: the limits are {MAX_ROWS:,} rows, "
        f"{MAX_COLUMNS:,} columns and {MAX_UNPACKED_BYTES // 10**6} MB unpacked."
    )


def plain(number: float) -> str:
    return f"{round(number, 2) + 0:.2f}".rstrip("0").rstrip(".")


def number_in(text: str) -> float | None:
    """A mark, with a decimal point or a decimal comma."""
    is_number = re.fullmatch(r"[-+]?(\d{1,6}([.,]\d*)?|[.,]\d+)", text)
    return float(text.replace(",", ".")) if is_number else None


def to_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """Text that a spreadsheet would take for a formula gets an apostrophe, which keeps it text."""
    text = io.StringIO()
    csv.writer(text).writerows([_never_a_formula(cell) for cell in row] for row in rows)
    data = text.getvalue().encode(errors="replace")
    # Without this mark Excel garbles accents, and with it a plain reader stumbles.
    return data if data.isascii() else codecs.BOM_UTF8 + data


def _never_a_formula(text: str) -> str:
    is_risky = text.lstrip().startswith(("=", "+", "-", "@")) and number_in(text) is None
    return f"'{text}" if is_risky else text


def unguarded(text: str) -> str:
    """A cell of ours without the apostrophe that `to_csv` may have put before it."""
    return re.sub(r"^'(?=[-=+@])", "", text)
