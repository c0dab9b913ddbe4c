"""Discord's ids begin with its own time, in milliseconds."""


def seconds_between(earlier_id: int, later_id: int) -> float:
    return ((later_id >> 22) - (earlier_id >> 22)) / 1000
