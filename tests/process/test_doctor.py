import re

from tests.standin.server import TOKEN
from tests.support.relay import Relay


async def verdicts(doctor) -> tuple[int, list[str]]:
    code = await doctor.exit_code()
    return code, [" ".join(pair) for pair in re.findall(r"(?m)^(\w+) +(\w+):", doctor.output)]


async def test_a_new_setup_passes_with_notes_and_nothing_is_created(discord, start, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\nRATE_LIMIT=9\nOTHER=1\n")
    (tmp_path / ".env").chmod(0o644)

    doctor = start("doctor")

    notes = ["note settings", "note settings"]
    assert await verdicts(doctor) == (
        0,
        ["ok settings", *notes, "ok token", "note database", "ok disk"],
    )
    assert "RATE_LIMIT in the environment overrides" in doctor.output
    assert "chmod 600" in doctor.output
    assert not (tmp_path / "data").exists()
    assert not discord.gateway.sessions


async def test_each_fault_is_named_with_its_cure(start, tmp_path):
    (tmp_path / "chips.db").write_text("not a database" * 100)

    doctor = start("doctor", DISCORD_TOKEN="an.old.one", DATABASE_URL="chips.db")

    assert await verdicts(doctor) == (1, ["ok settings", "FAIL token", "FAIL database", "ok disk"])
    assert "Reset Token" in doctor.output
    assert "blackjack-bot restore" in doctor.output


async def test_an_application_whose_commands_go_elsewhere_is_a_fault(discord, start, postgres_url):
    discord.rest.application["interactions_endpoint_url"] = "https://example.com"

    doctor = start("doctor", DATABASE_URL=postgres_url)

    code, found = await verdicts(doctor)
    assert (code, found[:4]) == (1, ["ok settings", "ok token", "FAIL token", "note database"])
    assert "clear Interactions Endpoint URL" in doctor.output


async def test_it_says_how_far_away_postgresql_is(start, postgres_url):
    with Relay(postgres_url) as relay:
        relay.trip_seconds = 0.02
        doctor = start("doctor", DATABASE_URL=relay.url)

        assert (await verdicts(doctor))[1][-1] == "note database"
    said = re.search(r"([\d.]+) ms away, which allows a server about (\d+) clicks", doctor.output)
    assert float(said[1]) >= 20
    assert int(said[2]) <= 8


async def test_a_bad_setting_is_all_that_it_reports(start):
    assert await verdicts(start("doctor", SHARD_IDS="0")) == (1, ["FAIL settings"])
