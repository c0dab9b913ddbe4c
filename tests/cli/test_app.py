import re
import subprocess
import sys
import tomllib

import pytest
import typer

from bot.cli.app import app
from tests.cli.support import refusal, run
from tests.standin.process import ROOT


def test_the_version_is_the_projects():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert run("--version").stdout == f"blackjack-bot {project['version']}\n"


def test_the_version_is_printed_whatever_else_is_typed():
    assert run("--setup-exit-code", "0", "--version").stdout == run("--version").stdout


def test_the_manual_has_every_command_and_option():
    manual = (ROOT / "docs/command-line.md").read_text()
    for name, command in typer.main.get_command(app).commands.items():
        (row,) = re.findall(rf"(?m)^\| `{name}\b.*", manual)
        for option in command.params:
            spellings = [*option.opts, *option.secondary_opts]
            assert option.param_type_name == "argument" or any(s in row for s in spellings), row


def test_the_demo_names_its_languages():
    assert "de, en, es" in refusal("demo", "--no-browser", "--language", "xx")


@pytest.mark.parametrize(
    ("modules", "heavy"),
    [
        ("bot.cli.app", {"numpy", "discord", "pydantic", "rich"}),
        ("bot.cli.database, bot.features.maintenance.audit, bot.ui.i18n", {"numpy", "discord"}),
        ("bot.app.serve", {"numpy", "asyncpg", "prometheus_client", "simcord"}),
        ("cogs.admin.import_export, cogs.coach", {"numpy", "PIL", "charset_normalizer"}),
        (
            "bot.imports.export, bot.casino.jobs.storage, bot.casino.history.archive",
            {"bot.casino.tables", "babel"},
        ),
    ],
)
def test_a_start_loads_only_what_it_needs(modules, heavy):
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not heavy.intersection(loaded)
