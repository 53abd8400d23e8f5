"""Tsuro: its rules, and beside them its tiles and its picture."""

from cgtkit.rulesets.patterned.tsuro.rules import Tsuro

__all__ = ["Tsuro"]
