"""Short names for the kinds of array that the package passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Targets = NDArray[np.int32]  # each row's target; for the argmax rule, its class

Box = tuple[tuple[float, float], tuple[float, float]]  # (left, right), (bottom, top)
