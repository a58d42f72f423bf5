"""Times lifelib on FILE for GENERATIONS, from a cold store. Prints milliseconds and the population."""

import gzip
import sys
import tempfile
import time
from pathlib import Path

import lifelib

file, generations = Path(sys.argv[1]), int(sys.argv[2])
tree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=512)
with tempfile.TemporaryDirectory() as folder:
    plain = Path(folder, file.name.removesuffix(".gz"))
    plain.write_bytes(gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes())
    pattern = tree.load(str(plain))
start = time.perf_counter()
population = pattern[generations].population
print(1000 * (time.perf_counter() - start), population)
