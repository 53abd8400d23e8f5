"""The engine that searches bitboards with numba. Importing `engine` does not load numba."""
