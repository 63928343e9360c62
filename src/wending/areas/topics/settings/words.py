"""Settings of text preparation."""

from typing import Any, Literal

from pydantic import Field, model_validator

from wending.pipeline.settings.section import Section
from wending.text.passages import PASSAGE_WORDS

_AS_IN_PAPER = {
    "strip_note_marks": False,
    "inner_punctuation": "drop",
    "drop_names": False,
    "passage_words": 0,
}


class Words(Section):
    preparation: Literal["default", "paper"] = Field(
        "default",
        description="`paper` prepares texts as Murdock, Allen and DeDeo did: it keeps names, drops"
        " very common words and tokens with inner punctuation, and learns from whole texts. Any"
        " other setting that you give still holds.",
    )
    strip_gutenberg: bool = Field(True, description="Drop Project Gutenberg's header and licence.")
    join_hyphens: bool = Field(True, description="Join words that are hyphenated across lines.")
    strip_note_marks: bool = Field(
        True, description="Take footnote marks off words, so that `harbour[1]` counts as `harbour`."
    )
    lower_case: bool = Field(True, description="Put every word in lower case.")
    fold_accents: bool = Field(True, description="Take the accents off Latin letters.")
    drop_digits: bool = Field(True, description="Drop tokens that hold a digit.")
    inner_punctuation: Literal["drop", "split", "keep"] = Field(
        "split", description="What to do with tokens such as `l'eau`: `drop`, `split` or `keep`."
    )
    min_length: int = Field(1, ge=1, description="Drop words with fewer characters.")
    drop_names: bool = Field(
        True,
        description="Leave proper names out of texts of 500 words or more. Places and peoples stay"
        " if three texts name them.",
    )
    keep_words: list[str] = Field(
        [], description="Words never to drop as names or standard stop words, such as `[Darwin]`."
    )
    drop_stop_words: bool = Field(
        True, description="Drop the standard stop words of the modelled languages."
    )
    stop_words: list[str] = Field(
        [], description="Your own words to drop. A long list can go in `stop_words.txt`."
    )
    min_count: int | None = Field(
        None,
        ge=0,
        description="Drop words that occur fewer times; 0 drops none. By default 30 at 41 million"
        " tokens, in proportion.",
    )
    max_count: int | None = Field(
        None,
        ge=0,
        description="Drop words that occur more times; 0 drops none. By default none, or under"
        " `preparation: paper` 15,000 at 41 million tokens, in proportion.",
    )
    passage_words: int = Field(
        PASSAGE_WORDS,
        ge=0,
        description="Learn topics from passages of about this many words; 0 learns them from whole"
        " texts.",
    )
    passages_per_text: int | None = Field(
        None,
        ge=1,
        description="The most passages to learn from in each text file, evenly spread. By default"
        " enough for 8,000 to 16,000 in all, or more in a library of over 2,000 texts.",
    )

    @model_validator(mode="before")
    @classmethod
    def _follow_the_paper(cls, given: Any) -> Any:
        is_asked = isinstance(given, dict) and given.get("preparation") == "paper"
        return _AS_IN_PAPER | given if is_asked else given

    @model_validator(mode="after")
    def _leave_some_words(self) -> "Words":
        if self.max_count and self.min_count and self.max_count < self.min_count:
            raise ValueError("`max_count` is below `min_count`, which would drop every word.")
        return self
