import os

import pytest

from wending.methods.parallel import Processes, Threads, sum_as_tree


@pytest.mark.parametrize("count", [1, 2, 8, 9, 64, 65])
def test_every_part_is_summed_once(count):
    firsts, total = Threads(2).map_and_sum(lambda n: (n, 2**n), [(n,) for n in range(count)])
    assert (firsts, total) == (list(range(count)), 2**count - 1)


def test_parts_are_summed_in_groups():
    assert sum_as_tree(iter("abcdefghij"), 10, lambda *parts: f"({''.join(parts)})") == (
        "((abcdefgh)(ij))"
    )


def test_processes_keep_the_order_and_pass_errors_on():
    assert list(Processes(2).map(divmod, [(7, 2), (9, 4), (1, 1)])) == [(3, 1), (2, 1), (1, 0)]
    assert os.getpid() not in Processes(2).map(os.getpid, [()])
    with pytest.raises(ZeroDivisionError):
        list(Processes(2).map(divmod, [(1, 0)]))
