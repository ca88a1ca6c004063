"""usage: corpus_paths.py BENCH CORPUS [EVERY]

The paths that the engine finds must be as short as the Moving AI benchmarks say. EVERY takes each so-manyth of them.
"""
import subprocess
import sys
import tempfile
from pathlib import Path

TOLERANCE = 0.01


def main(bench: str, corpus: str, every: str = "1") -> int:
    maps = sorted(Path(corpus, "movingai").glob("*.map"))
    failures = 0 if maps else 1
    for level in maps:
        scenarios = Path(f"{level}.scen").read_text().splitlines()[1::int(every)]
        with tempfile.NamedTemporaryFile("w") as chosen:
            print(*scenarios, sep="\n", file=chosen, flush=True)
            found = subprocess.run([bench, "paths", level, chosen.name], check=True, capture_output=True, text=True)
        errors = [abs(float(length) - float(scenario.split()[-1]))
                  for length, scenario in zip(found.stdout.split(), scenarios, strict=True)]
        failures += sum(error > TOLERANCE for error in errors)
        print(f"{level.name}: {found.stderr.strip('# ').strip()}; the worst is {max(errors):.4f} tiles off")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (3, 4) else __doc__)
