"""The owner's settings, from the environment and then from `.env`."""

import os
import re
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, Self
from urllib.parse import parse_qs, unquote

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
    WebsocketUrl,
    field_validator,
    model_validator,
)

from bot.app import env_file
from bot.app.env_file import ENV_FILE
from bot.app.errors import SetupError
from bot.runtime.shards import Shards
from bot.store.connect import is_postgres, sqlite_path

if TYPE_CHECKING:
    from discord import Intents

    from bot.features.exchange.unbelievaboat import UnbelievaBoat

MAX_SHARDS = 65_536
WHERE_TOKENS_ARE = "the Bot page of your application at https://discord.com/developers/applications"

_NOT_A_PATH = re.compile(
    r"""(?i)://|^(\w[\w+]+:/|postgres(ql)?:|:memory:$|file:|host=|["'“‘#]|\$\{)"""
)
"""Another kind of address, or one in quotes. Taken for a path, it would get an empty database."""

LogLevel = Annotated[
    Literal["DEBUG", "INFO", "WARNING", "ERROR"],
    BeforeValidator(lambda name: unicodedata.normalize("NFKC", name).strip().upper()),
]


def _names(text: object) -> object:
    if not isinstance(text, str):
        return text
    return re.findall(r"[^\s,、]+", unicodedata.normalize("NFKC", text))


Names = Annotated[tuple[str, ...], BeforeValidator(_names)]


class Config(BaseModel):
    """Each description completes the sentence "NAME must be ..."."""

    model_config = ConfigDict(hide_input_in_errors=True, str_strip_whitespace=True)

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field(
        default="data/blackjack.db",
        min_length=1,
        repr=False,
        description="a file's path, or postgresql://user:password@host/name",
    )
    discord_api_url: HttpUrl | None = Field(
        default=None, repr=False, description="an address that begins with http:// or https://"
    )
    discord_gateway_url: WebsocketUrl | None = Field(
        default=None, repr=False, description="an address that begins with ws:// or wss://"
    )
    rate_limit: int = Field(default=40, ge=0, description="a whole number, or 0 for no limit")
    shard_count: int | None = Field(
        default=None, ge=1, le=MAX_SHARDS, description=f"a whole number from 1 to {MAX_SHARDS}"
    )
    shard_ids: str = Field(default="", description="shard numbers and rising ranges, such as 0-3,8")
    backups_kept: int = Field(
        default=7, ge=0, description="a whole number, or 0 for no daily backups"
    )
    require_volume: bool = Field(default=False, description="true or false")
    history_days: int | None = Field(
        default=None,
        ge=1,
        le=36_500,
        description="a number of days from 1 to 36500, or empty to keep history for ever",
    )
    metrics_port: int | None = Field(
        default=None, ge=1, le=65_535, description="a port from 1 to 65535"
    )
    metrics_host: str = Field(
        default="127.0.0.1", min_length=1, description="an address of this machine"
    )
    extensions: Names = Field(
        default=(), description="modules' names between commas, such as shift,jishaku"
    )
    discord_intents: Names = Field(
        default=(), description="intents' names between commas, such as members,guild_messages"
    )
    unbelievaboat_token: SecretStr = Field(
        default=SecretStr(""),
        description="just the token of your application at https://unbelievaboat.com/applications",
    )
    unbelievaboat_api_url: HttpUrl | None = Field(
        default=None,
        repr=False,
        description="an address that begins with http:// or https://, and includes /api/v1",
    )
    log_level: LogLevel = Field(default="INFO", description="DEBUG, INFO, WARNING or ERROR")

    @field_validator("database_url")
    @classmethod
    def _is_path_or_postgres(cls, url: str) -> str:
        if is_postgres(url):
            return url
        if _NOT_A_PATH.search(url):
            raise ValueError
        try:
            os.fsencode(sqlite_path(url))
        except UnicodeEncodeError:
            raise SetupError(
                "DATABASE_URL has letters that this system's locale lacks: set PYTHONUTF8=1."
            ) from None
        except RuntimeError:  # ~ and the name of no user
            raise ValueError from None
        if re.search(r"[\x00-\x1f]", url):
            raise SetupError(
                "DATABASE_URL holds a control character: in .env, write a path that has "
                "backslashes without double quotes."
            )
        return url

    @field_validator("unbelievaboat_token")
    @classmethod
    def _is_token(cls, token: SecretStr) -> SecretStr:
        if not re.fullmatch(r"[\w.=+/-]*", text := token.get_secret_value().strip(), re.ASCII):
            raise ValueError
        return SecretStr(text)

    @field_validator("shard_ids")
    @classmethod
    def _is_list_of_shards(cls, text: str) -> str:
        _shard_numbers(text)
        return text

    @field_validator("extensions")
    @classmethod
    def _are_modules(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        """A file's path from the working directory is as good as its module's name."""
        modules = (re.sub(r"[/\\]", ".", re.sub(r"^\.[/\\]|\.py$", "", name)) for name in names)
        names = tuple(dict.fromkeys(modules))
        if not all(re.fullmatch(r"\w[\w-]*(\.\w[\w-]*)*", name) for name in names):
            raise ValueError
        return names

    @field_validator("discord_intents")
    @classmethod
    def _are_intents(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        from discord import Intents  # slow to load, and most commands do without it

        names = tuple(name.lower() for name in names)
        for name in names:
            if not re.fullmatch(r"[a-z_]{1,40}", name):
                raise ValueError
            if name not in Intents.VALID_FLAGS:
                near = get_close_matches(name, Intents.VALID_FLAGS, 3)
                raise SetupError(
                    f"DISCORD_INTENTS has {name}, which is none of discord.py's intents: "
                    f"choose from {', '.join(near or sorted(Intents.VALID_FLAGS))}."
                )
        return names

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids:
            if self.shard_count is None:
                raise SetupError(
                    "SHARD_IDS needs SHARD_COUNT, the shards of all processes together."
                )
            if max(_shard_numbers(self.shard_ids)) >= self.shard_count:
                raise SetupError(
                    f"SHARD_IDS must be from 0 to {self.shard_count - 1}, "
                    f"since SHARD_COUNT is {self.shard_count}."
                )
        return self

    @property
    def shards(self) -> Shards | None:
        """None leaves the count to Discord."""
        if self.shard_count is None:
            return None
        ids = _shard_numbers(self.shard_ids) or range(self.shard_count)
        return Shards(self.shard_count, tuple(ids))

    @property
    def intents(self) -> "Intents":
        from discord import Intents

        return Intents(**dict.fromkeys(self.discord_intents, True))

    @property
    def database_file(self) -> Path | None:
        return None if is_postgres(self.database_url) else sqlite_path(self.database_url)

    @property
    def discord_addresses(self) -> tuple[str | None, str | None]:
        api, gateway = self.discord_api_url, self.discord_gateway_url
        return (str(api).rstrip("/") if api else None, str(gateway) if gateway else None)

    @property
    def secrets(self) -> set[str]:
        """What must never be shown, in each spelling that it may turn up in."""
        found = {self.discord_token.get_secret_value().strip()}
        found.add(self.unbelievaboat_token.get_secret_value())
        addresses = (*self.discord_addresses, self.unbelievaboat_api_url)
        for url in (self.database_url, *map(str, filter(None, addresses))):
            # Not urlsplit, which cuts short a password that holds an unescaped # or /.
            found.update(re.findall(r"://[^:/]*:(.*)@", url))
            found.update(parse_qs(url.partition("?")[2]).get("password", ()))
        return (found | set(map(unquote, found))) - {""}

    def unbelievaboat(self) -> "UnbelievaBoat | None":
        if not (token := self.unbelievaboat_token.get_secret_value()):
            return None
        from bot.features.exchange.unbelievaboat import UnbelievaBoat

        return UnbelievaBoat(token, str(self.unbelievaboat_api_url or ""))

    def require_token(self) -> str:
        token = self.discord_token.get_secret_value().strip()
        if not token:
            raise SetupError(
                f"DISCORD_TOKEN is not set: put the token from {WHERE_TOKENS_ARE} "
                f"in {ENV_FILE.absolute()}, as DISCORD_TOKEN=... "
                "If you have, check that the file is not named .env.txt, "
                "and that the line does not say TOKEN or BOT_TOKEN."
            )
        if not re.fullmatch(r"[\w.=+/-]+", token, re.ASCII):
            raise token_error(
                "DISCORD_TOKEN holds a space, a quote or some other character that no token has",
                f"copy just the token from {WHERE_TOKENS_ARE}",
            )
        return token


def token_error(cause: str, cure: str) -> SetupError:
    """If the environment overrides the file's token, the error says so in place of `cure`."""
    override = env_file.override("DISCORD_TOKEN")
    return SetupError(f"{cause}. {override}" if override else f"{cause}: {cure}.")


def _shard_numbers(text: str) -> list[int]:
    numbers: set[int] = set()
    for part in text.split(",") if text else ():
        first, dash, last = part.partition("-")
        low, high = int(first), int(last if dash else first)
        if not low <= high < MAX_SHARDS:
            raise ValueError
        numbers.update(range(low, high + 1))
    return sorted(numbers)


SETTING_NAMES = tuple(name.upper() for name in Config.model_fields)


def load_config(only: Collection[str] = SETTING_NAMES) -> Config:
    everything = env_file.read() | env_file.environment()
    given = {name: value for name, value in everything.items() if name in only}
    try:
        return Config.model_validate({name.lower(): value for name, value in given.items()})
    except ValidationError as error:
        # The value is not quoted, since it may be a secret that was pasted in the wrong place.
        name = str(error.errors()[0]["loc"][0]).upper()
        wanted = Config.model_fields[name.lower()].description
        raise SetupError(f"{name} must be {wanted}. {env_file.override(name)}".strip()) from None
