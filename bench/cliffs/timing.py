"""Times one game with `bestiary-bench ticks`."""
import os
import re
import resource
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from maps import Files

TICKS = 300
SECONDS = 2  # A slow game plays fewer ticks.
TIMEOUT_SECONDS = 30
MEMORY_BYTES = 4 << 30


class Failure(Exception):
    """The game did not load, or did not finish in time."""


@dataclass(frozen=True, order=True)
class Timing:
    """Milliseconds of CPU time, on one thread."""
    mean: float
    worst: float
    load: float  # Everything up to the end of the first tick, with no cache.
    has_dropped_work: bool


def write(files: Files, folder: Path) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def play(bench: str, game: str) -> Timing:
    command = [bench, "ticks", "--game", game, "--frames", str(TICKS), "--seconds", str(SECONDS)]
    try:
        notes = subprocess.run(command, env={**os.environ, "BESTIARY_CACHE": ""}, capture_output=True, text=True,
                               check=True, timeout=TIMEOUT_SECONDS,
                               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES,) * 2)).stderr
    except subprocess.TimeoutExpired:
        raise Failure(f"took more than {TIMEOUT_SECONDS} s") from None
    except subprocess.CalledProcessError as error:
        raise Failure(error.stderr.strip()[:300]) from None

    def number_after(words: str) -> float:
        return float(re.findall(words + r" ([\d.]+)", notes)[0])

    return Timing(number_after("the mean was"), number_after("the slowest"), number_after("first tick took"),
                  "dropped work" in notes)


def measure(bench: str, files: Files, rounds: int) -> Timing:
    """Returns the quickest round, since other programs can only slow one down."""
    with tempfile.TemporaryDirectory() as folder:
        write(files, Path(folder))
        return min(play(bench, folder) for _ in range(rounds))
