"""One sheet or key as a notebook, a PDF, LaTeX, or a source for nbgrader."""
