"""Finds the tables in JSON: lists of objects, and objects that are keyed by Discord ids."""

import re
from collections.abc import Sequence

from bot.imports.ids import is_like_id
from bot.imports.jsontree import REPEATED, cells_of, pairs
from bot.imports.limits import MAX_TABLES
from bot.imports.names import MEMBER, MEMBER_KEY, SERVER, SERVER_KEY, called
from bot.imports.rows import RawRow, RawTable, too_complex
from bot.imports.text import as_text

_ID = re.compile(r"(?<![0-9])[0-9]{17,19}(?![0-9])")
_RUN_TOGETHER = re.compile(r"(?<![0-9])[0-9]{34,38}(?![0-9])")
ID_IN_KEY = re.compile(f"{_ID.pattern}|{_RUN_TOGETHER.pattern}")
_VALUE = "value"

Path = tuple[str, ...]
"""The keys that lead somewhere, with `*` for each id."""


def tables_in(documents: Sequence[object], guild_id: int, source: str = "json") -> list[RawTable]:
    """Documents that follow each other are either rows, as in JSON Lines, or pages of rows."""
    finder = _Finder(str(guild_id))
    for document in documents:
        if isinstance(document, dict) and not any(map(ID_IN_KEY.search, document)):
            finder.add(("$",), cells_of(document))
        finder.search(document, (), ())
    tables = [finder.table(path, source) for path in finder.rows if path not in finder.of_servers]
    for table in tables:
        if table.name == "$":  # Alone, such a document is more likely a wrapper than a member.
            table.rank = -1 if len(documents) > 1 else 1
    return tables


class _Finder:
    def __init__(self, guild: str) -> None:
        self.rows: dict[Path, list[dict[str, object]]] = {}
        self.of_servers: set[Path] = set()
        """Where this server is among the keys, so that the others are no members either."""
        self._guild = guild
        self._by_server: set[Path] = set()
        self._member_first: set[Path] = set()
        self._gathered: dict[tuple[Path, str, str], dict[str, object]] = {}

    def table(self, path: Path, source: str) -> RawTable:
        rows = self.rows[path]
        for cells in rows if path in self._member_first else ():
            if cells.get(SERVER_KEY, self._guild) != self._guild and MEMBER_KEY in cells:
                cells[SERVER_KEY], cells[MEMBER_KEY] = cells[MEMBER_KEY], cells[SERVER_KEY]
        fields = dict.fromkeys(field for cells in rows for field in cells)
        if path not in self._by_server:
            fields.pop(SERVER_KEY, None)
        made_up = {MEMBER_KEY, SERVER_KEY, _VALUE}
        return RawTable(
            source,
            list(fields),
            [RawRow(number, cells) for number, cells in enumerate(rows, 1)],
            name=".".join(path) or "[]",
            has_names=not all(field in made_up or field.isdecimal() for field in fields),
        )

    def add(self, path: Path, *rows: dict[str, object]) -> None:
        self.rows.setdefault(path, []).extend(rows)
        if len(self.rows) > MAX_TABLES:
            raise too_complex("tables", MAX_TABLES)

    def search(self, node: object, path: Path, ids: tuple[str, ...]) -> None:
        """`ids` are those in the keys that led here."""
        if isinstance(node, list):
            self._list(node, path, ids)
        elif isinstance(node, dict):
            if any(map(ID_IN_KEY.search, node)):
                self._keyed(node, path, ids)
            elif not ids and node and all(map(_names_a_member, node.values())):
                self._list(list(node.values()), path, ids)  # keyed by a running number, or a name
            else:
                self._inside(node, path, ids)

    def _inside(self, node: object, path: Path, ids: tuple[str, ...]) -> None:
        """An object's own id is like a key above it, as in `{"guildId": …, "accounts": […]}`."""
        children = [(key, child) for key, child in pairs(node) if isinstance(child, (dict, list))]
        if children and not ids:
            cells = cells_of(node)
            own = (as_text(cells[field]) for field in called(cells, (*SERVER, {"id"})))
            ids = tuple(filter(is_like_id, own))[:1]
        for key, child in children:
            self.search(child, (*path, key), ids)

    def _list(self, items: list[object], path: Path, ids: tuple[str, ...]) -> None:
        if not items or any(isinstance(item, (dict, list)) for item in items):
            server = {SERVER_KEY: ids[-1]} if ids else {}
            self.add(path, *(server | cells_of(item) for item in items))
            if ids:
                self._by_server.add(path)
            are_members = items and called(cells_of(items[0]), MEMBER[:1])
            for item in () if are_members else items:
                self._inside(item, path or ("[]",), ids)

    def _keyed(self, node: dict[str, object], path: Path, above: tuple[str, ...]) -> None:
        entries = [(_RUN_TOGETHER.sub(self._parted, key), child) for key, child in pairs(node)]
        shapes = {_ID.sub("*", key) for key, child in entries if isinstance(child, dict)}
        has_accounts = "*" in shapes
        for key, child in entries:
            own = _ID.findall(key)
            ids, below = (*above, *own), (*path, _ID.sub("*", key.strip()))
            if isinstance(child, (dict, list)):
                self.search(child, below, ids)
            if not own:
                if has_accounts and isinstance(child, dict):  # to be refused, rather than lost
                    self._account((*path, "*"), (*above, key), cells_of(child))
            elif isinstance(child, dict) or below[-1] in shapes:
                self._account(below, ids, cells_of(child))
            elif not isinstance(child, list):
                self._gather(below, ids, child)

    def _parted(self, match: re.Match[str]) -> str:
        """Two ids with nothing between are cut beside this server's, or else most plausibly."""
        digits = match[0]
        cuts = [(digits[:at], digits[at:]) for at in (17, 18, 19) if 17 <= len(digits) - at <= 19]
        best = min(
            cuts, key=lambda cut: (self._guild not in cut, cut[1][0] == "0", max(map(int, cut)))
        )
        return "-".join(best)

    def _account(self, path: Path, ids: tuple[str, ...], cells: dict[str, object]) -> None:
        self.add(path, cells | self._keys(path, ids))

    def _gather(self, path: Path, ids: tuple[str, ...], value: object) -> None:
        """`{"money_1": 5, "bank_1": 7}` and `{"money": {"1": 5}, "bank": {"1": 7}}` are a row."""
        name = path[-1].replace("*", "").strip("_-:. ")
        parent = path[:-1]
        if not name and parent and "*" not in parent[-1]:
            name, parent = parent[-1], parent[:-1]
        table = (*parent, "by *")
        keys = self._keys(table, ids)
        whose = (table, keys[SERVER_KEY], keys[MEMBER_KEY])
        if whose not in self._gathered:
            self._gathered[whose] = dict(keys)
            self.add(table, self._gathered[whose])
        cells, name = self._gathered[whose], name or _VALUE
        cells[name] = REPEATED if name in cells else value

    def _keys(self, path: Path, ids: tuple[str, ...]) -> dict[str, str]:
        """Of two ids the server comes first, unless this one is seen to come second."""
        server, member = (self._guild, *ids)[-2:]
        if member == self._guild:
            server, member = member, server
            self._member_first.add(path)
        if len(ids) > 1:
            self._by_server.add(path)
        if member == self._guild:
            self.of_servers.add(path)
        return {SERVER_KEY: server, MEMBER_KEY: member}


def _names_a_member(node: object) -> bool:
    return isinstance(node, dict) and any(
        isinstance(value, (str, int)) and is_like_id(str(value)) for value in node.values()
    )
