"""The types of arrays that pass between stages."""

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]
Floats = NDArray[np.float64]
# Of distances. A pair that has none is NaN.
Matrix = NDArray[np.float32]
