"""Trees, diagrams and charts. Most are scenes, which `axes` puts on matplotlib."""
