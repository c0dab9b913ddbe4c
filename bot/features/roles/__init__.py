"""Roles that members buy or win."""
