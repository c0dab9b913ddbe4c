import os
import re
import threading
from pathlib import Path

import pytest

from bot.app.config import Config, SetupError, load_config
from bot.app.diagnostics import overridden_settings
from bot.runtime.shards import Shards
from tests.standin.process import ROOT, SETTING_NAMES
from tests.support.systems import posix_only


def load(text: str, encoding: str = "utf-8") -> Config:
    Path(".env").write_bytes(text.encode(encoding))
    return load_config()


def test_nothing_needs_setting_but_the_token():
    config = load_config()
    assert config.database_file == Path("data/blackjack.db")
    assert config.discord_addresses == (None, None)
    assert (config.rate_limit, config.shards) == (40, None)
    assert (config.metrics_port, config.metrics_host) == (None, "127.0.0.1")
    with pytest.raises(SetupError, match="DISCORD_TOKEN is not set"):
        config.require_token()


def test_the_example_names_every_setting_with_a_value_that_will_do():
    example = (ROOT / ".env.example").read_text()
    assert set(re.findall(r"(?m)^#?([A-Z_]+)=", example)) == SETTING_NAMES
    assert load(example) == Config()
    assert load(re.sub(r"(?m)^#(?=[A-Z_]+=)", "", example)).shards == Shards(16, (0, 1, 2, 3))


def test_the_real_environment_wins_over_the_file(monkeypatch):
    monkeypatch.setenv("RATE_LIMIT", "5")
    assert load("RATE_LIMIT=9").rate_limit == 5


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffDISCORD_TOKEN=a.b.c\r\n",
        'export DISCORD_TOKEN = " a.b.c "  # mine',
        "OTHER_PROGRAM=1\n\ndiscord_token='a.b.c'\nRATE_LIMIT=",
        "PART=b\nDISCORD_TOKEN=a.${PART}.c",
    ],
)
def test_the_file_is_read_as_people_write_it(text):
    assert load(text).require_token() == "a.b.c"


@pytest.mark.parametrize(
    ("ids", "wanted"), [("", (0, 1, 2, 3)), ("1-2", (1, 2)), ("3, 0-1,1", (0, 1, 3))]
)
def test_shards_are_numbers_and_ranges(ids, wanted):
    assert load(f"SHARD_COUNT=4\nSHARD_IDS={ids}").shards == Shards(4, wanted)


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("RATE_LIMIT=lots", "RATE_LIMIT must be a whole number"),
        ("BACKUPS_KEPT=-1", "BACKUPS_KEPT must be a whole number"),
        ("HISTORY_DAYS=0", "HISTORY_DAYS must be a number of days from 1"),
        ("METRICS_PORT=70000", "METRICS_PORT must be a port"),
        ("LOG_LEVEL=loud", "LOG_LEVEL must be DEBUG, INFO"),
        ("DISCORD_API_URL=localhost:8080", "DISCORD_API_URL must be an address"),
        ("DISCORD_GATEWAY_URL=http://localhost", "DISCORD_GATEWAY_URL must be an address"),
        ("DATABASE_URL=sqlite:///chips.db", "DATABASE_URL must be a file's path"),
        ("DATABASE_URL=postgresql+asyncpg://me:hunter2@db/x", "DATABASE_URL must be a file's"),
        ('DATABASE_URL="C:\\bot\\new.db"', "without double quotes"),
        ("DATABASE_URL=psql 'postgresql://me:hunter2@db/x'", "DATABASE_URL must be a file's"),
        ("DATABASE_URL=jdbc:postgresql://db/x?password=hunter2", "DATABASE_URL must be a file's"),
        ("DATABASE_URL=host=db password=hunter2", "DATABASE_URL must be a file's"),
        ("DATABASE_URL=“chips.db”", "DATABASE_URL must be a file's"),
        ("DATABASE_URL=~nobody-at-all/chips.db", "DATABASE_URL must be a file's"),
        ("SHARD_IDS=0", "SHARD_IDS needs SHARD_COUNT"),
        ("SHARD_COUNT=4\nSHARD_IDS=0-4", "SHARD_IDS must be from 0 to 3"),
        ("SHARD_COUNT=4\nSHARD_IDS=3-1", "SHARD_IDS must be shard numbers"),
        ("SHARD_COUNT=4\nSHARD_IDS=0-99999999999", "SHARD_IDS must be shard numbers"),
        ("RATE_LIMIT=1\n\n\nDATABASE_URL: hunter2", "Line 4 of .env must read NAME=value"),
        ('DISCORD_TOKEN="hunter2', "Line 1 of .env"),
        ("hunter2", "Line 1 of .env"),
        ("# hunter2\r\n\r\nhunter2\r\n", "Line 3 of .env"),
        ("RATE_LIMIT=1\nDISCORD_TOKEN＝hunter2", "Line 2 of .env"),
        ("RATE_LIMIT=1\nＤＩＳＣＯＲＤ_TOKEN=hunter2", "Line 2 of .env"),
        ("DISCORD_TOKEN=Bot hunter2", "copy just the token"),
        ("DISCORD_TOKEN=“hunter2”", "copy just the token"),
    ],
)
def test_a_bad_setting_is_named_and_never_quoted(text, sentence):
    with pytest.raises(SetupError, match=sentence) as caught:
        load(text).require_token()
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize("url", ['"data/chips.db"', "${{Postgres.DATABASE_URL}}"])
def test_a_value_that_a_host_passed_on_as_typed_is_not_taken_for_a_path(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(SetupError, match="DATABASE_URL must be a file's path"):
        load_config()


def test_a_keyword_may_be_full_width_and_a_comment_is_no_value():
    config = load("LOG_LEVEL=ｄｅｂｕｇ\nDATABASE_URL= # the default\nRATE_LIMIT=5 # five")

    assert config == Config(log_level="DEBUG", rate_limit=5)


@posix_only
def test_the_file_may_be_a_pipe_that_is_written_once():
    os.mkfifo(".env")
    write = Path(".env").absolute().write_text
    threading.Thread(target=write, args=["DISCORD_TOKEN=a.b.c"], daemon=True).start()

    assert load_config().require_token() == "a.b.c"
    assert overridden_settings() == []


def test_a_file_from_windows_powershell_is_told_to_be_utf8():
    with pytest.raises(SetupError, match="save it again as UTF-8"):
        load("DISCORD_TOKEN=a.b.c", "utf-16")


def test_unbelievaboats_token_is_a_secret_too():
    config = Config(unbelievaboat_token=" x.y.z ", unbelievaboat_api_url="http://me:pw@127.0.0.1:1")
    assert config.secrets == {"x.y.z", "pw"}
    assert "x.y.z" not in repr(config)


@pytest.mark.parametrize(
    ("url", "passwords"),
    [
        ("postgresql://me:hun%40ter2@db/x", {"hun%40ter2", "hun@ter2"}),
        ("postgresql://me:hun#ter/2@db/x", {"hun#ter/2"}),
        ("postgresql://db/x?user=me&password=hunter2", {"hunter2"}),
    ],
)
def test_the_secrets_are_the_token_and_the_password(url, passwords):
    config = load(f"DISCORD_TOKEN=a.b.c\nDATABASE_URL='{url}'")
    assert config.secrets == {"a.b.c", *passwords}
    assert not any(secret in repr(config) for secret in config.secrets)


@pytest.mark.parametrize(("file", "name"), [(".env.txt", "DISCORD_TOKEN"), (".env", "BOT_TOKEN")])
def test_a_missing_token_is_told_with_the_usual_mistakes(file, name):
    Path(file).write_text(f"{name}=hunter2")
    with pytest.raises(SetupError, match=r"not set.*\.env\.txt.* TOKEN or BOT_TOKEN") as caught:
        load_config().require_token()
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(("name", "good"), [("RATE_LIMIT", "9"), ("DISCORD_TOKEN", "a.b.c")])
def test_a_bad_value_that_hides_the_files_good_one_says_so(monkeypatch, name, good):
    monkeypatch.setenv(name, "not this")
    with pytest.raises(SetupError, match=f"{name} in the environment overrides the one in"):
        load(f"{name}={good}").require_token()


def test_settings_that_the_environment_overrides_are_listed_and_no_others(monkeypatch):
    monkeypatch.setenv("RATE_LIMIT", "5")
    monkeypatch.setenv("LOG_LEVEL", "INFO")
    load("DISCORD_TOKEN=a.b.c\nRATE_LIMIT=9\nLOG_LEVEL=INFO\nOTHER=1")

    [overridden] = overridden_settings()

    assert overridden.startswith("RATE_LIMIT in the environment overrides")


def test_an_unreadable_line_is_refused_however_quiet_the_log(caplog):
    caplog.set_level("ERROR")
    with pytest.raises(SetupError, match="Line 1"):
        load("DATABASE_URL: chips.db")


def test_extensions_and_intents_are_read_as_people_list_them():
    config = load("EXTENSIONS=shift.py, ./cogs/my-cog.py，shift,\nDISCORD_INTENTS=Members　polls")

    assert config.extensions == ("shift", "cogs.my-cog")
    assert {name for name, is_on in config.intents if is_on} == {
        *("members", "guild_polls", "dm_polls")
    }


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("EXTENSIONS=/srv/shift.py", "EXTENSIONS must be modules' names between commas"),
        ("EXTENSIONS=['shift']", "EXTENSIONS must be modules' names between commas"),
        ("DISCORD_INTENTS=GUILD_MEMBERS", "has guild_members, .* choose from .*members"),
        ("DISCORD_INTENTS=32767", "DISCORD_INTENTS must be intents' names between commas"),
    ],
)
def test_a_list_that_cannot_be_read_is_refused_with_the_cure(line, said):
    with pytest.raises(SetupError, match=said):
        load(line)
