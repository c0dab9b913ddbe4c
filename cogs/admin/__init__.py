"""The `/casino` commands."""
