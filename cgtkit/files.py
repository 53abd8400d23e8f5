"""Reading text files as people save them, and writing files without losing anything."""

import hashlib
import os
from pathlib import Path

from cgtkit.errors import InputError

MAX_BYTES = 50_000_000


def encoding_of(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows's own. A byte order mark is left as part of the text."""
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if data.startswith("\ufeff".encode(encoding)):
            return encoding
    if data[:200].count(0) > len(data[:200]) / 3:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes) -> str:
    """Text in any of those encodings, with plain line ends."""
    text = data.decode(encoding_of(data), "replace").removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    return data


def read_text(path: Path) -> str:
    text = decode(read_bytes(path))
    if "\0" in text:
        raise InputError(f"{path} is not a text file. Save it as plain text.")
    return text


def write_whole(path: Path, data: bytes) -> None:
    """Write a file in one step, so that a failure leaves the old one and not half a new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def fingerprint(data: bytes) -> str:
    """What we note of a file that we write, to tell later whether someone has edited it."""
    return hashlib.sha256(data).hexdigest()[:24]


def is_edited(path: Path, our_fingerprints: list[str]) -> bool:
    return path.exists() and fingerprint(path.read_bytes()) not in our_fingerprints


def note_of_kept(path: Path) -> str:
    return f"Kept {path}, which has been edited. Delete it to have it written anew."
