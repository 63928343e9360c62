"""A toy fit, which compiles the kernels."""

import numpy as np

from wending.methods.flights import measure_flight


def rehearse() -> None:
    measure_flight(np.arange(200) % 17, 10, topic_count=4, sweeps=1)
