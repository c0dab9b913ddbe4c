"""The tables of each channel: seats, turns, deadlines and recovery."""
