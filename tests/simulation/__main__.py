"""`make soak`: many seeds on every core, or one seed again."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from rich.progress import track

from tests.simulation.run import simulate


def outcome(seed):
    try:
        return simulate(seed).seen
    except Exception as error:
        return f"Seed {seed}: {error!r}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="make soak")
    parser.add_argument("--seeds", type=int, default=10_000, help="how many to run, from 0")
    parser.add_argument("--seed", type=int, help="run only this one, with a traceback")
    options = parser.parse_args()
    if options.seed is not None:
        print(dict(+simulate(options.seed).seen))
        sys.exit()
    faults, failures = Counter(), 0
    with ProcessPoolExecutor() as pool:
        for result in track(
            pool.map(outcome, range(options.seeds), chunksize=10), total=options.seeds
        ):
            if isinstance(result, str):
                failures += 1
                print(result)
            else:
                faults += result
    for name, times in faults.most_common():
        print(f"{times:>10,}  {name}")
    print(f"{options.seeds - failures} passed, {failures} failed")
    sys.exit(bool(failures))
