"""Looks for performance cliffs: times ordinary games that are unlike the tuned crowd benchmark.

Each game is played at two sizes, usually 1,000 and 10,000 creatures. The larger may cost 3 times as much as `baseline`
does at 10,000, and 10,000 creatures may cost 12 times as much as 1,000. No work may be dropped. Times are milliseconds
of CPU time on one thread, and the worst tick and the load are those of the larger game.
"""
import argparse
import sys
from pathlib import Path

from timing import Failure, Timing, measure, write
from workloads import CROWDS, WORKLOADS

MOST_OF_BASELINE = 3
MOST_GROWTH = 12
ROW = "{:22}{:>14}{:>9}{:>9}{:>12}{:>8}{:>8}{:>7}  {}"


def misses(sizes: tuple[int, int], small: Timing, large: Timing, baseline: Timing) -> list[str]:
    checks = {
        "SLOW": large.mean > MOST_OF_BASELINE * baseline.mean,
        "GROWS": sizes == CROWDS and large.mean > MOST_GROWTH * small.mean,
        "DROPS WORK": small.has_dropped_work or large.has_dropped_work,
    }
    return [name for name, is_missed in checks.items() if is_missed]


def print_table(bench: str, chosen: dict[str, tuple[int, int]], rounds: int) -> None:
    baseline = measure(bench, WORKLOADS["baseline"].make(CROWDS[1]), max(rounds, 2))
    print(ROW.format("workload", "sizes", "small", "large", "/ baseline", "growth", "worst", "load", "").rstrip())
    missed = 0
    for name, sizes in chosen.items():
        try:
            small, large = (baseline if (name, size) == ("baseline", CROWDS[1])
                            else measure(bench, WORKLOADS[name].make(size), rounds) for size in sizes)
        except Failure as failure:
            print(f"{name:22}FAILED: {failure}", flush=True)
            missed += 1
            continue
        flags = misses(sizes, small, large, baseline)
        missed += bool(flags)
        print(ROW.format(name, "{}, {}".format(*sizes), f"{small.mean:.3f}", f"{large.mean:.3f}",
                         f"{large.mean / baseline.mean:.1f}", f"{large.mean / small.mean:.1f}", f"{large.worst:.1f}",
                         f"{large.load:.0f}", ", ".join(flags)).rstrip(), flush=True)
    print(f"{len(chosen) - missed} of {len(chosen)} meet their targets. The baseline took {baseline.mean:.3f} ms.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/cliffs", description=__doc__)
    parser.add_argument("bench", help="the program bestiary-bench")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"by default, all of: {' '.join(WORKLOADS)}")
    parser.add_argument("--sizes", type=int, nargs=2, metavar=("SMALL", "LARGE"))
    parser.add_argument("--rounds", type=int, default=1, help="the table has the quickest")
    parser.add_argument("--write", type=Path, metavar="DIR", help="makes the games in DIR, and times nothing")
    arguments = parser.parse_intermixed_args()
    if unknown := [name for name in arguments.names if name not in WORKLOADS]:
        sys.exit(f"there is no workload {', '.join(unknown)}; --help lists them")
    chosen = {name: (arguments.sizes[0], arguments.sizes[1]) if arguments.sizes else WORKLOADS[name].sizes
              for name in arguments.names or WORKLOADS}
    if not arguments.write:
        print_table(arguments.bench, chosen, max(arguments.rounds, 1))
        return
    for name, sizes in chosen.items():
        for size in sizes:
            write(WORKLOADS[name].make(size), arguments.write / f"{name}-{size}")


if __name__ == "__main__":
    main()
