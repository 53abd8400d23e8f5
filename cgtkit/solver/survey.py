"""Solving many positions, on all cores or on any executor."""

import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing, suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from random import Random
from typing import NamedTuple

from cgtkit.errors import Unsolved
from cgtkit.games import Game
from cgtkit.runtime.limits import check_time, time_limit
from cgtkit.runtime.memory import memory_budget
from cgtkit.solver import answers
from cgtkit.solver.evaluate import require_value
from cgtkit.tables import Tabular
from cgtkit.values import Outcome, Value

SECONDS_ALONE = 1.5
"""Starting other processes takes about this long, so a short survey does without them."""
SECONDS_PER_BATCH = 0.25
LARGEST_BATCH = 200
REPEATS_BEFORE_GIVING_UP = 3000


class Row(NamedTuple):
    """What is known of one position. What ran out of time is None."""

    position: Game
    value: Value | None
    outcome: Outcome | None
    temperature: Fraction | None


@dataclass(frozen=True, repr=False)
class Survey(Tabular):
    """A row for each position, in the order given."""

    found: tuple[Row, ...]
    headings = Row._fields

    @property
    def rows(self) -> tuple[Row, ...]:
        return self.found


def rows(
    games: Iterable[Game], executor: Executor | None, seconds: float | None
) -> Generator[Row, None, None]:
    """Each position's row, in order. Only a few batches are handed out ahead of the reader."""
    waiting, size = _with_values(games), 1
    if executor is None:
        started = time.monotonic()
        for done, game in enumerate(waiting, 1):
            yield _row(game, _value(game, seconds))
            if (spent := time.monotonic() - started) > SECONDS_ALONE:
                size = min(LARGEST_BATCH, 1 + int(SECONDS_PER_BATCH * done / spent))
                break
        else:
            return
    with closing(_Crew(executor, seconds)) as crew:
        yield from crew.rows(waiting, size)


def _with_values(games: Iterable[Game]) -> Iterator[Game]:
    for game in games:
        check_time()
        require_value(game)
        yield game


def _value(game: Game, seconds: float | None) -> Value | None:
    with suppress(Unsolved), time_limit(seconds):
        return answers.value(game)
    check_time()  # The survey's own time may be what ran out.
    return None


def _row(game: Game, value: Value | None) -> Row:
    if value is None:
        return Row(game, None, None, None)
    return Row(game, value, value.outcome, value.temperature)


def _solve_batch(parcel: bytes, seconds: float | None) -> list[Value | None]:
    import cloudpickle

    return [_value(game, seconds) for game in cloudpickle.loads(parcel)]


class _Crew:
    """The user's executor, or else a process for each core, among which the memory is shared."""

    def __init__(self, executor: Executor | None, seconds: float | None) -> None:
        import loky

        self.cores, self.seconds = loky.cpu_count(), seconds
        self.pool = None
        if executor is None:
            share = max(64, memory_budget() // self.cores)
            # Unlike the standard library's pool, loky's needs no `if __name__ == "__main__"`.
            self.pool = loky.ProcessPoolExecutor(
                self.cores, initializer=memory_budget, initargs=(share,), env={"CGTKIT_QUIET": "1"}
            )
        self.executor: Executor = executor or self.pool  # type: ignore[assignment]
        self.jobs: deque[tuple[list[Game], Future[list[Value | None]]]] = deque()

    def rows(self, games: Iterator[Game], size: int) -> Iterator[Row]:
        import cloudpickle

        while True:
            while len(self.jobs) < max(64, 4 * self.cores) and (batch := list(islice(games, size))):
                # cloudpickle sends along a ruleset that was defined in a notebook.
                job = self.executor.submit(_solve_batch, cloudpickle.dumps(batch), self.seconds)
                self.jobs.append((batch, job))
            if not self.jobs:
                return
            batch, job = self.jobs.popleft()
            yield from map(_row, batch, _awaited(job))

    def close(self) -> None:
        if self.pool:
            self.pool.shutdown(kill_workers=True)
        else:
            for _, job in self.jobs:
                job.cancel()


def _awaited(job: Future[list[Value | None]]) -> list[Value | None]:
    while True:
        check_time()
        with suppress(TimeoutError):
            return job.result(timeout=0.1)


def random_positions(ruleset: type[Game], size: tuple[int, ...], rng: Random) -> Iterator[Game]:
    """Different positions, until no more new ones turn up."""
    seen: set[Game] = set()
    repeats = 0
    while repeats < REPEATS_BEFORE_GIVING_UP:
        position = ruleset.random(size, rng)
        repeats = repeats + 1 if position in seen else 0
        if not repeats:
            seen.add(position)
            yield position
