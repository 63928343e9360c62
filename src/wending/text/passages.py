"""The passages that topics are learned from. From whole books, they would learn the books."""

import numpy as np

PASSAGE_WORDS = 300
_PASSAGES_IN_ALL = 16_384
_MOST_TEXTS_WITH_EVEN_TOTAL = 1024
# Word counts written out page by page repeat under half of the time, and a whole book's far more.
_MOST_REPEATS_IN_ORDER = 0.6


def default_passages_per_text(text_count: int) -> int:
    """A power of two, so that another text seldom changes it.

    In a library the passages grow with the root of the texts, as the default topic count does.
    """
    doublings = (max(text_count, 1) - 1).bit_length()
    spared = max(doublings - _MOST_TEXTS_WITH_EVEN_TOTAL.bit_length() + 1, 0) // 2
    return max(_PASSAGES_IN_ALL >> (doublings - spared), 1)


def choose_passages(
    text_starts: np.ndarray, size: int, most: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Cut each text into equal parts of about `size` words, and take at most `most`, evenly spread.

    Text i is the words from `text_starts[i]` up to `text_starts[i + 1]`. Returns each passage's
    text, its first word and its length.
    """
    lengths = np.diff(text_starts).astype(np.int64)
    parts = np.maximum(1, (lengths + size // 2) // size)
    taken = np.minimum(parts, most)
    text = np.repeat(np.arange(len(lengths)), taken)
    part = (2 * spans(np.zeros_like(taken), taken) + 1) * parts[text] // (2 * taken[text])
    first, end = (edge * lengths[text] // parts[text] for edge in (part, part + 1))
    return text, text_starts[text] + first, end - first


def shuffle_if_sorted(words: np.ndarray) -> None:
    """Shuffle a text that is only its word counts written out, so that passages sample it."""
    if share_repeated(words) > _MOST_REPEATS_IN_ORDER:
        np.random.default_rng(0).shuffle(words)


def share_repeated(words: np.ndarray) -> float:
    """The share of words that repeat the one before. In prose it is nearly 0."""
    return np.count_nonzero(words[1:] == words[:-1]) / max(len(words), 1)


def spans(firsts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges of `lengths` numbers from each of `firsts` on, end to end."""
    places = np.repeat(firsts - lengths.cumsum() + lengths, lengths)
    places += np.arange(len(places))
    return places
