import re
import shutil
import subprocess

import pytest

from tests.standin.process import ROOT


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_unit_as_the_manual_prints_it(tmp_path):
    (unit,) = re.findall(r"(?s)```ini\n(.*?)```", (ROOT / "docs/running.md").read_text())
    file = tmp_path / "blackjack-bot.service"
    file.write_text(unit)

    verdict = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)

    # It only warns of a misspelt setting, and may also remark on the machine's own units.
    assert verdict.returncode == 0, verdict.stderr
    assert file.name not in verdict.stdout + verdict.stderr
