"""What other services do to tables, inside their own transactions."""

from collections.abc import Sequence

from bot.casino.bank.bought import NONE_BOUGHT
from bot.casino.bank.ledger import Ledger
from bot.casino.history.rounds import keep_shoe
from bot.casino.tables import storage, window
from bot.casino.tables.dealer import Dealer, Moment, dealer_for
from bot.casino.tables.phrases import carry_phrases
from bot.casino.tables.purse import WalletPurse
from bot.casino.tables.table import SHARED, Table
from bot.runtime.shards import Shards
from bot.store.base import Tx


async def void_tables(tx: Tx, tables: Sequence[Table], moment: Moment) -> int:
    """Call off their play, and give the sum of the stakes returned. None is a tournament's."""
    if not tables:
        return 0
    purse = WalletPurse(Ledger(tx, moment.now), tables[0].place.guild_id, tables)
    returned = 0
    for table in tables:
        dealer = Dealer(tx, table, purse, moment)
        returned += await dealer.void()
        await dealer.save()
    return returned


async def return_waiting_bets(tx: Tx, guild_id: int, user_id: int, moment: Moment) -> None:
    """Give back a member's undealt bets, and let no table wait for them.

    A sealed bet stays: only its tournament knows whether the member forfeits or plays on.
    """
    for table in await storage.tables_naming(tx, guild_id, user_id):
        dealer = dealer_for(tx, table, moment)
        if table.slot == SHARED and window.is_waiting_for(dealer, user_id):
            await window.withdraw(dealer, user_id)
            await dealer.save()


async def forget_member(tx: Tx, guild_id: int, user_id: int, nobody: int, moment: Moment) -> None:
    """Put the id `nobody` in place of a member who has nothing staked."""
    for table in await storage.tables_naming(tx, guild_id, user_id):
        if table.slot == user_id:
            await dealer_for(tx, table, moment).close()
            continue
        for player in table.players:
            if player.user_id == user_id:
                player.user_id, player.name, player.balance, player.streak = nobody, "", 0, 0
                player.wants_coach, player.claim_at, player.may_exchange = False, None, False
                player.share, player.out_of_share = NONE_BOUGHT, 0
                player.has_crown, player.ten = False, None
        if table.tournament and (stack := table.tournament.stack_of(user_id)):
            stack.user_id, stack.name = nobody, ""
            table.tournament.leaders = []  # they are copies of names
        for phrase in table.phrases:
            if phrase.user_id == user_id:
                phrase.user_id = nobody  # the words stay: they were promised to the next shoe
        table.left = [other for other in table.left if other != user_id]
        table.display.left_out = [
            other for other in table.display.left_out if other.user_id != user_id
        ]
        table.display.last_round = [
            other for other in table.display.last_round if other.user_id != user_id
        ]
        table.timers.timeouts.pop(user_id, None)
        await storage.save_table(tx, table)


async def phrases_of(tx: Tx, guild_id: int, user_id: int) -> list[str]:
    tables = await storage.tables_naming(tx, guild_id, user_id)
    return [p.text for table in tables for p in table.phrases if p.user_id == user_id]


async def retire_secrets(tx: Tx, shards: Shards, moment: Moment) -> None:
    """Let no new round start from a stored secret. An open round is played out from its shoe."""
    async for table in storage.each_table(tx, shards):
        table.next_secret = moment.new_secret()
        await carry_phrases(tx, table, int(moment.now))
        table.shoe_is_retired = table.open_round is not None
        if table.shoe and not table.open_round:
            await keep_shoe(tx, table.place, table.shoe, int(moment.now))
            table.shoe = None
        await storage.save_table(tx, table)


async def void_open_rounds(tx: Tx, moment: Moment) -> None:
    """Return every stake that came from a wallet, in every server."""
    async for table in storage.each_table(tx):
        if table.stakes and not table.tournament:
            await void_tables(tx, [table], moment)
