"""A language is one file: a copy of the project gets one for each of Discord's locales."""

import shutil
import subprocess
import sys

import discord
import pytest

from tests.support.paths import ROOT


@pytest.mark.slow
def test_adding_a_catalog_is_all_that_it_takes(tmp_path):
    for folder in ("bot", "cogs", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    catalogs = tmp_path / "bot/ui/locales"
    for locale in discord.Locale:
        sample = ROOT / f"tests/data/locales/{locale}.toml"
        (catalogs / f"{locale}.toml").write_text(
            (sample.read_text("utf-8") if sample.exists() else f'language = "{locale.name}"\n')
            + f'[move]\nstand = "Stand {locale}"\n[command.daily]\nabout = "Daily {locale}"\n',
            "utf-8",
        )

    command = [sys.executable, "-m", "pytest", "-q", "tests/ui/in_every_locale.py"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True)

    assert run.returncode == 0, run.stdout.decode(errors="replace")
