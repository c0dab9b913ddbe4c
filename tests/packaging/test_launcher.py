import os
import signal
import subprocess
import sys

from tests.standin.process import ROOT
from tests.support.systems import posix_only

SLOW_TO_STOP = """
import signal, sys, time
def stop(*_):
    time.sleep(0.5)
    print("Stopped")
    sys.exit(0)
signal.signal(signal.SIGINT, stop)
print("Ready", flush=True)
time.sleep(60)
"""


@posix_only
def test_ctrl_c_waits_for_the_clean_stop_where_the_launcher_stays_as_a_parent():
    """As it does on Windows, whose console also signals every process in it."""
    launch = "import run, sys; sys.exit(run.run_and_wait(sys.argv[1:]))"
    command = [sys.executable, "-c", launch, sys.executable, "-c", SLOW_TO_STOP]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=ROOT, start_new_session=True, **pipes) as launcher:
        assert launcher.stdout.readline() == "Ready\n"
        os.killpg(launcher.pid, signal.SIGINT)

        assert (launcher.stdout.read(), launcher.wait()) == ("Stopped\n", 0)


def test_a_32_bit_system_is_told_what_to_install():
    launch = "import run, sys; sys.maxsize = 2**31 - 1; run.main(['--version'])"

    done = subprocess.run([sys.executable, "-c", launch], cwd=ROOT, capture_output=True, text=True)

    assert (done.returncode, done.stdout) == (1, "")
    assert "Raspberry Pi OS (64-bit)" in done.stderr
