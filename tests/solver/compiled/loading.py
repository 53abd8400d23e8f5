"""The compiled engine, for tests that go round `dispatch`."""

from cgtkit.games.registry import rulesets
from cgtkit.solver.compiled.engine import Compiled, has_kernel

ENGINE = Compiled()
WITH_KERNELS = list(filter(has_kernel, rulesets.values()))


def load_everything():
    ENGINE.load_sums([])
    for ruleset in WITH_KERNELS:
        ENGINE.load(ruleset)
