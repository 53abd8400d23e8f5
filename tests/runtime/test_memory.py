"""A kernel that runs all term must not keep growing."""

import subprocess
import sys

import pytest

ALL_TERM = """
import gc, psutil, random
from IPython.core.interactiveshell import InteractiveShell
from cgtkit import *

InteractiveShell.instance()
memory_budget(128)
rng = random.Random(1)

def work():
    for _ in range(1500):
        value(Clobber.random((3, 4), rng)), outcome(Domineering.random((5, 5), rng))
        value(Konane.random((2, 4), rng))
    for _ in range(100):
        play(Domineering.random((4, 4), rng)), explore(Clobber.random((2, 3), rng))
    gc.collect()
    return psutil.Process().memory_info().rss // 2**20

print(*(work() for _ in range(3)))
"""


@pytest.mark.slow
def test_thousands_of_positions_and_hundreds_of_widgets():
    output = subprocess.check_output([sys.executable, "-c", ALL_TERM], text=True)
    first, *_, last = map(int, output.split())
    assert last - first < 128
