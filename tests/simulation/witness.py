"""Notes what members did and were shown, and holds the database to it."""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field

from bot.casino.history.round_log import RoundLog, decode_round_log
from bot.casino.tables.dealer import ledger_key
from bot.casino.tables.storage import decode_table, each_table
from bot.casino.tables.table import SHARED, Table
from bot.features.maintenance.audit import audit
from bot.game.hand import Action
from bot.game.record import Record
from bot.game.round import Move
from bot.store.base import Tx
from tests.simulation.history import History

SCREENS_KEPT = 6


class BrokenPromise(AssertionError):
    pass


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise BrokenPromise(otherwise)


@dataclass
class Request:
    """One interaction, which may be delivered more than once."""

    key: str
    may_have_landed: bool = False
    promised: int | None = None
    """The size of the ledger entry that an answer spoke of."""


@dataclass
class _Round:
    number: int
    shown: Record
    ledger_key: str
    is_kept: bool
    is_over: bool = False
    clicks: set[tuple[int, int, Action]] = field(default_factory=set)
    """Of a seat, how many moves it had made, and an action."""


def _identity(channel_id: int, round_log: RoundLog) -> tuple:
    """A settled round is stored without its number, but no two start from the same shoe."""
    return channel_id, round_log.commitment, round_log.unseen


def _goes_on_from(later: Record, earlier: Record) -> bool:
    return (
        (later.rules, later.bets) == (earlier.rules, earlier.bets)
        and later.cards[: len(earlier.cards)] == earlier.cards
        and later.moves[: len(earlier.moves)] == earlier.moves
    )


def _outline(table: Table) -> tuple:
    bets = [(bet.user_id, bet.bet) for bet in table.bets]
    return table.number, bets, table.round_log and table.round_log.record


def _moves_made(moves: tuple[Move, ...], seat: int | None) -> int:
    return sum(move.seat == seat for move in moves)


class Witness:
    def __init__(self) -> None:
        self.screens: dict[tuple[int, int], deque[Table]] = defaultdict(
            lambda: deque(maxlen=SCREENS_KEPT)
        )
        """Each table's latest states, by its channel and slot, newest last."""
        self.tournament_rounds: dict[tuple, Table] = {}
        """Each as it was shown at its end. They are not stored."""
        self._outlines: dict[tuple[int, int, int], tuple] = {}
        self.history = History()
        self._rounds: dict[tuple, _Round] = {}
        self._requests: list[Request] = []
        self._accepted: set[tuple] = set()
        self._retired: set[str] = set()
        self._dealt_before_a_start: set[tuple] = set()

    async def before_start(self, tx: Tx) -> None:
        async for table in each_table(tx):
            self._retired |= {table.next_commitment, (table.shoe and table.shoe.commitment) or ""}
            if table.round_log:
                self._dealt_before_a_start.add(_identity(table.place.channel_id, table.round_log))

    def new_request(self, key: str) -> Request:
        self._requests.append(Request(key))
        return self._requests[-1]

    def shown(self, table: Table) -> None:
        channel_id = table.place.channel_id
        outline = self._outlines.setdefault(
            (channel_id, table.slot, table.version), _outline(table)
        )
        require(
            outline == _outline(table), f"undone: channel {channel_id} shows one version two ways"
        )
        screens = self.screens[channel_id, table.slot]
        if not screens or table.version > screens[-1].version:
            screens.append(table)
        if round_log := table.round_log:
            identity = _identity(channel_id, round_log)
            require(
                round_log.commitment not in self._retired
                or identity in self._rounds
                or identity in self._dealt_before_a_start,
                f"secret: channel {channel_id} dealt from a shoe that is older than the process",
            )
            known = self._rounds.setdefault(
                identity,
                _Round(
                    table.number, round_log.record, ledger_key(table, "end"), not table.tournament
                ),
            )
            if table.tournament and round_log.round.is_over:
                self.tournament_rounds.setdefault(identity, table)
            if _goes_on_from(round_log.record, known.shown):
                known.shown, known.is_over = round_log.record, round_log.round.is_over
            require(
                _goes_on_from(known.shown, round_log.record),
                f"undone: round {table.number} in channel {channel_id} was shown going two ways",
            )

    def clicked(self, screen: Table, seat: int | None, action: Action) -> None:
        identity = _identity(screen.place.channel_id, screen.round_log)
        made = _moves_made(screen.round_log.record.moves, seat)
        self._rounds[identity].clicks.add((seat, made, action))

    def accepted(self, screen: Table, seat: int | None) -> None:
        made = _moves_made(screen.round_log.record.moves, seat)
        turn = (screen.key, screen.number, seat, made)
        require(turn not in self._accepted, f"twice: two clicks were accepted for {turn}")
        self._accepted.add(turn)

    async def check(self, tx: Tx) -> None:
        """Call when nothing is under way."""
        await self._check_rounds(tx)
        await self._check_requests(tx)
        problems: list[str] = []
        await audit(tx, problems.append)
        require(not problems, f"books: {problems[:3]}")
        await _check_members(tx)
        negative = await tx.all("SELECT user_id FROM wallets WHERE balance < 0 OR held < 0")
        require(not negative, f"books: wallets below zero: {negative}")

    async def _check_rounds(self, tx: Tx) -> None:
        stored: dict[tuple, RoundLog] = {}
        for channel_id, text in await self.history.rounds(tx):
            round_log = decode_round_log(text)
            identity = _identity(channel_id, round_log)
            require(identity not in stored, f"twice: channel {channel_id} settled a round again")
            stored[identity] = round_log
        versions: Counter[tuple[int, int]] = Counter()
        for channel_id, state in await tx.all("SELECT channel_id, state FROM tables"):
            table = decode_table(state)
            versions[channel_id, table.slot] = table.version
            if table.open_round:
                stored[_identity(channel_id, table.round_log)] = table.round_log
        for channel_id, slot, version in self._outlines:
            is_removed = slot != SHARED and (channel_id, slot) not in versions
            is_kept = version <= versions[channel_id, slot]
            require(is_kept or is_removed, f"undone: channel {channel_id} went back")

        refunds = {key for key, _, kind, _ in await self.history.entries(tx) if kind == "refund"}
        for identity, known in self._rounds.items():
            name = f"round {known.number} in channel {identity[0]}"
            if round_log := stored.get(identity):
                require(_goes_on_from(round_log.record, known.shown), f"undone: {name} lost a move")
            elif known.is_kept:
                was_voided = known.ledger_key in refunds
                require(was_voided and not known.is_over, f"undone: {name} has vanished")
        for identity, round_log in stored.items():
            self._check_moves(round_log, self._rounds.get(identity), identity[0])

    def _check_moves(self, round_log: RoundLog, known: _Round | None, channel_id: int) -> None:
        moves = round_log.record.moves
        for step, (seat, action, _) in enumerate(moves):
            click = (seat, _moves_made(moves[:step], seat), action)
            require(
                step in round_log.timed_out or (known and click in known.clicks),
                f"twice: nobody asked for move {step} of a round in channel {channel_id}",
            )

    async def _check_requests(self, tx: Tx) -> None:
        entries = defaultdict(list)
        for key, *entry in await self.history.entries(tx):
            entries[key].append(entry)
        for request in self._requests:
            made = entries.get(request.key, ())
            require(
                request.may_have_landed or not made,
                f"books: {request.key} was turned down, and moved chips",
            )
            require(
                request.promised is None or any(abs(by) == request.promised for *_, by in made),
                f"undone: the chips that {request.key} was told of are not in the ledger",
            )
            # Whoever deletes their data takes the record of their requests with it.
            kinds = Counter(kind for user_id, kind, _ in made if user_id > 0 and kind != "import")
            require(set(kinds.values()) <= {1}, f"twice: {request.key} moved chips again")


async def _check_members(tx: Tx) -> None:
    tables = each_table(tx)
    named = {(*table.key, user_id) async for table in tables for user_id in table.members}
    rows = await tx.all("SELECT guild_id, channel_id, slot, user_id FROM table_members")
    require(
        set(rows) == named, f"books: members are listed at the wrong tables: {set(rows) ^ named}"
    )
