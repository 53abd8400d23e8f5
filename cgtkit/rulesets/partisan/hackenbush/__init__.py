"""Hackenbush: its rules, and beside them its edges, its text and its picture."""

from cgtkit.rulesets.partisan.hackenbush.rules import Hackenbush

__all__ = ["Hackenbush"]
