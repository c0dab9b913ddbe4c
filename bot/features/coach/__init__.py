"""Hints, reviews and drills. The solver runs in a process of its own."""
