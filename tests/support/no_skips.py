"""A pytest plugin. CI installs all that any test needs, so there a skip hides a fault."""

import os

import pytest


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if "CI" in os.environ and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, which fails the run in CI.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
