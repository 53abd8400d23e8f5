"""Every question is answered in Python when numba, threads or processes are missing."""

import subprocess
import sys

import pytest

from cgtkit.errors import Unavailable
from cgtkit.runtime import machine, workers

NO_THREADS = """
def refuse(thread):
    raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
"""
QUESTIONS = """
from cgtkit import *
from cgtkit.runtime import workers
from cgtkit.solver import dispatch
dispatch.QUICK_SECONDS = dispatch.SMALL_GRAPH = workers.SECONDS_ALONE = 0
print(value(Domineering(3, 4)), wins(Clobber(1, 6), Left), wins(Hex(3), Left), value("±1 + ±1"))
print(len(state_space(Chimple(3), Left)), solve(Chimple(3), Left).distance)
print([row.value for row in survey(Nim(n) for n in range(3))])
"""


@pytest.mark.parametrize("removal", ["sys.modules.update(numba=None, loky=None)", NO_THREADS])
def test_python_answers_what_a_kernel_or_a_pool_would(removal):
    script = f"import sys, threading\n{removal}\n{QUESTIONS}"
    output = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8")
    assert output.splitlines() == ["-3/2 False True 0", "1990 10", "[0, *, *2]"]


def test_a_lack_of_threads_is_not_called_a_lack_of_memory(monkeypatch):
    monkeypatch.setattr(machine, "has", lambda feature: feature != "threads")
    with pytest.raises(Unavailable, match="needs threads"):
        workers.in_thread(int)
