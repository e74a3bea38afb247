import os
import time

from analysis.workers import batches, map_tasks


def slow_identity(number):
    time.sleep(0.05)
    return number, os.getpid()


def test_long_work_moves_to_a_pool_and_keeps_its_order():
    numbers, processes = zip(*map_tasks(slow_identity, range(24)), strict=True)
    assert numbers == tuple(range(24))
    assert processes[0] == os.getpid() != processes[-1]


def test_batches_lose_nothing():
    assert list(batches([1, 2, 9, 1], lambda weight: weight, 3)) == [[1, 2], [9], [1]]
