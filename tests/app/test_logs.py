import logging

import pytest

from bot.app.logs import SafeFormatter


def logged(text: str, error: Exception | None = None) -> str:
    exc_info = error and (type(error), error, None)
    record = logging.LogRecord("bot", logging.INFO, "", 0, "Said: %s", (text,), exc_info)
    return SafeFormatter(["hunter2", "a.b.c"]).format(record)


def test_secrets_are_hidden_in_messages_and_in_tracebacks():
    line = logged("a.b.c", OSError("postgresql://me:hunter2@db"))
    assert line.endswith("Said: [hidden]\n  | OSError: postgresql://me:[hidden]@db")


def test_an_interactions_token_is_hidden_in_its_address():
    line = logged("http://proxy/interactions/12/aW50ZXJh/callback")
    assert line.endswith("/interactions/12/[hidden]/callback")


@pytest.mark.parametrize("escape", ["\n", "\r", "\r\n", "\x85", "\u2028", "\x1b[1G"])
def test_a_members_text_cannot_begin_a_line(escape):
    forged = f"Ann{escape}2026-01-01T00:00:00Z INFO bot: Stopped"
    first, *others = logged(forged, ValueError(forged)).splitlines()
    assert all(line.startswith("  | ") for line in others)
    assert all(line.isprintable() for line in (first, *others))


def test_japanese_is_left_readable():
    assert logged("ブラックジャック").endswith("Said: ブラックジャック")
