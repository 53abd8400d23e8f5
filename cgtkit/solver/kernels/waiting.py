"""Compiled code cannot see the clock or hear Ctrl-C, so it runs in a thread while Python waits."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from cgtkit.runtime.limits import check_time
from cgtkit.runtime.memory import out_of_memory

T = TypeVar("T")

SECONDS_BETWEEN_LOOKS = 0.05
STACK_BYTES = 64 * 2**20
"""The searches are recursive. This is room for far longer games than they take on."""

_lock = threading.Lock()


def wait_for(
    work: Callable[[], T], stop: Callable[[], None], visited: Callable[[], int] = lambda: 0
) -> T:
    """Do the work in another thread. If this one is interrupted, call `stop` and leave."""
    future: Future[T] = Future()
    counted = visited()
    try:
        _start(lambda: _settle(future, work))
        while not wait([future], SECONDS_BETWEEN_LOOKS).done:
            counted, last = visited(), counted
            check_time(counted - last)
    except BaseException:
        stop()
        raise
    return future.result()


def _settle(future: "Future[T]", work: Callable[[], T]) -> None:
    try:
        future.set_result(work())
    except BaseException as error:
        future.set_exception(error)


def _start(work: Callable[[], None]) -> None:
    with _lock:
        usual = threading.stack_size(STACK_BYTES)
        try:
            threading.Thread(target=work, name="cgtkit solver").start()
        except RuntimeError:
            raise out_of_memory(granted=False) from None
        finally:
            threading.stack_size(usual)
