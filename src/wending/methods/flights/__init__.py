"""How a stream of words holds to its subject: its continuity, and its Lévy flight over topics."""

from wending.methods.flights.comparison import Mean, Region, Slope, fit_region, fit_slope
from wending.methods.flights.continuity import Continuity, measure_continuity
from wending.methods.flights.focus import Estimate, FlightFit, JumpTable, fit_flight, tabulate_jumps
from wending.methods.flights.gibbs import ChunkTopics, fit_chunk_topics
from wending.methods.flights.jumps import jump_bits
from wending.methods.flights.mixtures import MixtureFlight, fit_mixture_flight
from wending.methods.flights.prior import estimate_alpha
from wending.methods.flights.simulation import simulate_flight, simulate_mixtures, simulate_words
from wending.methods.flights.text import TextFlight, measure_flight

__all__ = [
    "ChunkTopics",
    "Continuity",
    "Estimate",
    "FlightFit",
    "JumpTable",
    "Mean",
    "MixtureFlight",
    "Region",
    "Slope",
    "TextFlight",
    "estimate_alpha",
    "fit_chunk_topics",
    "fit_flight",
    "fit_mixture_flight",
    "fit_region",
    "fit_slope",
    "jump_bits",
    "measure_continuity",
    "measure_flight",
    "simulate_flight",
    "simulate_mixtures",
    "simulate_words",
    "tabulate_jumps",
]
