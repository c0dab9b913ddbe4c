"""The manual's command, against a stand-in for UnbelievaBoat's paged list of a server's users."""

import json
import os
import re
import shlex
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.imports.support import ANN, GUILD, SAMPLES, read, reasons
from tests.support.paths import ROOT

MANUAL = (ROOT / "docs/importing.md").read_text("utf-8")
USERS = [{"user_id": str(ANN + n), "cash": n, "bank": 1, "total": n + 1} for n in range(2500)]


class Api(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        page, size = int(parse_qs(url.query)["page"][0]), 1000
        if self.headers["Authorization"] != "secret":
            self.reply(401, {"message": "Unauthorized"})
        elif url.path != f"/api/v1/guilds/{GUILD}/users":
            self.reply(404, {"message": "Not found"})
        elif page == 2 and not self.server.has_limited:
            self.server.has_limited = True
            self.reply(429, {"message": "You are being rate limited", "retry_after": 1000})
        else:
            users = USERS[(page - 1) * size : page * size]
            self.reply(200, {"users": users, "page": page, "total_pages": 3})

    def reply(self, status, body):
        self.send_response(status)
        if status == 429 and self.server.retry_after:
            self.send_header("Retry-After", self.server.retry_after)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@pytest.fixture
def fetch():
    with HTTPServer(("127.0.0.1", 0), Api) as server:
        server.has_limited = False
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()

        def fetch(last_page, token="secret", retry_after=None):
            server.retry_after = retry_after
            command, _ = re.search("^(curl .*) > (.*)", MANUAL, re.MULTILINE).groups()
            for old, new in {
                "https://unbelievaboat.com": f"http://127.0.0.1:{server.server_port}",
                "TOKEN": token,
                "SERVER_ID": str(GUILD),
                "PAGES": str(last_page),
            }.items():
                assert old in command
                command = command.replace(old, new)
            environment = os.environ | {"no_proxy": "*"}
            return subprocess.run(
                shlex.split(command), capture_output=True, env=environment, timeout=60
            )

        yield fetch
        server.shutdown()


def test_the_first_page_tells_how_many_there_are_and_then_all_are_fetched(fetch):
    assert read(fetch(1).stdout).warnings[0].facts == {"held": "1", "pages": 3}

    balances = read(fetch(3).stdout)

    assert (balances.source, balances.warnings) == ("unbelievaboat", [])
    assert balances.by_user == {int(user["user_id"]): user["total"] * 100 for user in USERS}


def test_a_wrong_token_fails_and_writes_nothing(fetch):
    run = fetch(3, token="wrong")
    assert (run.stdout, b"401" in run.stderr) == (b"", True)


def test_a_wait_in_milliseconds_is_not_sat_out_in_seconds(fetch):
    run = fetch(3, retry_after="900")
    assert (run.returncode, b"429" in run.stderr) == (22, True)
    assert reasons(read(run.stdout).warnings) == ["import_some_pages"]


def test_a_missing_page_is_pointed_out():
    pages = [{"users": USERS[n : n + 1], "page": n, "total_pages": 3} for n in (1, 3)]
    assert reasons(read("".join(map(json.dumps, pages))).warnings) == ["import_some_pages"]
    (warning,) = read((SAMPLES / "unbelievaboat_wrapper.json").read_bytes()).warnings
    assert warning.facts == {"held": "1", "pages": 3}
