"""How every worker process is started. Forking is unsafe once there are threads."""

import sys
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType


class _Worker(SpawnProcess):
    def start(self) -> None:
        """A spawned process first runs its parent's `__main__`, which may be a script with no
        guard. Ours need nothing from it, so it is hidden while `start` looks for it."""
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            super().start()
        finally:
            sys.modules["__main__"] = main


class _Context(SpawnContext):
    Process = _Worker


SPAWN = _Context()
