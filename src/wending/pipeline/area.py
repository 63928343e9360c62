"""How the pipeline sees an area: a package whose modules have fixed names and are all optional."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import polars as pl

    from wending.formats.problems import Problems
    from wending.pipeline.settings import CommonSettings
    from wending.pipeline.study import Study
    from wending.report.parts import Section

    RawTables = dict[str, pl.DataFrame]


@dataclass(frozen=True)
class Area:
    """Each module is imported when it is first needed, so that commands start quickly."""

    package: str
    inputs: tuple[str, ...] = ()
    """Raw tables. If all are empty and its settings are the defaults, a build skips the area."""
    files: tuple[str, ...] = ()
    """What the files that it reads at the top of a study are called, without their endings."""

    @property
    def name(self) -> str:
        return self.package.rpartition(".")[2]

    @property
    def settings(self) -> "type[CommonSettings] | None":
        """`settings.Settings`: the area's keys of `study.yml`."""
        return self._find("settings", "Settings")

    @property
    def load(self) -> "Callable[[Study, Problems], RawTables] | None":
        """`load.load`: reads and checks the area's files."""
        return self._find("load", "load")

    @property
    def link(self) -> "Callable[[Study, RawTables, Problems], RawTables] | None":
        """`load.link`: runs after every `load`, for what must see other areas' raw tables."""
        return self._find("load", "link")

    @property
    def section(self) -> "Section | None":
        """`report.SECTION`: the area's findings, charts and methods."""
        return self._find("report", "SECTION")

    @property
    def write_demo(self) -> Callable[[Path], dict[str, Any]] | None:
        """`demo.write`: writes the area's part of the demo, and returns its settings."""
        return self._find("demo", "write")

    @property
    def rehearse(self) -> Callable[[], None] | None:
        """`rehearsal.rehearse`: runs the area's methods on toy data, so that they compile."""
        return self._find("rehearsal", "rehearse")

    def _find(self, module: str, name: str) -> Any:
        path = f"{self.package}.{module}"
        return getattr(import_module(path), name, None) if find_spec(path) else None


def sections_of(areas: Sequence[Area]) -> "list[Section]":
    return [section for area in areas if (section := area.section)]
