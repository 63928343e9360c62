"""Just after installing, compiles kernels on a core that would sit idle while dbt starts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from wending.methods.parallel import process_pool, usable_cores
from wending.pipeline import sealed
from wending.pipeline.area import Area
from wending.pipeline.versions import product_hash
from wending.report.library import chart_library


@contextmanager
def head_start(areas: Sequence[Area], threads: int | None) -> Iterator[None]:
    """Rehearse the areas in another process. Nothing waits for it, and it is free to fail."""
    folder = user_cache_path("wending") / "rehearsed"
    # The last areas have the longest fits that wait for no other.
    due = [one for one in areas[::-1] if sealed.read_json(folder / one.name) != _mark()]
    if not due or (threads or usable_cores()) == 1:
        yield
        return
    with process_pool(1) as helper:
        for area in due:
            helper.submit(_rehearse, area, folder / area.name)
        helper.submit(chart_library)
        yield


def _rehearse(area: Area, done: Path) -> None:
    if area.rehearse:
        area.rehearse()
    sealed.write_json(done, _mark())


def _mark() -> dict[str, str]:
    return {"code": product_hash()}
