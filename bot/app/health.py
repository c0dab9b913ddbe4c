"""`python -m bot.app.health` exits with 0 if the bot's `/health` answers 200.

A container runs this twice a minute, so it reads only the environment and imports little.
"""

import os
import sys
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException

WAIT_SECONDS = 5


def main() -> None:
    host, port = os.environ.get("METRICS_HOST") or "127.0.0.1", os.environ.get("METRICS_PORT")
    if not port:
        sys.exit("METRICS_PORT is not set, so the bot serves no /health.")
    connection = HTTPConnection(host, int(port), timeout=WAIT_SECONDS)
    try:
        connection.request("GET", "/health")
        response = connection.getresponse()
        print(response.read().decode())
    except (OSError, HTTPException) as error:
        sys.exit(f"The bot does not answer on port {port}: {error}")
    sys.exit(0 if response.status == HTTPStatus.OK else 1)


if __name__ == "__main__":
    main()
