"""One file for each game that has a kernel. It is named after the ruleset, and calls `register`."""
