"""Addresses as hosts hand them out, which are written for libpq or for Prisma.

asyncpg sends the server every option that it does not know, and the server then refuses it.
"""

import logging
import ssl
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from bot.store.base import StoreError

log = logging.getLogger(__name__)

CONNECT_SECONDS = 5
MISSPELT = (
    "The address must read postgresql://user:password@host/name, "
    "with any of @:/?#% in the password percent-encoded."
)
_NOT_NEEDED = {
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("tcp_user_timeout", "gssencmode", "sslcompression", "sslsni", "load_balance_hosts"),
    *("fallback_application_name", "connection_limit", "pool_timeout", "supa"),
}
"""These options tune a client. They are dropped, since the bot has its own values."""
_SSL_MODES = {"true": "require", "1": "require", "false": "disable", "0": "disable"}


def connect_arguments(url: str) -> dict[str, Any]:
    """Turn an address into keyword arguments for `asyncpg.connect`."""
    address, _, query = url.partition("?")
    options = {name: value for name, value in parse_qsl(query) if name not in _NOT_NEEDED}
    arguments: dict[str, Any] = {"timeout": _seconds(options.pop("connect_timeout", "0"))}
    if options.pop("pgbouncer", "false") != "false":
        raise StoreError(
            "That address is a transaction pooler's (pgbouncer=true), which cannot hold the "
            "bot's locks: use the direct address."
        )
    if (schema := options.pop("schema", "public")) != "public":
        options["search_path"] = schema
    if switch := options.pop("ssl", ""):
        options.setdefault("sslmode", _SSL_MODES.get(switch, switch))
    if options.get("sslrootcert") == "system":
        del options["sslrootcert"]
        arguments["ssl"] = ssl.create_default_context()
    if options.pop("channel_binding", "") == "require":
        options.setdefault("sslmode", "require")
        if "ssl" not in arguments and options["sslmode"] != "verify-full":
            log.warning(
                "channel_binding is ignored, since asyncpg has none. To verify the server, end "
                "the address with ?sslmode=verify-full&sslrootcert=system"
            )
    return arguments | {"dsn": f"{address}?{urlencode(options, quote_via=quote)}"}


def _seconds(timeout: str) -> int:
    if not timeout.isdecimal():
        raise StoreError("connect_timeout in the address must be a whole number of seconds.")
    return int(timeout) or CONNECT_SECONDS


def without_secrets(url: str) -> str:
    parts = urlsplit(url)
    return f"postgresql://{parts.netloc.rpartition('@')[2]}{parts.path}"
