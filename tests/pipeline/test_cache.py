import os

import numpy as np
import polars as pl

from wending.pipeline.cache import Cache, content_hash
from wending.pipeline.run import Run
from wending.pipeline.settings import CommonSettings


def test_a_hash_follows_content_and_not_layout():
    frame = pl.DataFrame({"id": ["a", "b", None], "mixture": [[0.1], [0.2], [0.3]], "n": [1, 2, 3]})
    assert content_hash(pl.concat([frame[:1], frame[1:]], rechunk=False)) == content_hash(frame)
    square = np.arange(4.0).reshape(2, 2)
    assert content_hash(np.asfortranarray(square)) == content_hash(square)

    nudged = frame.with_columns(pl.col("mixture") * (1 + 2**-52))
    values = [frame, frame.reverse(), frame.fill_null(""), nudged, square, square.T, square.ravel()]
    values += [CommonSettings(), CommonSettings(seed=2), 1, "1", 1.0, None]
    assert len(set(map(content_hash, values))) == len(values)


def test_only_new_calls_run(tmp_path):
    ran = []

    def double(number):
        ran.append(number)
        return {"doubled": pl.DataFrame({"n": [2 * number]})}

    run = Run(CommonSettings(), Cache(tmp_path))
    run.map_cached("Doubling", double, [(1,), (2,)])
    results = run.map_cached("Doubling", double, [(3,), (2,), (3,)])
    assert [tables["doubled"].item() for tables in results] == [6, 4, 6]
    assert sorted(ran) == [1, 2, 3]


def test_pruning_spares_what_is_in_use_or_held(tmp_path):
    cache = Cache(tmp_path)
    _, used, held = (cache.store("counts", content) for content in (b"a", b"b", b"c"))
    cache.hold([held])
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    assert cache.is_whole(used)
    cache.prune()
    assert set(cache.family("counts")) == {used, held}
