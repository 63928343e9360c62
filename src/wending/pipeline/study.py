"""A study's folder, and the folder that its outputs go to."""

import hashlib
import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from platformdirs import user_cache_path

from wending.formats.files import with_logs
from wending.formats.problems import InputError, Problem, WendingError
from wending.pipeline.area import Area
from wending.pipeline.listing import OUTPUT_MARKS, is_companion, is_dangling, is_hidden, walk
from wending.pipeline.settings import CommonSettings, settings_of
from wending.pipeline.settings.file import read_settings
from wending.pipeline.settings.tables import names_file

S = TypeVar("S", bound=CommonSettings, covariant=True)


@dataclass(frozen=True)
class Outputs:
    """The published files, and the private folder in which the next ones are made."""

    folder: Path

    @classmethod
    def of(cls, study_folder: Path, out: Path | None = None) -> "Outputs":
        given = out or study_folder / "out"
        # A link keeps its own name, from which dbt's profile also finds the private folder.
        return cls(
            given.resolve() if given.name in ("", "..") else given.parent.resolve() / given.name
        )

    @property
    def warehouse(self) -> Path:
        return self.folder / "warehouse.duckdb"

    @property
    def report(self) -> Path:
        return self.folder / "report.html"

    @property
    def figures(self) -> Path:
        return self.folder / "figures"

    @property
    def parquet(self) -> Path:
        return self.folder / "parquet"

    @property
    def staging(self) -> Path:
        """Where finished files wait for their rename. It holds nothing that is not published."""
        return self.folder / OUTPUT_MARKS[0]

    @property
    def usual_work(self) -> Path:
        """The private folder that `profiles.yml` derives from `WENDING_OUT`."""
        return self.folder.parent / f".{self.folder.name}.wending"

    @property
    def work(self) -> Path:
        """Holds full texts and caches, and so lies outside the folder that users share."""
        if chosen := os.environ.get("WENDING_PRIVATE"):
            return Path(chosen).resolve()
        usual = self.usual_work
        nearest = next(path for path in (usual, *usual.parents) if path.exists())
        # DuckDB and dbt take `?` and `#` in a database's path for parts of a URL.
        if os.access(nearest, os.W_OK) and not {"?", "#"} & set(str(usual)):
            return usual
        name = hashlib.sha256(bytes(self.folder)).hexdigest()[:16]
        return user_cache_path("wending") / "private" / name

    @property
    def working_database(self) -> Path:
        return self.work / "working.duckdb"


@dataclass(frozen=True)
class Study(Generic[S]):
    """A folder of inputs with its settings. Loaders list files through it, never directly."""

    folder: Path
    settings: S
    areas: tuple[Area, ...] = ()
    held_back: frozenset[Path] = frozenset()
    """Files that are still being written, which this run does not see."""
    used: set[Path] = field(default_factory=set)
    """The files that loaders have read. No other file's name is published."""

    @classmethod
    def open(cls, folder: Path, areas: tuple[Area, ...]) -> "Study[Any]":
        if not folder.is_dir():
            raise WendingError(f"{folder} is not a folder. Start a study with `wending init`.")
        folder = folder.resolve()
        return cls(folder, read_settings(folder / "study.yml", settings_of(areas)), areas)

    @cached_property
    def texts_folder(self) -> Path:
        return (self.folder / Path(self.settings.texts).expanduser()).resolve()

    @property
    def title(self) -> str:
        return self.settings.title or self.folder.name

    @property
    def input_names(self) -> tuple[str, ...]:
        return tuple(name for area in self.areas for name in area.files)

    def files(self, folder: str | Path = ".", *, recursive: bool = True) -> list[Path]:
        """The input files in one of the study's folders, sorted. It need not exist."""
        found = self._listed(folder, recursive)
        # The study's own folder may hold anything. A loader fails on such a link if it needs it.
        if self.folder / folder != self.folder and (lost := list(filter(is_dangling, found))):
            fix = "Connect the drive that it leads to, or mend or delete the link."
            reason = "It is a link that leads nowhere"
            raise InputError(*(Problem(self.name(path), None, reason, fix) for path in lost))
        return found

    def hidden_files(self) -> list[Path]:
        """Those among the inputs that look like documents. No loader sees them."""
        found = {*walk(self.folder, True), *walk(self.texts_folder, True)}
        return sorted(p for p in found if is_hidden(p) and p.suffix and p.parent != self.folder)

    def all_files(self) -> list[Path]:
        """The study's files and its texts, wherever those are."""
        return sorted({*self._listed("."), *self._listed(self.texts_folder)}, key=self.name)

    def parts_of(self, path: Path) -> list[Path]:
        """What holds a listed file's content: it may lie elsewhere, and a database has logs."""
        if path.is_relative_to(self.texts_folder) and self.texts_folder != self.folder:
            return [path]
        first, *logs = with_logs(self._elsewhere.get(path, path))
        # A program that only opens a database leaves an empty log.
        return [first, *(log for log in logs if log.stat().st_size)]

    def use(self, path: Path) -> str:
        """Record that a loader reads this file, and return its name."""
        self.used.add(path)
        return self.name(path)

    def name(self, path: Path) -> str:
        """How messages and tables name a file: relative to the study, or under `texts/`."""
        if path.is_relative_to(self.folder):
            return path.relative_to(self.folder).as_posix()
        return f"texts/{path.relative_to(self.texts_folder).as_posix()}"

    def without_paths(self, message: str) -> str:
        """A message that may be published: a system's error can hold a file's whole path."""
        inside = message.replace(f"{self.folder}{os.sep}", "")
        return inside.replace(f"{self.texts_folder}{os.sep}", "texts/")

    def _listed(self, folder: str | Path, recursive: bool = True) -> list[Path]:
        base = self.folder / folder
        places = (p for p in self._elsewhere if base in (p.parents if recursive else [p.parent]))
        found = {*walk(base, recursive), *places} - self.held_back
        if base == self.folder:
            found -= self._companions(found)
        return sorted(path for path in found if not is_hidden(path))

    def _companions(self, paths: set[Path]) -> set[Path]:
        """No loader sees these, and so no change to them can call for a build."""
        if self.folder.is_relative_to(self.texts_folder) or (self.folder / "models").is_dir():
            return set()
        at_the_top = (path for path in paths if path.parent == self.folder)
        return {
            path
            for path in at_the_top
            if is_companion(path, self.input_names)
            and not any(names_file(pattern, path.name) for pattern in self.settings.tables.files)
        }

    @cached_property
    def _elsewhere(self) -> dict[Path, Path]:
        return self.settings.tables.elsewhere(self.folder)
