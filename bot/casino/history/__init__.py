"""Settled rounds, finished shoes, and members' statistics."""
