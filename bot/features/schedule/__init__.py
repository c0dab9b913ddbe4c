"""Tournaments and seasons that come at a set time, once or again and again."""
