"""Lévy flights over topics: from a stream of words to the posterior of its focus."""

from wending.methods.flights.comparison import Region, Slope, fit_region, fit_slope
from wending.methods.flights.focus import Estimate, FlightFit, JumpTable, fit_flight, tabulate_jumps
from wending.methods.flights.gibbs import ChunkTopics, estimate_alpha, fit_chunk_topics
from wending.methods.flights.jumps import jump_bits
from wending.methods.flights.mixtures import MixtureFlight, fit_mixture_flight
from wending.methods.flights.simulation import simulate_flight, simulate_mixtures

__all__ = [
    "ChunkTopics",
    "Estimate",
    "FlightFit",
    "JumpTable",
    "MixtureFlight",
    "Region",
    "Slope",
    "estimate_alpha",
    "fit_chunk_topics",
    "fit_flight",
    "fit_mixture_flight",
    "fit_region",
    "fit_slope",
    "jump_bits",
    "simulate_flight",
    "simulate_mixtures",
    "tabulate_jumps",
]
