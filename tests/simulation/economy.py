"""Timed bars, limits on gifts, the log channel and the boards: their deeds, and their checks."""

import json
from collections import Counter
from random import Random

from bot.casino.admin_log import LogEntry
from bot.casino.bank.wallet import find_wallet
from bot.casino.tables.storage import decode_table
from bot.clock import DAY, HOUR, MINUTE
from bot.features.leaderboard.boards import Board
from bot.game.chips import CHIP
from bot.runtime.caller import Caller, Member, Place
from bot.store.base import Tx
from tests.simulation.witness import require
from tests.support.casino import BOSS, Casino


class EconomyDeeds:
    def __init__(self, casino: Casino, random: Random) -> None:
        self._casino = casino
        self._random = random
        self.weights = {self._limit_gifts: 4, self._timed_bar: 3, self._board: 3, self._return: 3}

    def _limit_gifts(self, _):
        changes = {
            "daily_gift_cap": self._random.choice((0, 20 * CHIP, 200 * CHIP)),
            "min_account_days": self._random.choice((0, 7)),
            "log_channel": 99,
            "log_gifts_from": CHIP,
        }

        async def deed(caller: Caller) -> None:
            admin = caller._replace(member=BOSS)
            await self._casino.configuration.configure(admin, Place(caller.guild_id), changes)

        return deed

    def _timed_bar(self, screen):
        seconds = self._random.choice((MINUTE, MINUTE, HOUR))
        waiting = screen and screen.bets and self._random.choice(screen.bets)

        async def deed(caller: Caller) -> None:
            member = Member(waiting.user_id, waiting.name) if waiting else caller.member
            await self._casino.admin.bar(caller._replace(member=BOSS), member, "", seconds)
            await self._casino.db.read(lambda tx: _check_waiting_bets(tx, self._casino.clock.now()))

        return deed

    def _board(self, _):
        """Sometimes Discord then says that the reader has left."""
        board, has_left = self._random.choice(tuple(Board)), self._random.random() < 0.3

        async def deed(caller: Caller) -> None:
            user_id = caller.member.id
            self._casino.on_discord[user_id] = None if has_left else caller.member.name
            await self._casino.leaderboard.page(caller.place, user_id, board, None, 0)

        return deed

    def _return(self, _):
        return lambda caller: self._casino.member_names.saw(caller.guild_id, caller.member)


async def _check_waiting_bets(tx: Tx, now: float) -> None:
    for guild_id, state in await tx.all("SELECT guild_id, state FROM tables WHERE slot >= 0"):
        for bet in decode_table(state).bets:
            wallet = await find_wallet(tx, guild_id, bet.user_id)
            require(wallet.may_play(now), f"order: a bet waits for {bet.user_id}, who is kept out")


async def check_economy(tx: Tx, now: float) -> None:
    await _check_waiting_bets(tx, now)

    today = int(now) // DAY * DAY
    miscounted = await tx.all(
        """SELECT user_id FROM wallets WHERE last_gift_at >= ? AND given_that_day <> (
            SELECT COALESCE(SUM(fee), 0) FROM entrants JOIN tournaments
            ON tournaments.guild_id = entrants.guild_id AND number = tournament
            WHERE entrants.guild_id = wallets.guild_id AND user_id = wallets.user_id
            AND is_challenge = 1 AND entered_at >= ?
        ) - (
            SELECT COALESCE(SUM(wallet), 0) FROM ledger WHERE guild_id = wallets.guild_id
            AND user_id = wallets.user_id AND kind = 'gift_sent' AND at >= ?)""",
        *(today, today, today),
    )
    require(not miscounted, f"books: today's gifts are miscounted for {miscounted}")

    announced = Counter()
    for guild_id, facts in await tx.all(
        "SELECT guild_id, facts FROM announcements WHERE kind = 'act'"
    ):
        entry = LogEntry(*json.loads(facts)["entry"])
        announced[guild_id, entry.act, entry.at] += 1
    done = Counter(map(tuple, await tx.all("SELECT guild_id, act, at FROM admin_acts")))
    require(announced <= done, f"twice: more is announced than was done: {announced - done}")
