"""Tests that not every operating system can run."""

import os

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals, users or pipes")
