"""Scorekeeper keeps score of Hearts and 1000 at a real card table."""
