"""How many interactions a member may make, and how close together."""

from collections import OrderedDict, deque

from bot.ui.snowflakes import seconds_between

WINDOW_SECONDS = 10
SECOND_TAP_SECONDS = 0.5
TAPS_KEPT_SECONDS = 3
"""An interaction that is older has expired."""


class Throttle:
    """A sliding window. It remembers only members who were active within it.

    It is on every click's path, where a `TTLCache` takes three times as many calls.
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._recent: OrderedDict[int, deque[float]] = OrderedDict()

    def __len__(self) -> int:
        return len(self._recent)

    def allows(self, user_id: int, now: float) -> bool:
        if not self._limit:
            return True
        too_old = now - WINDOW_SECONDS
        while self._recent and next(iter(self._recent.values()))[-1] <= too_old:
            self._recent.popitem(last=False)
        times = self._recent.setdefault(user_id, deque(maxlen=self._limit))
        if len(times) == self._limit and times[0] > too_old:
            return False
        times.append(now)
        self._recent.move_to_end(user_id)
        return True


class Taps:
    """Tells a member's second tap by Discord's own times, which no delay on the way can change."""

    def __init__(self) -> None:
        self._last: OrderedDict[tuple[int, int], tuple[int, float]] = OrderedDict()

    def is_second(self, channel_id: int, user_id: int, interaction_id: int, now: float) -> bool:
        while self._last and next(iter(self._last.values()))[1] <= now - TAPS_KEPT_SECONDS:
            self._last.popitem(last=False)
        key = (channel_id, user_id)
        last = self._last.get(key)
        if last and abs(seconds_between(last[0], interaction_id)) <= SECOND_TAP_SECONDS:
            return True
        self._last[key] = (interaction_id, now)
        self._last.move_to_end(key)
        return False
