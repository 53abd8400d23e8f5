"""From the notebooks that a class hands in to grades, feedback and a filled gradebook."""
