"""Commands that answer a file of JSON Lines, a line for a line."""

import io
import json
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, BinaryIO

import typer

from bot.cli.console import fail, say

MAX_LINE_CHARACTERS = 100_000

LinesFile = Annotated[
    typer.FileBinaryRead,
    typer.Argument(metavar="FILE", help="JSON Lines, or - for standard input."),
]


def answer_lines(file: BinaryIO, answer: Callable[[Mapping[str, Any]], object]) -> int:
    """Print each line's answer or `ValueError`. Return the count, or exit if any had an error."""
    count = errors = 0
    first_error = ""
    for number, line in enumerate(_lines(file), 1):
        if not line.strip():
            continue
        count += 1
        try:
            result = answer(_parse(line))
        except ValueError as error:
            result = {"error": str(error)}
            errors += 1
            first_error = first_error or f"line {number}: {error}"
        print(json.dumps(result), flush=True)
    if errors:
        fail(f"{errors} of {count} lines had an error. The first is {first_error}.")
    if not count:
        say("The file is empty.")
    return count


def _lines(file: BinaryIO) -> Iterator[str]:
    # A second buffer over a pipe's own would wait for 8 KiB before it gave the first line.
    buffered: Any = file if hasattr(file, "peek") else io.BufferedReader(file)
    text = io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)), errors="replace")
    while line := text.readline(MAX_LINE_CHARACTERS + 1):
        yield line
        while len(line) > MAX_LINE_CHARACTERS and not line.endswith("\n"):
            line = text.readline(MAX_LINE_CHARACTERS + 1)


def _parse(line: str) -> Mapping[str, Any]:
    if len(line) > MAX_LINE_CHARACTERS:
        raise ValueError(f"the line is longer than {MAX_LINE_CHARACTERS:,} characters")
    if line.lstrip().startswith("["):
        raise ValueError("each line must be one JSON object, and `jq -c '.[]'` splits an array so")
    try:
        parsed = json.loads(line, parse_float=_number)
    except json.JSONDecodeError as error:
        raise ValueError(f"the line is not JSON: {error.msg} at column {error.colno}") from None
    except RecursionError:
        raise ValueError("the line is nested too deeply") from None
    if not isinstance(parsed, dict):
        raise ValueError("each line must be one JSON object")
    return parsed


def _number(text: str) -> float:
    """Programs such as pandas write 6 as 6.0."""
    number = float(text)
    return int(number) if number.is_integer() else number
