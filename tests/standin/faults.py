"""The ways in which Discord turns a call down: errors, rate limits, and faults on request."""

import asyncio
import math
import time
from dataclasses import dataclass, field
from typing import NamedTuple


class Rejection(Exception):
    def __init__(self, status: int, code: int, message: str = "") -> None:
        self.status = status
        self.body: dict = {"code": code, "message": message}
        self.headers: dict[str, str] = {}


class RateLimited(Rejection):
    """https://discord.com/developers/docs/topics/rate-limits#exceeding-a-rate-limit"""

    def __init__(self, retry_after: float, *, code: int = 0, is_global: bool = False) -> None:
        super().__init__(429, code, "You are being rate limited.")
        self.body |= {"retry_after": _rounded_up(retry_after), "global": is_global}
        self.headers["Retry-After"] = str(math.ceil(retry_after))
        self.headers["X-RateLimit-Scope"] = "global" if is_global else "shared" if code else "user"
        if is_global:
            self.headers["X-RateLimit-Global"] = "true"


class Limit(NamedTuple):
    calls: int
    seconds: float


GLOBAL_LIMIT = Limit(50, 1)
ROUTE_LIMITS = {
    **dict.fromkeys(("post_message", "edit_message", "delete_message"), Limit(5, 5)),
    **dict.fromkeys(("follow_up", "edit_answer", "delete_answer"), Limit(5, 2)),
    **dict.fromkeys(("add_role", "remove_role"), Limit(10, 10)),
    "get_member": Limit(5, 1),
}
"""For each channel, token or server. Discord documents none: these are what its users report."""
FOLLOW_UPS_IN_A_CHANNEL = Limit(30, 60)
"""Also reported. All tokens share it, private messages count, and no header warns of it."""


@dataclass
class _Window:
    ends: float
    calls: int = 0


class RateLimits:
    def __init__(self) -> None:
        self.are_on = False
        self.speed = 1.0
        """How many times faster than real time their windows pass."""
        self.now = time.monotonic
        """Replace it with a virtual clock's, for a bot that paces itself by that clock."""
        self._windows: dict[tuple[str, str], _Window] = {}
        self._paused_until = 0.0

    def pause_everything(self, seconds: float) -> None:
        """A global 429 for every call with the bot's token, even while the limits are off."""
        self._paused_until = time.monotonic() + seconds

    def spend_globally(self) -> None:
        if (left := self._paused_until - time.monotonic()) > 0:
            raise RateLimited(left, is_global=True)
        if self.are_on:
            remaining, left = self._spend(("global", ""), GLOBAL_LIMIT)
            if remaining < 0:
                raise RateLimited(left, is_global=True)

    def spend(self, route: str, resource: str, headers: dict[str, str]) -> None:
        """Count a call, and add the state of its bucket to the answer's `headers`."""
        if not (self.are_on and (limit := ROUTE_LIMITS.get(route))):
            return
        remaining, left = self._spend((route, resource), limit)
        headers |= {
            "X-RateLimit-Bucket": route,
            "X-RateLimit-Limit": str(limit.calls),
            "X-RateLimit-Remaining": str(max(0, remaining)),
            "X-RateLimit-Reset": str(_rounded_up(time.time() + left)),
            "X-RateLimit-Reset-After": str(_rounded_up(left)),
        }
        if remaining < 0:
            raise RateLimited(left)

    def spend_follow_up(self, channel_id: int) -> None:
        if self.are_on:
            remaining, left = self._spend(("follow-ups", str(channel_id)), FOLLOW_UPS_IN_A_CHANNEL)
            if remaining < 0:
                raise RateLimited(left)

    def _spend(self, bucket: tuple[str, str], limit: Limit) -> tuple[int, float]:
        """The calls and the seconds that are left."""
        now, window = self.now(), self._windows.get(bucket)
        if window is None or window.ends <= now:
            window = self._windows[bucket] = _Window(now + limit.seconds / self.speed)
        window.calls += 1
        return limit.calls - window.calls, window.ends - now


def _rounded_up(seconds: float) -> float:
    return math.ceil(seconds * 1000) / 1000


@dataclass(eq=False)
class Fault:
    """Makes calls fail with `status` and `code`, or with no status, hang until released."""

    route: str
    """The name of a handler in `rest.py`."""
    status: int | None = None
    code: int = 0
    retry_after: float = 0.05
    """For a 429."""
    channel_id: int | None = None
    spares: int = 0
    """How many calls get through first."""
    times: float = math.inf
    after_effect: bool = False
    """The call does its work, and only its answer is affected."""
    hits: int = 0
    released: asyncio.Event = field(default_factory=asyncio.Event)

    async def strike(self, route: str, channel_id: int | None, after_effect: bool) -> None:
        is_aimed_here = route == self.route and self.channel_id in (None, channel_id)
        if not is_aimed_here or after_effect != self.after_effect:
            return
        if self.spares:
            self.spares -= 1
        elif self.hits < self.times and not self.released.is_set():
            self.hits += 1
            if self.status == 429:
                raise RateLimited(self.retry_after, code=self.code)
            if self.status:
                raise Rejection(self.status, self.code, "An injected fault")
            await self.released.wait()
