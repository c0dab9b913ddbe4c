"""A language is one file: three are added to a copy of the project, whose tests then pass."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from bot.runtime.catalogs import FALLBACK, _flatten, catalog
from tests.support.paths import ROOT

CHECKS = [
    "tests/ui/in_a_third_language.py",
    "tests/ui/test_catalogs.py",
    "tests/ui/test_typing_back.py",
    "tests/ui/test_mentions.py",
    "tests/docs/test_docs.py::test_discord_would_accept_every_name_and_description",
]


def completed(sample: Path) -> str:
    """The sample's own entries, and English for those that a translator would go on to."""
    entries = dict(catalog(FALLBACK))
    for key in catalog(FALLBACK):
        if option := re.fullmatch(r"(command\..*\.(\w+))_about", key):
            entries[f"{option[1]}_name"] = option[2]
    entries.update(_flatten(tomllib.loads(sample.read_text("utf-8"))))
    return "".join(
        f"{key} = {json.dumps(text, ensure_ascii=False)}\n" for key, text in entries.items()
    )


@pytest.mark.slow
def test_adding_a_catalog_is_all_that_it_takes(tmp_path):
    for folder in ("bot", "cogs", "docs", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for sample in (ROOT / "tests/data/locales").glob("*.toml"):
        (tmp_path / "bot/ui/locales" / sample.name).write_text(completed(sample), "utf-8")

    command = [sys.executable, "-m", "pytest", "-q", "-k", "not source", *CHECKS]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True)

    assert run.returncode == 0, run.stdout.decode(errors="replace")
