"""Where one debate gives way to the next, for sittings whose files do not say."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from wending.methods.speakers.speeches import Floats, Indices

_SHORTEST, _LONGEST = 2, 60
# In units of one speech's scatter about its neighbours.
_COST_OF_A_CUT = 2.0
_MOST_CARRIED = 0.25
_FEWEST_A_SIDE = 5


def find_debates(mixtures: ArrayLike, speakers: ArrayLike, sittings: ArrayLike) -> Indices:
    """Each speech's debate, counted from 0. `mixtures` has shape (speeches, topics).

    A sitting is cut into stretches of like speeches. A stretch opens a debate if little of the last
    one's subject is left in it, where an agenda-setter only bends the subject.
    """
    roots, days = np.sqrt(np.asarray(mixtures, np.float32)), np.asarray(sittings)
    roots -= roots.mean(axis=0)
    opens = np.append(True, days[1:] != days[:-1])
    scatter = np.median(np.square(np.diff(roots, axis=0)).sum(axis=1)) / 2
    for first, end in pairwise([*np.flatnonzero(opens), len(roots)]):
        own = roots[first:end]
        cuts = _stretches(own, _COST_OF_A_CUT * scatter)
        for before, cut, after in zip(cuts, cuts[1:], cuts[2:], strict=False):
            # A brief digression is no debate, so each side holds a few speeches at least.
            start, stop = (
                max(min(before, cut - _FEWEST_A_SIDE), 0),
                max(after, cut + _FEWEST_A_SIDE),
            )
            opens[first + cut] = _is_a_break(own[start:cut], own[cut:stop])
    # Two debates in a row may be much alike. Whoever mostly opens one is taken to do so always.
    _, who = np.unique(np.asarray(speakers), return_inverse=True)
    opens |= (np.bincount(who, opens) > np.bincount(who) / 2)[who]
    return np.cumsum(opens) - 1


def _stretches(roots: Floats, cost: float) -> list[int]:
    """The bounds that leave the least scatter about the stretches' means, at a `cost` for each."""
    sums = np.vstack([np.zeros(roots.shape[1]), roots.cumsum(axis=0, dtype=np.float64)])
    best, starts = np.full(len(sums), -np.inf), np.zeros(len(sums), int)
    best[0] = 0
    for end in range(_SHORTEST, len(sums)):
        firsts = np.arange(max(end - _LONGEST, 0), end - _SHORTEST + 1)
        totals = sums[end] - sums[firsts]
        gains = best[firsts] + np.vecdot(totals, totals) / (end - firsts)
        best[end], starts[end] = gains.max() - cost, firsts[gains.argmax()]
    cuts = [len(roots)]
    while cuts[-1]:
        cuts.append(int(starts[cuts[-1]]))
    return cuts[::-1]


def _is_a_break(before: Floats, after: Floats) -> bool:
    """Whether speeches across the cut are far less alike than those on one side of it."""

    def likeness(roots: Floats) -> float:
        products = roots @ roots.T
        return (products.sum() - products.trace()) / (products.size - len(roots))

    across = before.mean(axis=0) @ after.mean(axis=0)
    return bool(across < _MOST_CARRIED * (likeness(before) + likeness(after)) / 2)
