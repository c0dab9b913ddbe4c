"""How many interactions a member may make, and how close together."""

import math
from collections import deque
from collections.abc import Callable

from cachetools import TTLCache

from bot.ui.snowflakes import seconds_between

WINDOW_SECONDS = 10
SECOND_TAP_SECONDS = 0.5
TAPS_KEPT_SECONDS = 3
"""As long as Discord waits for an interaction's answer."""


class Throttle:
    """Allows each member `limit` interactions in a sliding window, or any number if that is 0."""

    def __init__(self, limit: int, now: Callable[[], float]) -> None:
        self._limit = limit
        self._now = now
        self._recent = TTLCache[int, deque[float]](math.inf, WINDOW_SECONDS, now)

    def allows(self, user_id: int) -> bool:
        if not self._limit:
            return True
        now = self._now()
        times = self._recent.get(user_id) or deque(maxlen=self._limit)
        if len(times) == self._limit and times[0] > now - WINDOW_SECONDS:
            return False
        times.append(now)
        self._recent[user_id] = times  # storing it again postpones its expiry
        return True


class Taps:
    """Tells a member's second tap by Discord's own times, which no delay on the way can change."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._last = TTLCache[tuple[int, int], int](math.inf, TAPS_KEPT_SECONDS, now)

    def is_second(self, channel_id: int, user_id: int, interaction_id: int) -> bool:
        last = self._last.get((channel_id, user_id))
        if last is not None and abs(seconds_between(last, interaction_id)) <= SECOND_TAP_SECONDS:
            return True
        self._last[channel_id, user_id] = interaction_id
        return False
