"""Topic models of a table of word counts: fit them, place new texts in them and judge them."""

from wending.methods.topics.cvb0 import fit_topics
from wending.methods.topics.model import TopicModel
from wending.methods.topics.placing import infer_mixtures, place_texts
from wending.methods.topics.quality import coherence, hold_out, perplexity, top_words

__all__ = [
    "TopicModel",
    "coherence",
    "fit_topics",
    "hold_out",
    "infer_mixtures",
    "perplexity",
    "place_texts",
    "top_words",
]
