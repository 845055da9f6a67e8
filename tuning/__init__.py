"""Fits the weights of the expert bots to simulated play. It is not part of the server."""

import os

# With threads of its own, NumPy's sums would depend on the number of cores.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
