"""Ending a season and starting the next."""
