import sys

import pytest

import cogs
from tests.cogs.conftest import room  # noqa: F401


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working directory. Whatever a test loads from it is forgotten afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(cogs, "__path__", [*cogs.__path__])
    yield tmp_path
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]
