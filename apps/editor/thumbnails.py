"""Makes the small picture of each template and sample for the start screen, from a screenshot of its play.

usage: thumbnails.py PROGRAM SITE
PROGRAM is the native `bestiary`. Each picture goes beside its game's zip file, unless there is one that is newer.
"""
import json
import subprocess
import sys
from pathlib import Path

from PIL import Image

HERE = Path(__file__).resolve().parent
WIDTH, HEIGHT, PALETTE_SIZE = 320, 180, 128


def shrink(png: Path) -> None:
    """Keeps the middle of a screenshot. A large one is halved first."""
    picture = Image.open(png).convert("RGB")
    if picture.width >= 2 * WIDTH:
        picture = picture.reduce(2)
    left, top = (picture.width - WIDTH) // 2, (picture.height - HEIGHT) // 2
    picture.crop((left, top, left + WIDTH, top + HEIGHT)).quantize(PALETTE_SIZE, kmeans=1).save(png, optimize=True)


def main(program: str, site: Path) -> None:
    for starter in json.loads((HERE / "starters.json").read_text()):
        png = site / f"{starter['kind']}s" / f"{starter['name']}.png"
        if png.exists() and png.stat().st_mtime > png.with_suffix(".zip").stat().st_mtime:
            continue
        game = HERE.parent.parent / ("games" if starter["kind"] == "sample" else "templates") / starter["name"]
        moment = [f"--level={starter.get('level', 0)}", f"--ticks={starter.get('ticks', 50)}"]
        subprocess.run([program, "play", game, "--headless", *moment, "--screenshot", png],
                       check=True, stdout=subprocess.DEVNULL)
        shrink(png)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
