"""How long others wait for a hint while one member floods a command."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from functools import partial
from statistics import median

from tests.benchmarks.rig import Plan, Rig, Row, Seat, Slice, rig
from tests.standin import payloads
from tests.standin.player import Player

BURST, WINDOW_SECONDS = 40, 10
"""All that the default rate limit allows."""
ROUNDS_TO_REVIEW = 600
ASKERS, ASK_EVERY_SECONDS = 50, 0.1
TARGET_SECONDS = 1
COMMANDS = ("stats", "train", "history", "strategy", "rules")


async def hints(plan: Plan) -> list[Row]:
    async with rig(plan) as bot:
        flooders = {name: bot.player(number) for number, name in enumerate(COMMANDS)}
        for name in ("stats", "train", "history"):
            seat = Seat(flooders[name])
            for _ in range(2 * ROUNDS_TO_REVIEW):
                await bot.move(seat, Slice())
            flooders[name] = seat.player

        askers = [await _asker(bot.player(number)) for number in range(ASKERS)]
        rows = [_row("the first hint, which starts the solver", [await askers[0]()], target=None)]
        at_once = await asyncio.gather(*(ask() for ask in askers))
        rows.append(_row(f"{ASKERS} hints at once, straight after it", at_once, target=3))

        floods = {
            f"`/blackjack {name}`": partial(flooder.slash, f"blackjack {name}")
            for name, flooder in flooders.items()
        }
        floods["Hint"] = await _asker(bot.player(0))
        floods["new house rules"] = await _rule_changer(bot)
        for name, flood in floods.items():
            waits = await _beside(flood, askers, windows=plan.size(2))
            rows.append(_row(f"others' hints, while one member floods {name}", waits))
    return rows


async def _asker(player: Player) -> Callable[[], Awaitable[float | None]]:
    """Asks for a hint on one hand. Gives the seconds that it took, or None if it was refused."""
    table = await player.open_round()

    async def ask() -> float | None:
        reply = await player.press(table, "Hint")
        return reply.seconds if "is best" in reply.message.text else None

    return ask


async def _rule_changer(bot: Rig) -> Callable[[], Awaitable[object]]:
    admin, choice = bot.player(0), random.Random(1)
    admin.permissions, admin.patience = payloads.EVERY_PERMISSION, 120
    panel = (await admin.slash("casino settings")).message
    panel = (await admin.click(panel, panel.button(":rules:0"))).message
    forms = [(await admin.click(panel, panel.button(end))).form for end in (":dealer", ":moves")]

    def change() -> Awaitable[object]:
        form = choice.choice(forms)
        menus = {
            name: field["options"] for name, field in form.fields.items() if "options" in field
        }
        return admin.submit(form, **{n: [choice.choice(menus[n])["value"]] for n in menus})

    return change


async def _beside(flood: Callable[[], Awaitable], askers: list, windows: int) -> list[float | None]:
    """The flood comes as one burst in each window of the rate limit, which is its worst form."""
    flooding, asking = [], []
    for _ in range(windows):
        flooding += [asyncio.ensure_future(flood()) for _ in range(BURST)]
        until = time.monotonic() + WINDOW_SECONDS
        while time.monotonic() < until:
            asking.append(asyncio.create_task(askers[len(asking) % len(askers)]()))
            await asyncio.sleep(ASK_EVERY_SECONDS)
    await asyncio.gather(*flooding)
    return await asyncio.gather(*asking)


def _row(measure: str, waits: list[float | None], target: float | None = TARGET_SECONDS) -> Row:
    answered = [seconds for seconds in waits if seconds is not None]
    found = (
        f"{len(answered)} of {len(waits)} answered: "
        f"median {median(answered):.2f} s, slowest {max(answered):.2f} s"
    )
    if target is None:
        return Row(measure, found)
    is_met = len(answered) == len(waits) and max(answered) <= target
    return Row(measure, found, f"all, within {target} s", is_met)
