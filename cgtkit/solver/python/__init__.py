"""The engine that searches a ruleset's own Python rules, and so can take any game."""
