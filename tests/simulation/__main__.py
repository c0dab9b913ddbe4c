"""The long run: `python -m tests.simulation --interactions 1000000`."""

import argparse
import asyncio
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.simulation.run import Simulation
from tests.support.postgres import PostgresServer

INTERACTIONS_PER_SEED = 5000
"""Each seed has a new database, so a failure is repeated in seconds."""


@contextmanager
def _new_database(server: PostgresServer | None) -> Iterator[str]:
    if server:
        url = server.new_database()
        yield url
        server.drop_database(url)
    else:
        with tempfile.TemporaryDirectory() as folder:
            yield str(Path(folder) / "blackjack.db")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.simulation")
    parser.add_argument("--interactions", type=int, default=INTERACTIONS_PER_SEED)
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--postgres", action="store_true", help="use a temporary PostgreSQL")
    options = parser.parse_args()

    started, sums = time.monotonic(), defaultdict(Counter)
    with ExitStack() as stack:
        server = stack.enter_context(PostgresServer()) if options.postgres else None
        starts = range(0, options.interactions, INTERACTIONS_PER_SEED)
        for seed, done in enumerate(starts, options.seed):
            size = min(INTERACTIONS_PER_SEED, options.interactions - done)
            print(f"seed {seed}: {done:,} of {options.interactions:,} done", file=sys.stderr)
            try:
                with _new_database(server) as url:
                    figures = asyncio.run(Simulation(url, seed).run(size))
            except Exception as error:
                error.add_note(f"Repeat it with --seed {seed} --interactions {size}")
                raise
            for heading in ("totals", "accepted", "refused", "faults", "ledger", "bought"):
                sums[heading].update(getattr(figures, heading))

    for heading, counts in sums.items():
        print(heading if heading == "totals" else f"{heading}: {counts.total():,}")
        for name, number in counts.most_common():
            print(f"  {number:>11,}  {name}")
    print(f"Every check held, in {time.monotonic() - started:.0f} s.")


if __name__ == "__main__":
    main()
