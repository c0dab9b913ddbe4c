"""Someone else's cog, which pays and charges through `bot.chips`, and listens for rounds."""

from collections import Counter
from decimal import Decimal
from random import Random

from bot.casino.history.round_log import decode_round_log
from bot.events import PlayedRound
from bot.features.economy.chips import ledger_key
from bot.game.chips import CHIP
from bot.refusal import Refusal
from bot.runtime.caller import Caller
from bot.store.base import Tx, Unavailable, Uncertain
from tests.simulation.witness import Request, Witness, require
from tests.support.casino import Casino


class OtherCogDeeds:
    def __init__(self, casino: Casino, witness: Witness, random: Random) -> None:
        self._casino = casino
        self._witness = witness
        self._random = random
        self._requests: dict[str, Request] = {}
        self._heard: Counter[tuple] = Counter()
        self.weights = {self._use_chips: 12}

    def _use_chips(self, _):
        name = self._random.choice(("add", "spend"))
        amount = self._random.choice((Decimal("0.5"), 30, 400, 5000))

        async def deed(caller: Caller) -> None:
            key = ledger_key(caller.request)
            if key not in self._requests:
                self._requests[key] = self._witness.new_request(key)
            request, call = self._requests[key], getattr(self._casino.chips_api, name)
            try:
                await call(caller.guild_id, caller.member.id, amount, "a cog", caller.request)
            except BaseException as error:
                is_refused = isinstance(error, Refusal | Unavailable)
                request.may_have_landed |= isinstance(error, Uncertain) or not is_refused
                raise
            request.may_have_landed, request.promised = True, int(amount * CHIP)

        return deed

    def hear(self, name: str, event: object) -> None:
        if isinstance(event, PlayedRound):
            seats = tuple((seat.bet * CHIP, seat.net * CHIP) for seat in event.seats)
            self._heard[event.channel_id, seats] += 1

    async def check(self, tx: Tx) -> None:
        settled: Counter[tuple] = Counter()
        for channel_id, text in await self._witness.history.rounds(tx):
            log = decode_round_log(text)
            nets = (result.net for result in log.results)
            settled[channel_id, tuple(zip(log.record.bets, nets, strict=True))] += 1
        require(self._heard <= settled, f"twice: told and not settled: {self._heard - settled}")

    @property
    def rounds_heard(self) -> int:
        return self._heard.total()
