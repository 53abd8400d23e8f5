"""Marking one answer, from data alone. The student's notebook and the grader share it."""
