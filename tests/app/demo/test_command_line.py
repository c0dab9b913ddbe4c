import pytest

from bot.app.demo.command_line import Unreadable, find_command, read_options, typeable
from tests.cogs.room import Room

IDS = {"bob": 2, "high roller": 3}
LINES = {
    "/blackjack bet 10": ("blackjack bet", {"amount": "10"}),
    " `/Blackjack  BET 1 000` ": ("blackjack bet", {"amount": "1 000"}),
    "/blackjack bet amount: 10": ("blackjack bet", {"amount": "10"}),
    "／ブラックジャック　ベット　賭け金：1万": ("blackjack bet", {"amount": "1万"}),
    "/give amount:5 member:@Bob": ("give", {"member": "2", "amount": "5"}),
    "/give 5 member:High Roller": ("give", {"member": "3", "amount": "5"}),
    "/casino grant bob 5 a note: hi": (
        "casino grant",
        {"member": "2", "amount": "5", "reason": "a note: hi"},
    ),
    "/balance": ("balance", {}),
}


async def test_lines_are_read_as_the_bots_own_commands(tmp_path):
    async with Room(str(tmp_path / "demo.db")) as room:
        commands = list(typeable(await room.bot.tree.fetch_commands()))

    def read(line):
        command, rest = find_command(line, commands)
        return " ".join(command.path), read_options(command, rest, IDS)

    assert {line: read(line) for line in LINES} == LINES
    for chat in ("hello /help", "/helpful", "/blackjack", "/shrug"):
        assert find_command(chat, commands) is None
    for line, option in (("/give bob", "amount"), ("/give carol 5", "member")):
        with pytest.raises(Unreadable) as caught:
            read(line)
        assert caught.value.option.name == option
