"""How many interactions a member may make."""

from collections import OrderedDict, deque

WINDOW_SECONDS = 10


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
