"""Writes the sheets of Crypt's monsters and of their shots."""
import argparse
from math import radians
from pathlib import Path

from PIL import Image

from sheets import save

from . import acolyte, hound, lich, skeleton
from .anatomy import Clip, Kind
from .camera import photograph, weld
from .shots import SHOTS
from .solids import place

ART = Path(__file__).resolve().parents[2] / "games/crypt/art"
KINDS = {"skeleton": skeleton.KIND, "hound": hound.KIND, "acolyte": acolyte.KIND, "lich": lich.KIND}
FRAMES = {"idle": 2, "walk": 6, "attack": 6, "hurt": 2, "die": 8, "summon": 4}
ROWS = (0, 45, 90, 270, 315)  # Clockwise from facing right.
DOWN = (90,)
BELOW = 4  # How far under its pivot a figure may reach.
TALLEST = 124  # The ceiling is 128 pixels up.


def pack(name: str, columns: list[list[Image.Image]], top: int, bottom: int) -> Image.Image:
    """One column a frame, one row a direction. Warns of any frame that is drawn outside its bounds."""
    width, height = columns[0][0].size
    sheet = Image.new("RGBA", (width * len(columns), height * len(columns[0])))
    for frame, column in enumerate(columns):
        for row, cell in enumerate(column):
            box = cell.getchannel("A").getbbox()
            if box and (box[0] == 0 or box[1] < top or box[2] == width or box[3] > bottom):
                print(f"warning: {name} is out of bounds on row {row}, frame {frame}: {box}")
            sheet.paste(cell, (frame * width, row * height))
    return sheet


def film(name: str, kind: Kind, clip: Clip) -> Image.Image:
    turns = [place(yaw=-radians(row)) for row in (DOWN if clip.__name__ == "die" else ROWS)]
    meshes = (weld(clip(frame)) for frame in range(FRAMES[clip.__name__]))
    return pack(name, [[photograph(mesh, turn, kind.size, kind.pivot) for turn in turns] for mesh in meshes],
                max(1, kind.pivot[1] - TALLEST), kind.pivot[1] + BELOW)


def main() -> None:
    clips = {f"{name}_{clip.__name__}": (name, clip) for name, kind in KINDS.items() for clip in kind.clips}
    known = [*KINDS, *clips, *SHOTS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"any of: {', '.join(known)} (default: everything)")
    targets = set(parser.parse_args().targets or known)
    if unknown := targets - set(known):
        parser.error(f"unknown target: {', '.join(sorted(unknown))}")
    for name, (kind, clip) in clips.items():
        if targets & {name, kind}:
            save(film(name, KINDS[kind], clip), ART / f"{name}.png", 64)
    for name, draw in SHOTS.items():
        if name in targets:
            save(draw(), ART / f"{name}.png", 64)


if __name__ == "__main__":
    main()
