"""How many interactions a member may make."""

import math
from collections import deque

from cachetools import TTLCache

WINDOW_SECONDS = 10


class Throttle:
    """A sliding window. It remembers only members who were active within it."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._now = 0.0
        self._recent = TTLCache[int, deque[float]](math.inf, WINDOW_SECONDS, lambda: self._now)

    def __len__(self) -> int:
        return len(self._recent)

    def allows(self, user_id: int, now: float) -> bool:
        if not self._limit:
            return True
        self._now = now
        times = self._recent.get(user_id) or deque(maxlen=self._limit)
        if len(times) == self._limit and times[0] > now - WINDOW_SECONDS:
            return False
        times.append(now)
        self._recent[user_id] = times
        return True
