"""Limits on time and memory, progress, background work, and what this machine has."""
