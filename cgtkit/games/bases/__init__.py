"""What rulesets stand on: grids, strips, hexagons, graphs, heaps, and turns made in steps."""
