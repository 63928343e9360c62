"""A toy fit, which compiles the kernels."""

from wending.methods.rates.fit import Precision, fit_rates
from wending.methods.rates.model import Evidence, Series


def rehearse() -> None:
    counts = Series("listed", "complete", dict.fromkeys(range(10), 20.0))
    fit_rates(Evidence((0, 9), [counts]), seed=0, precision=Precision(draws=4, max_draws=4))
