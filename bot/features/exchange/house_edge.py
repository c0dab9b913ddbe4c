"""Keeps rules that favour the player away from an open exchange, where they would print cash."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace

from bot.casino.settings.changes import rules_by_channel
from bot.features.coach.service import Coach
from bot.features.exchange.terms import load_terms
from bot.game.rules import Rules
from bot.refusal import Refusal
from bot.store.base import T, Tx
from bot.store.service import Service


class _Unsolved(Exception):
    """Rolls a transaction back, since none may wait for the solver."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules


def obviously_favours_player(rules: Rules) -> bool | None:
    """Answer without the solver where the other rules cannot tip the balance, or return None."""
    if rules.blackjack_pays != "3:2":
        return rules.blackjack_pays == "2:1"
    surrenders_early = rules.surrender and not (rules.hole_card and rules.peek_on_ten)
    return None if rules.decks == 1 or surrenders_early else False


@dataclass
class HouseEdge(Service):
    """In each method, `categories` has the category of each of the server's channels."""

    coach: Coach

    async def where_lacking(self, guild_id: int, categories: Mapping[int, int]) -> int | None:
        """Return a channel whose rules favour the player, 0 for the whole server, or None."""
        found = await self.db.read(lambda tx: rules_by_channel(tx, guild_id, categories))
        for where, rules in found.items():
            if await self._favours_player(rules):
                return where
        return None

    async def write(
        self, guild_id: int, categories: Mapping[int, int], work: Callable[[Tx], Awaitable[T]]
    ) -> T:
        """Commit `work`, unless it brings such rules and an open exchange together.

        Judging inside the transaction keeps two admins from each making half of that change.
        """
        verdicts: dict[Rules, bool] = {}

        async def played_for_cash(tx: Tx) -> dict[int, Rules]:
            is_open = (await load_terms(tx, guild_id)).rate
            return await rules_by_channel(tx, guild_id, categories) if is_open else {}

        async def guarded(tx: Tx) -> T:
            before = await played_for_cash(tx)
            result = await work(tx)
            for where, rules in (await played_for_cash(tx)).items():
                if rules == before.get(where):
                    continue
                favours_player = verdicts.get(rules, obviously_favours_player(rules))
                if favours_player is None:
                    raise _Unsolved(rules)
                if favours_player:
                    raise Refusal("exchange_rules_favour_player", where=where)
            return result

        while True:
            try:
                return await self.db.write(guild_id, guarded)
            except _Unsolved as unsolved:
                verdicts[unsolved.rules] = await self._favours_player(unsolved.rules)

    async def _favours_player(self, rules: Rules) -> bool:
        if (answer := obviously_favours_player(rules)) is not None:
            return answer
        return (await self.coach.solve(replace(rules, penetration=0))).player_ev > 0
