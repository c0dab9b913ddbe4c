"""Loads our cogs, then any others in `cogs/`, then those that the owner names."""

import asyncio
import pkgutil
import re
import sys
import traceback
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from discord.ext import commands

OURS = (
    *("admin", "blackjack", "coach", "economy", "exchange", "fairness", "hand", "help"),
    *("leaderboard", "points", "privacy", "shop", "tournament"),
)
"""Our cogs load first, so they win a clash of names, and no extension syncs without them."""
LOAD_SECONDS = 120

_NOT_AWAITED = r"coroutine '\w+\.(add_cog|load_extension)' was never awaited"
_WRITTEN_FOR_1X = (
    "it is written for discord.py 1.x, and now needs `async def setup(bot)` "
    "with `await bot.add_cog(...)`"
)


class LoadError(Exception):
    """An extension failed to load. The message is one sentence for the owner that names it."""


class NameTaken(commands.ExtensionError):
    def __init__(self, what: str, module: str) -> None:
        super().__init__(f"{what} is Blackjack's own: give yours another name", name=module)


def is_ours(module: str) -> bool:
    package, _, inside = module.partition(".")
    return package == "cogs" and inside.partition(".")[0] in OURS


def others_in_cogs() -> list[str]:
    return [name for name in _modules_in("cogs") if name.removeprefix("cogs.") not in OURS]


async def load_ours(bot: commands.AutoShardedBot) -> None:
    others = others_in_cogs()
    for name in _modules_in("cogs"):
        if name not in others:
            await _load_module_or_folder(bot, name)


async def load_others(bot: commands.AutoShardedBot, named: Sequence[str]) -> None:
    for name in others_in_cogs():
        await _load_module_or_folder(bot, name)
    if named:
        _look_in_working_directory(named)
    for name in named:
        await _load_module_or_folder(bot, name)


def _modules_in(package: str) -> list[str]:
    found = pkgutil.iter_modules(getattr(import_module(package), "__path__", ()))
    return [f"{package}.{module.name}" for module in found if not module.name.startswith("_")]


def _look_in_working_directory(named: Iterable[str]) -> None:
    """The folder is searched last, so that no file in it hides a library or one of our cogs."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    # Where the bot is installed, our package hides a folder of the same name.
    folder, paths = Path.cwd() / "cogs", import_module("cogs").__path__
    for name in named:
        if name.startswith("cogs.") and folder.resolve() != Path(paths[0]).resolve():
            if (stem := name.split(".")[1]) in OURS and stem in {p.stem for p in folder.glob("*")}:
                raise LoadError(_sentence(name, NameTaken(f"the module cogs.{stem}", name)))
            if str(folder) not in paths:
                paths.append(str(folder))


async def _load_module_or_folder(bot: commands.AutoShardedBot, name: str) -> None:
    """A package in `cogs/` that has no `setup` is a folder of extensions."""
    if name in bot.extensions:
        return
    try:
        async with asyncio.timeout(LOAD_SECONDS) as patience:
            with _requiring_await(name):
                await bot.load_extension(name)
    except commands.NoEntryPointError as error:
        inside = _modules_in(name) if name.startswith("cogs.") else []
        if not inside:
            raise LoadError(_sentence(name, error)) from error
        for each in inside:
            await _load_module_or_folder(bot, each)
    except (Exception, SystemExit) as error:  # looking for it runs the packages above it
        if patience.expired():
            raise LoadError(
                f"The extension {name} had not loaded after {LOAD_SECONDS} s: "
                "its `setup` cannot wait for the bot to be ready."
            ) from error
        raise LoadError(_sentence(name, error)) from error


@contextmanager
def _requiring_await(name: str) -> Iterator[None]:
    """A `bot.add_cog(...)` without `await` adds nothing, and Python only warns of it."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", _NOT_AWAITED)
        yield
    for each in caught:
        if re.match(_NOT_AWAITED, str(each.message)):
            raise commands.ExtensionError(_WRITTEN_FOR_1X, name=name)
        warnings.showwarning(each.message, each.category, each.filename, each.lineno)


def _sentence(name: str, error: BaseException) -> str:
    return f"The extension {name} cannot be loaded: {_cause(name, error).rstrip('.')}."


def _cause(name: str, error: BaseException) -> str:
    is_missing = isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}.")
    if is_missing or isinstance(error, commands.ExtensionNotFound):
        return f"no module of that name is installed, or is in {Path.cwd()}"
    if isinstance(error, commands.NoEntryPointError):
        helper = ", and a file there that is no extension needs a name that begins with _"
        return f"it has no `async def setup(bot)`{helper if name.startswith('cogs.') else ''}"
    while isinstance(error, commands.ExtensionFailed):
        error = error.original
    if type(error) in (NameTaken, commands.ExtensionError):
        return str(error)
    places = [
        f" ({Path(frame.f_code.co_filename).name}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if f"{frame.f_globals.get('__name__')}.".startswith(f"{name}.")
    ]
    if isinstance(error, TypeError) and "await" in str(error) and not places:
        return _WRITTEN_FOR_1X  # discord.py awaited what a plain `def setup` returned
    return f"{type(error).__name__}: {' '.join(str(error).split())}{''.join(places[-1:])}"
