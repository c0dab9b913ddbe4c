"""Python runs this as each `Process` starts, so that its shoes are the same in every run."""

import os

from tests.support.chance import seed_chance

seed_chance(seed=os.environ["CHANCE_SEED"])
