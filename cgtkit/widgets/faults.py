"""Putting an exception into words for a widget, where no traceback can be shown."""

import sysconfig
import traceback
from pathlib import Path

from cgtkit.errors import InputError, Unsolved
from cgtkit.words import shorten

_NOT_THE_USERS = (
    str(Path(__file__).parent.parent),
    *(sysconfig.get_path(folder) for folder in ("stdlib", "purelib", "platlib")),
    "<frozen",
)


def describe(error: BaseException) -> str:
    """The kit's own messages as they are; anything else with the user's line that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(_NOT_THE_USERS)]
    if not frames or (not theirs and isinstance(error, InputError | Unsolved)):
        return str(error)
    frame = (theirs or frames)[-1]
    place = f"line {frame.lineno}, in {frame.name}"
    code = f"\n    {frame.line}" if frame.line else ""
    return f"{type(error).__name__}: {shorten(str(error), 400)} ({place}){code}"
