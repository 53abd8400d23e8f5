"""Thinking in the background, so that a widget always answers clicks."""

import atexit
import contextvars
import threading
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from weakref import WeakSet

from cgtkit.runtime.limits import Watch, current_watch, time_limit

SECONDS = 20.0
"""For each question: who wins, which moves do, what the position is worth."""


def thinking(seconds: float | None = None) -> AbstractContextManager[Watch]:
    """The limit on one question. Compiling does not count, or the first board would give up."""
    return time_limit(SECONDS if seconds is None else seconds, is_patient=True)


class Job:
    """Work in a thread of its own. `subject` says what it is about, to tell when it is outdated."""

    def __init__(self, subject: Hashable, work: Callable[["Job"], None]) -> None:
        self.subject = subject
        self.is_cancelled = False
        self._watch: Watch | None = None
        # The kernel keeps "which cell is this for" in the context. With a copy of it, whatever a
        # student's player prints does not land in the cell that happens to be running.
        run = contextvars.copy_context().run
        self.thread = threading.Thread(target=run, args=(self._run, work), daemon=True)
        _jobs.add(self)

    def _run(self, work: Callable[["Job"], None]) -> None:
        current_watch.set(None)
        with time_limit(None) as self._watch:
            if not self.is_cancelled:
                work(self)

    def cancel(self) -> None:
        self.is_cancelled = True
        if self._watch:
            self._watch.stop()


_jobs: WeakSet[Job] = WeakSet()


@atexit.register
def _cancel_all() -> None:
    """A compiled search must not be left running while Python frees its memory."""
    running = [job for job in _jobs if job.thread.is_alive()]
    for job in running:
        job.cancel()
    for job in running:
        job.thread.join(0.5)
