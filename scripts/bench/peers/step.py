"""Times `lifelab.step` on the digits in FILE for GENERATIONS. Prints milliseconds and the population."""

import statistics
import sys
import timeit
from pathlib import Path

import numpy as np

import lifelab

board = np.array([np.frombuffer(row, np.uint8) & 1 for row in Path(sys.argv[1]).read_bytes().split()])
generations = int(sys.argv[2])
population = lifelab.step(board, generations).sum()
seconds = timeit.repeat(lambda: lifelab.step(board, generations), number=1, repeat=9)
print(1000 * statistics.median(seconds), population)
