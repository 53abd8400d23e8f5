"""Sprouts: its rules, and beside them its regions and its picture."""

from cgtkit.rulesets.impartial.sprouts.rules import Sprouts

__all__ = ["Sprouts"]
