import asyncio
import json
import sys
from subprocess import PIPE

import pytest

from tests.cli.support import run

ROUND = '{"rules": {"decks": 6}, "bets": [10], "cards": "T 8 T T", "moves": "stand"}'
RESULT = '{"net": [10], "dealer": "8 T"}\n'


@pytest.mark.parametrize(
    "content",
    [
        f"\n{ROUND}\r\n\r\n".encode("utf-8-sig"),
        ROUND.encode("utf-16"),
        ROUND.encode("utf-16-be"),
        ROUND.replace("6", "6.0").replace("10", "1e1").encode(),
    ],
)
def test_a_line_is_read_as_other_programs_save_it(content):
    assert run("replay", "-", stdin=content).stdout == RESULT


def test_a_bad_line_is_named_and_the_others_are_answered():
    result = run("replay", "-", stdin=f"{ROUND}\n\n{ROUND[:-1]}\n{ROUND}\n")
    first, error, last = result.stdout.splitlines(keepends=True)
    assert (result.exit_code, first, last) == (1, RESULT, RESULT)
    assert "not JSON" in json.loads(error)["error"]
    assert "1 of 3 lines had an error. The first is line 3: " in result.stderr


def test_a_number_in_quotes_is_named_as_that():
    assert "without quotes" in run("replay", "-", stdin=ROUND.replace("6", '"6"')).stderr


def test_a_json_array_is_told_how_to_become_lines():
    assert "jq -c" in run("replay", "-", stdin=json.dumps([json.loads(ROUND)], indent=2)).stderr


@pytest.mark.parametrize(("command", "exit_code"), [("replay", 0), ("verify", 1)])
def test_an_empty_file_is_pointed_out_and_proves_no_shoe(command, exit_code):
    result = run(command, "-", stdin="\n")
    assert (result.exit_code, result.stdout) == (exit_code, "")
    assert "The file is empty." in result.stderr


async def test_a_line_is_answered_before_the_next_is_sent():
    replay = await asyncio.create_subprocess_exec(
        sys.executable,
        "-c",
        "from bot.cli import main; main()",
        "replay",
        "-",
        stdin=PIPE,
        stdout=PIPE,
    )
    try:
        for _ in range(2):
            replay.stdin.write(f"{ROUND}\n".encode())
            answer = await asyncio.wait_for(replay.stdout.readline(), 60)
            assert json.loads(answer) == json.loads(RESULT)
    finally:
        replay.stdin.close()
        await replay.wait()
