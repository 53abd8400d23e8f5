"""Make this Python as bare as a browser's. Do it first, in a process of its own."""

import sys
import threading

MISSING = ("numba", "llvmlite", "loky", "psutil", "typst", "matplotlib", "_multiprocessing")


def _no_thread(_thread):
    raise RuntimeError("can't start new thread")


def take_away(*libraries):
    sys.modules.update(dict.fromkeys(libraries))
    threading.Thread.start = _no_thread
