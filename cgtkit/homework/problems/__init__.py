"""The types of problem. Defining a subclass of `ProblemType` adds it to PROBLEM_TYPES."""

from cgtkit.homework.problems.base import PROBLEM_TYPES, ProblemType, Question, type_called

# isort: off
from cgtkit.homework.problems import playing as playing, tree as tree, nimbers as nimbers
from cgtkit.homework.problems import sequences as sequences, values as values, forms as forms
from cgtkit.homework.problems import construct as construct, temperature as temperature
from cgtkit.homework.problems import written as written

__all__ = ["PROBLEM_TYPES", "ProblemType", "Question", "type_called"]
