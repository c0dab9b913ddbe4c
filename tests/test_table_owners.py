"""One package writes each database table, going by the SQL in the source."""

import ast
import re
from collections import defaultdict

from tests.support.paths import ROOT

OWNERS = {
    "bot/casino/bank": {"wallets", "ledger", "marks"},
    "bot/casino/history": {"rounds", "seats", "shoes", "stats", "records"},
    "bot/casino/settings": {"settings"},
    "bot/features/coach": {"drills"},
    "bot/casino/tables": {"tables"},
    "bot/store": {"guilds"},
}
ANY_TABLE = "{}"
WRITE = re.compile(r"(?:INSERT INTO|(?<!DO )UPDATE|DELETE FROM|^insert_many) (\w+|{})")


def adds_rows(owner: ast.AST, method: str) -> bool:
    is_tx = ast.unparse(owner).rpartition(".")[2] in ("tx", "self")
    return method in ("insert_many", "insert_once") or (
        method == "insert" and is_tx
    )  # lists have `insert` too


def tables_written(source: str) -> set[str]:
    def text(node: ast.AST) -> str:
        match node:
            case ast.Constant(str(value)):
                return value
            case ast.JoinedStr(parts):
                return "".join(text(part) or ANY_TABLE for part in parts)
            case ast.Call(ast.Attribute(owner, method), [into, *_]) if adds_rows(owner, method):
                return f"insert_many {text(into) or ANY_TABLE}"
        return ""

    return {name for node in ast.walk(ast.parse(source)) for name in WRITE.findall(text(node))}


def test_each_way_of_writing_is_noticed():
    source = """
tx.run("INSERT INTO a VALUES (1) ON CONFLICT DO UPDATE SET x = 1")
tx.run(f"UPDATE b SET {column} = 1")
tx.run("DELETE " "FROM c")
tx.insert_many(f"d ({columns})", rows)
tx.run(f"DELETE FROM {table}")
tx.insert("e", x=1)
tx.all("SELECT * FROM f")
lines.insert(0, "g")
target.insert_many("h", rows)
tx.insert_once("i", row, error)
"""
    assert tables_written(source) == {"a", "b", "c", "d", "e", "h", "i", ANY_TABLE}


def test_one_package_writes_each_table():
    writers = defaultdict(set)
    for file in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")):
        path = file.relative_to(ROOT)
        # These two carry whole databases over, from an old format or to another server.
        if "migrations" not in path.parts and path.name != "copy_db.py":
            for table in tables_written(file.read_text("utf-8")):
                writers[table].add("/".join(path.parts[: 2 if path.parts[1] == "store" else 3]))

    # A deletion goes through the list of tables that hold members' data.
    assert writers.pop(ANY_TABLE) == {"bot/store", "bot/features/privacy"}
    assert {table: packages for table, packages in writers.items() if len(packages) > 1} == {}
    for package, tables in OWNERS.items():
        assert {table: writers[table] for table in tables} == {t: {package} for t in tables}
