"""How long a plot takes, from the call to a finished PNG: python -m benchmarks.plots

Each runs in a fresh process, so the time includes solving every position that is labelled.
Loading matplotlib, which a notebook does once, is not timed.
"""

import sys

from benchmarks.timing import measure

TARGET_SECONDS = 2
SET_UP = """
import io, matplotlib
matplotlib.use("agg")
import matplotlib.pyplot
from cgtkit import *
from cgtkit.plots.axes.canvas import drawn
from cgtkit.plots.cards import Footprint
"""
NODES = "sum(isinstance(shape, Footprint) for shape in drawn[ax][0])"
PLOTS = [
    "plot_tree(Domineering(2, 4), depth=9, max_nodes=400)",
    'plot_tree(Domineering(3, 3), "value", depth=3, max_nodes=400)',
    'plot_tree(ToadsAndFrogs("TT..FF"), depth=5, max_nodes=400)',
    "plot_tree(Nim(1, 2, 3), depth=4, max_nodes=400)",
    "plot_state_graph(Domineering(3, 3), None, depth=9, max_nodes=200)",
    "plot_order()",
]


def main() -> int:
    misses = 0
    print(f"| Plot | Nodes | Seconds (target {TARGET_SECONDS}) |\n|---|---|---|")
    for plot in PLOTS:
        timing = measure(
            "ax.figure.savefig(io.BytesIO())", SET_UP, before=f"ax = {plot}", describe=NODES
        )
        assert timing, f"{plot} did not finish"
        misses += timing.seconds >= TARGET_SECONDS
        print(f"| `{plot}` | {timing.answer} | {timing.seconds:.2f} |", flush=True)
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
