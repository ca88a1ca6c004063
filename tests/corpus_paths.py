"""usage: corpus_paths.py BENCH CORPUS [EVERY]

The paths of exact searches must be as short as the Moving AI benchmarks say, and coarse paths nearly so. EVERY takes
each so-manyth of them.
"""
import subprocess
import sys
import tempfile
from pathlib import Path

TOLERANCE = 0.01  # In tiles.
MOST_COARSE_IN_ALL = 1.04  # As a multiple of the shortest length.
MOST_COARSE_FOR_ONE = 1.5


def lengths(bench: str, level: Path, scenarios: list[str], *options: str) -> list[float]:
    with tempfile.NamedTemporaryFile("w") as chosen:
        print(*scenarios, sep="\n", file=chosen, flush=True)
        found = subprocess.run([bench, "paths", *options, level, chosen.name], check=True, capture_output=True,
                               text=True)
    print(level.name, *options, found.stderr.strip("# \n"))
    return [float(length) for length in found.stdout.split()]


def main(bench: str, corpus: str, every: str = "1") -> int:
    maps = sorted(Path(corpus, "movingai").glob("*.map"))
    is_good = bool(maps)
    for level in maps:
        scenarios = Path(f"{level}.scen").read_text().splitlines()[1::int(every)]
        shortest = [float(scenario.split()[-1]) for scenario in scenarios]
        exact = lengths(bench, level, scenarios)
        error = max(abs(length - least) for length, least in zip(exact, shortest, strict=True))
        print(f"  the worst is {error:.4f} tiles off")
        coarse = lengths(bench, level, scenarios, "--coarse")
        in_all = sum(coarse) / sum(shortest)
        for_one = max(length / least for length, least in zip(coarse, shortest, strict=True) if least > 0)
        print(f"  together they are {in_all:.3f} times as long as the shortest, and the worst {for_one:.3f} times")
        is_good &= error <= TOLERANCE and in_all <= MOST_COARSE_IN_ALL and for_one <= MOST_COARSE_FOR_ONE
    return 0 if is_good else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (3, 4) else __doc__)
