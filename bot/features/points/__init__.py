"""The daily ten: points for a member's first ten hands of the day."""
