"""Settings for the resonance of speeches."""

from typing import Annotated

from pydantic import BeforeValidator, Field, field_validator

from wending.areas.flights.settings import TURN_COLUMNS, sizes
from wending.pipeline.settings import CommonSettings
from wending.pipeline.settings.section import Section, as_list


class Speakers(Section):
    compare: Annotated[list[str], BeforeValidator(as_list)] = Field(
        default_factory=list,
        description="Columns of the turns, such as party, to give effects by. They are published.",
    )
    windows: Annotated[list[int], *sizes(least=1)] = Field(
        [5, 10, 25, 50],
        min_length=1,
        description="How many speeches on each side a speech is set against.",
    )
    main_window: int = Field(
        10,
        ge=1,
        description="The findings use the nearest window to this that a collection allows.",
    )
    find_debates: bool = Field(
        True,
        description="In a file with no `debate` column, start a debate wherever the subject "
        "changes wholly. If false, each such file is one debate.",
    )
    min_words: int = Field(
        20, ge=1, description="A turn with fewer words is an interjection, and is left out."
    )
    topic_count: int | None = Field(
        None,
        ge=2,
        le=1000,
        description="Topics in a collection's model. If unset, the root of the number of speeches, "
        "up to 100.",
    )

    @field_validator("compare")
    @classmethod
    def _are_attributes(cls, names: list[str]) -> list[str]:
        """Speakers are always compared."""
        names = [name for name in dict.fromkeys(names) if name != "speaker"]
        if taken := [name for name in names if name in TURN_COLUMNS]:
            raise ValueError(
                f"`{taken[0]}` does not describe a speaker. Name a column such as party."
            )
        return names


class Settings(CommonSettings):
    speakers: Speakers = Field(default_factory=Speakers, description="The resonance of speeches.")
