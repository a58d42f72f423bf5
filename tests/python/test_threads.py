"""Large boards and sweeps use every core, and give what one would."""

import os
import subprocess
import sys

import pytest

SWEEP = ["sweep", "--rule", "ForestFire", "--vary", "density=0.3:0.7:0.1", "--seeds", "9", "-g", "60"]
FORKS = """
import multiprocessing, numpy, lifelab
board = numpy.random.default_rng(1).integers(0, 2, (70, 4200), numpy.uint8)
def population(generations):
    return int(lifelab.step(board, generations).sum())
expected = population(70)
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(population, [70, 70]) == [expected, expected]
"""


def python(*arguments, threads):
    environment = {**os.environ, "RAYON_NUM_THREADS": str(threads)}
    done = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "command", [SWEEP, ["run", "#size=2100x4200&density=0.5", "-g", "150", "-f", "rle"]], ids=["sweep", "board"]
)
def test_the_number_of_threads_changes_nothing(command):
    alone = python("-m", "lifelab", *command, threads=1)
    assert len(alone.splitlines()) > 5
    assert python("-m", "lifelab", *command, threads=5) == alone


def test_a_forked_process_does_not_wait_for_its_parents_threads():
    python("-c", FORKS, threads=3)
