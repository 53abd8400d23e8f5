"""What is drawn on matplotlib's axes. The rest of `plots` makes scenes, and does without it."""

from cgtkit.runtime import machine

machine.require("matplotlib", "Drawing a plot")
