"""Game trees, graphs of positions, and minimax searches."""
