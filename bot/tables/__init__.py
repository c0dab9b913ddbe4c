"""One table a channel: seats, turns, deadlines and recovery."""
