"""Which files in the folder of outputs Wending wrote. No others are replaced or deleted."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from wending.formats.problems import WendingError
from wending.pipeline import recognise
from wending.pipeline.fingerprint import file_hash
from wending.pipeline.study import Outputs


@dataclass
class Ledger:
    """It lies among the outputs, so it holds hashes in place of paths."""

    files: dict[str, list[str]] = field(default_factory=dict)
    """The SHA-256 of each file by name, and of its successor while it is being replaced."""
    places: list[str] = field(default_factory=list)
    """Hashes of where the study lay."""

    @classmethod
    def of(cls, outputs: Outputs) -> "Ledger":
        """Outputs of format 1 have no ledger, and a copy may have lost its hidden one."""
        with suppress(OSError, ValueError, TypeError):
            if (ledger := cls(**json.loads(_path(outputs).read_bytes()))).files:
                return ledger
        return cls(hashes_of(outputs.folder, recognise.outputs_in(outputs)))

    def save(self, outputs: Outputs) -> None:
        draft = _path(outputs).with_suffix(".draft")
        draft.write_text(json.dumps(asdict(self), indent=1), "utf-8")
        draft.replace(_path(outputs))

    def is_intact(self, outputs: Outputs, name: str) -> bool:
        return name in self.files and file_hash(outputs.folder / name) in self.files[name]

    def owns(self, outputs: Outputs, name: str) -> bool:
        """Ours as written, or after an accident. Not once it holds somebody's work."""
        if self.is_intact(outputs, name):
            return True
        tables = {Path(known).stem for known in self.files if known.startswith("parquet/")}
        return name in self.files and recognise.holds_nothing_new(outputs.folder / name, tables)

    def require(self, outputs: Outputs, names: Iterable[str]) -> None:
        """Refuse if writing these would replace anything that is not ours."""
        for name in names:
            path = outputs.folder / name
            if path.parent.is_file():
                raise _refusal(path.parent)
            if (path.exists() or path.is_symlink()) and not self.owns(outputs, name):
                raise _refusal(path)

    @contextmanager
    def replacing(self, outputs: Outputs, new: Mapping[str, list[str]]) -> Iterator[None]:
        """Around the renames. After a kill among them, both the old and the new files are ours."""
        self.require(outputs, new)
        for name, hashes in new.items():
            self.files[name] = list(dict.fromkeys([*self.files.get(name, []), *hashes]))
        self.save(outputs)
        yield
        self.files |= new
        self.files = {n: h for n, h in self.files.items() if (outputs.folder / n).exists()}
        self.save(outputs)

    def under(self, outputs: Outputs, folder: str) -> list[str]:
        """Our files in one folder of the outputs."""
        return [n for n in self.files if n.startswith(f"{folder}/") and self.owns(outputs, n)]


def hashes_of(folder: Path, names: Iterable[str]) -> dict[str, list[str]]:
    return {name: [file_hash(folder / name)] for name in names}


@contextmanager
def writing(outputs: Outputs, folder: str, *, whole: bool = False) -> Iterator[Path]:
    """Yield an empty folder, whose files then move into this folder of the outputs.

    With `whole`, our other files there are deleted.
    """
    outputs.staging.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=outputs.staging, prefix="draft-") as scratch:
        (draft := Path(scratch, folder)).mkdir(parents=True, exist_ok=True)
        yield draft
        names = [path.relative_to(scratch).as_posix() for path in draft.iterdir()]
        ledger = Ledger.of(outputs)
        with ledger.replacing(outputs, hashes_of(Path(scratch), names)):
            (outputs.folder / folder).mkdir(parents=True, exist_ok=True)
            for name in set(ledger.under(outputs, folder)) - set(names) if whole else ():
                (outputs.folder / name).unlink()
            for name in names:
                shutil.move(Path(scratch, name), outputs.folder / name)


def _refusal(path: Path) -> WendingError:
    return WendingError(
        f"{path} would be replaced, but it is not as Wending wrote it, so nothing was changed. "
        "Move it, or choose another --out."
    )


def _path(outputs: Outputs) -> Path:
    return outputs.staging / "ledger.json"
