"""Measures Scorekeeper against its targets: `python -m bench`. docs/performance.md has the method."""
