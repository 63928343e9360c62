"""Who sets a debate's agenda: the resonance of speeches, and the effects of who gives them."""

from wending.methods.speakers.debates import find_debates
from wending.methods.speakers.resonance import Resonance, SlopeTest, measure_resonance
from wending.methods.speakers.simulation import Chamber, simulate_chamber
from wending.methods.speakers.uptake import words_taken_up

__all__ = [
    "Chamber",
    "Resonance",
    "SlopeTest",
    "find_debates",
    "measure_resonance",
    "simulate_chamber",
    "words_taken_up",
]
