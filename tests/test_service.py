import asyncio

from bot.base_service import RETRY_SECONDS, Service
from bot.store.base import Unavailable
from tests.support.clock import VirtualClock


def failing(times: int, done: list, name: str):
    failures = iter(range(times))

    async def work():
        if next(failures, None) is not None:
            raise Unavailable("The disk is full.")
        done.append(name)

    return work


async def test_work_is_tried_until_the_database_can_be_used_and_then_no_more(caplog):
    service, done = Service(None, VirtualClock()), []

    await service.keep_trying("Sweeping", failing(2, done, "swept"))
    await service.clock.advance(RETRY_SECONDS)
    assert done == []
    await service.clock.advance(10 * RETRY_SECONDS)

    assert done == ["swept"]
    assert caplog.messages == ["Sweeping must wait. The disk is full."]
    assert service.outstanding == {}


async def test_newer_work_of_the_same_name_replaces_what_is_waiting():
    service, done = Service(None, VirtualClock()), []

    await service.keep_trying("Noting", failing(1, done, "removed"))
    await service.keep_trying("Sweeping", failing(1, done, "swept"))
    await service.keep_trying("Noting", failing(0, done, "added"))
    await service.clock.advance(RETRY_SECONDS)

    assert done == ["added", "swept"]


async def test_work_that_fails_after_newer_work_has_begun_is_not_tried_again():
    service, done, may_fail = Service(None, VirtualClock()), [], asyncio.Event()
    remove = failing(1, done, "removed")

    async def remove_slowly():
        await may_fail.wait()
        await remove()

    older = asyncio.create_task(service.keep_trying("Noting", remove_slowly))
    await asyncio.sleep(0)
    await service.keep_trying("Noting", failing(0, done, "added"))
    may_fail.set()
    await older
    await service.clock.advance(RETRY_SECONDS)

    assert (done, service.outstanding) == (["added"], {})
