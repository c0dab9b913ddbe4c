import ssl

import pytest

from bot.store.base import StoreError
from bot.store.connect import connect
from bot.store.postgres_url import connect_arguments
from tests.store.support import visit


@pytest.mark.parametrize(
    "options",
    [
        "connect_timeout=10",
        "channel_binding=prefer&sslmode=prefer&gssencmode=disable&keepalives=1&sslsni=1",
        "channel_binding=require&sslmode=disable",
        "schema=public&connection_limit=5&pool_timeout=0&pgbouncer=false",
        "options=-c%20work_mem%3D5MB&ssl=false",
        "",
    ],
)
async def test_an_address_as_a_host_hands_it_out_connects(shared_postgres_url, options):
    url = f"{shared_postgres_url}?application_name=black%20jack&{options}"

    assert await visit(url, lambda tx: tx.value("SHOW application_name")) == "black jack"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("colour=red", 'unrecognized configuration parameter "colour"'),
        ("work_mem=lots", "work_mem"),
        ("connect_timeout=soon", "whole number of seconds"),
        ("pgbouncer=true", "use the direct address"),
        ("sslmode=perhaps", "`sslmode` parameter must be one of"),
        ("sslmode=verify-full", "set sslrootcert="),
        ("target_session_attrs=standby", "target attribute"),
        # The tests' server has no TLS, and none of these may do without it.
        ("channel_binding=require", "rejected SSL"),
        ("ssl=true", "rejected SSL"),
        ("sslmode=verify-full&sslrootcert=system", "rejected SSL"),
    ],
)
@pytest.mark.parametrize("read_only", [False, True])
async def test_an_option_that_cannot_work_is_named(shared_postgres_url, options, cause, read_only):
    with pytest.raises(StoreError, match=cause):
        await connect(f"{shared_postgres_url}?{options}", read_only=read_only)


async def test_a_schema_that_is_not_there_is_one_sentence(shared_postgres_url):
    with pytest.raises(StoreError, match="no schema"):
        await connect(f"{shared_postgres_url}?schema=missing")


def test_the_systems_certificates_verify_the_server_and_nothing_less_passes_in_silence(caplog):
    url = "postgresql://db/chips?channel_binding=require&connect_timeout=30"

    verified = connect_arguments(f"{url}&sslrootcert=system")

    assert (verified["ssl"].verify_mode, verified["timeout"]) == (ssl.CERT_REQUIRED, 30)
    assert not caplog.records
    connect_arguments(url)
    assert "channel_binding is ignored" in caplog.text
