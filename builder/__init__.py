"""A static-site portal of language distances. The command line is the public interface."""

import os

__version__ = "0.2.0"

# Work is spread over threads in compiled.py. BLAS's own would compete with those, and vary its sums.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
