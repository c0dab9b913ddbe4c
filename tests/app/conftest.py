import pytest

from tests.standin.process import SETTING_NAMES


@pytest.fixture(autouse=True)
def _away_from_real_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in SETTING_NAMES:
        monkeypatch.delenv(name, raising=False)
