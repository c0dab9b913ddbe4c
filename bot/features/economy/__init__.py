"""Chips away from the table: balances, claims, gifts and imports."""
