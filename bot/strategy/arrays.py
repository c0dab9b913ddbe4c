"""NumPy, on one thread: import it from here."""

import os
from typing import TypeAlias

# On matrices this small, BLAS's threads mostly spin, on cores that the tables need.
# It reads these once, as it loads.
for _name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_name, "1")

import numpy as np  # noqa: E402
from numpy.typing import NDArray  # noqa: E402

__all__ = ["Flags", "Floats", "Ints", "np"]

Flags: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
