"""Publication rates from several imperfect counts.

`fit.estimate_rates` takes arrays. For priors and beliefs, describe the evidence with `model` and
call `fit.fit_rates`. `categories` divides the rate, and `checks` asks how far to trust it.
Nothing is imported here, so that settings can read the default priors without loading numpy.
"""
